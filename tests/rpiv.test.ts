/** The same keys in rpiv-ask-user-question 1.20.0 and in askform give the same result. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { call, installed, ROOT, startPi } from "./harness/pi.ts";

const option = (label, preview) => ({ label, description: `About ${label}`, preview });
const SINGLE = { question: "Which store?", header: "Store", options: [option("Postgres"), option("Redis")] };
const MULTI = {
	question: "Which parts?",
	header: "Parts",
	multiSelect: true,
	options: [option("API"), option("UI, web"), option("CLI")],
};
const PREVIEWED = {
	question: "Which layout?",
	header: "Layout",
	options: [option("Wide", "```\n[ a | b ]\n```"), option("Tall", "**a** over b")],
};

/** Questions, then keys. With no keys, the call is refused. */
const CASES = [
	[[SINGLE], "Down Enter"],
	[[SINGLE], "Down Down SQLite Enter"],
	[[SINGLE], "Up Enter"],
	[[SINGLE], "Escape"],
	[[MULTI], "Space Down Enter Down Down Enter"],
	[[MULTI], "Up Up Enter"],
	[[PREVIEWED], "Down n roomier Enter Enter"],
	[[PREVIEWED], "n first Escape Down Enter"],
	[[SINGLE, MULTI], "Enter Down Space Up Up Up Enter Enter"],
	[[SINGLE, MULTI], "Tab Space Tab Enter"],
	[[SINGLE, MULTI], "Left Enter"],
	[[SINGLE, MULTI], "Enter Right Down Enter"],
	[[SINGLE, MULTI], "Enter Escape"],
	[[SINGLE, MULTI, PREVIEWED], "Enter Tab Up Enter"],
	[[SINGLE, SINGLE]],
	[[{ ...SINGLE, options: [option("A"), option("A")] }]],
	[[{ ...SINGLE, options: [option("A"), option("Other")] }]],
];

async function play(t, extension) {
	// Each form differs from the last, or one that was cancelled would open filled in.
	const replies = CASES.map(([questions], n) =>
		call("ask_user_question", { questions: questions.map((it) => ({ ...it, question: `${n}: ${it.question}` })) }),
	);
	const pi = await startPi(t, { extensions: [extension], replies, args: ["--tools", "ask_user_question"] });
	await pi.prompt("go");
	const results = [];
	for (const [index, [, keys]] of CASES.entries()) {
		if (keys) {
			await pi.form(/esc( to)? cancel/i);
			await pi.keys(...keys.split(" "));
		}
		const { text, details } = await pi.result(index);
		results.push({ keys, text, details });
	}
	return results;
}

test("text and details match rpiv 1.20.0", async (t) => {
	const [theirs, ours] = await Promise.all([play(t, installed("rpiv-1")), play(t, ROOT)]);
	assert.deepEqual(ours, theirs);
	assert.deepEqual(
		new Set(ours.flatMap(({ details }) => details.answers.map(({ kind }) => kind))),
		new Set(["option", "custom", "chat", "multi"]),
	);
});
