/**
 * Answers the open form from outside it. Here the answers come from a file that something else writes; a phone
 * bridge would send `questions` away and wait for the reply in the same way.
 *
 *     ANSWERS_FILE=answers.json pi -e examples/answer-from-outside.ts
 */
import { readFileSync, unwatchFile, watchFile, writeFileSync } from "node:fs";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { AnswerEvent, OpenedEvent, RejectedEvent } from "pi-askform";

export default function answerFromOutside(pi: ExtensionAPI): void {
	const file = process.env.ANSWERS_FILE ?? "answers.json";
	const complain = (message: string): void => writeFileSync(`${file}.error`, message);

	pi.events.on("askform:opened", (data) => {
		const { formId, questions } = data as OpenedEvent;
		watchFile(file, { interval: 100, persistent: false }, ({ size }) => {
			if (size === 0) return;
			try {
				const event: AnswerEvent = { formId, answers: JSON.parse(readFileSync(file, "utf8")) };
				pi.events.emit("askform:answer", event);
			} catch (error) {
				complain(String(error));
			}
		});
		writeFileSync(`${file}.questions`, JSON.stringify(questions));
	});
	pi.events.on("askform:rejected", (data) => complain((data as RejectedEvent).message));
	pi.events.on("askform:closed", () => unwatchFile(file));
}
