/** Calls that are shaped to cost as much as they can, at 1, 10 and 100 times a size. It fails past the limits. */
import { join } from "node:path";
import { createHome } from "../tests/harness/home.ts";
import { ASKFORM, ask, BINARY, firstOutput, row, table } from "./measure.ts";

const LIMITS = { open: 2000, worstKey: 100, engineMb: 300, ms: 2000, mb: 300 };
const KEYS = ["Down", "Space", "x", "y", "Backspace", "Up", "ShiftDown", "Tab", "ShiftTab"];

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const preview = (text) => [
	{ question: "Which?", options: times(2, (n) => ({ label: `O${n}`, preview: n ? "" : text })) },
];
const followUp = (id, is) => ({ question: "And?", when: { id, is } });

const SHAPES = {
	"Tables of 500 by 500 cells": (n) =>
		preview(`${"|a".repeat(500)}|\n${"|-".repeat(500)}|\n${"|b\n".repeat(500)}\n`.repeat(n)),
	"Nested quotes and lists": (n) => preview(`${"> - ".repeat(5000 * n)}x`),
	"Short lines, up to a million": (n) => preview("x\n".repeat(10_000 * n)),
	"A diagram, up to 500 edges": (n) =>
		preview(`\`\`\`mermaid\ngraph TD\n${times(5 * n, (at) => `n${at % 11} --> n${(at * 7) % 13}`).join("\n")}\n\`\`\``),
	"A default text, up to 3 MB": (n) => [{ question: "Text?", default: "a word or two\n".repeat(2000 * n) }],
	"A document of empty lines, up to a million": (n) => [
		{ question: "Approve?", options: ["A", "B"], document: `a${"\n".repeat(10_000 * n)}b` },
	],
	"A chain of follow-ups": (n) =>
		times(n, (at) => ({
			id: `q${at}`,
			default: "a".repeat(3000),
			...(at ? followUp(`q${at - 1}`, ["a".repeat(3000)]) : { question: "First?" }),
		})),
	"A condition with many values": (n) => [
		{ id: "a", question: "Text?", default: "a".repeat(30 * n) },
		followUp(
			"a",
			times(30 * n, (at) => `value ${at}`),
		),
	],
	"Follow-ups on a long list": (n) => [
		{ id: "a", question: "Which?", options: times(90 * n, (at) => `Option ${at}`) },
		...times(n - 1, (at) => followUp("a", [`Option ${90 * at}`])),
	],
};

export async function hostile() {
	table(
		"Shape",
		"Size",
		"Pi: first frame (ms)",
		"Slowest key (ms)",
		"Engine (MB)",
		"CLI: first frame (ms)",
		"Resident (MB)",
	);
	for (const [name, questions] of Object.entries(SHAPES)) {
		for (const size of [1, 10, 100]) {
			const [home, form] = [await createHome({}), { questions: questions(size) }];
			home.write("form.json", form);
			const capped = ["-c", `ulimit -d ${LIMITS.mb * 1024}; exec "$@"`, "sh", BINARY, join(home.path, "form.json")];
			const measured = {
				...(await ask(ASKFORM, form, { keys: KEYS })),
				...(await firstOutput("/bin/sh", capped, "esc", home.path)),
			};
			const isWithin = Object.entries(LIMITS).every(([measure, limit]) => measured[measure] < limit);
			row(
				name,
				`${size}x${isWithin ? "" : ", over a limit"}`,
				...Object.keys(LIMITS).map((measure) => measured[measure]),
			);
			if (!isWithin) process.exitCode = 1;
			home.remove();
		}
	}
}
