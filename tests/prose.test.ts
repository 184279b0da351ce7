import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { call, fail, say, startPi } from "./harness/pi.ts";
import { BINARY, STORE, TOOL, values } from "./mcp/clients.ts";

const REPLY = "Two things:\n\n1. Which oven should I order?\n   a) Deck\n   b) Rack\n2. What is your budget?";
const HINT = "2 questions · alt+a answers in a form";
const sent = (pi) =>
	pi.until(() => pi.home.entries().find((entry) => entry.customType === "rich-answers"), "the answers");

test("a hint takes no keys, and its shortcut opens a form whose questions can be skipped", async (t) => {
	const pi = await startPi(t, { replies: [say(REPLY)], size: [80, 24] });
	await pi.prompt("go");
	await pi.waitFor(HINT);
	await pi.keys("2", "x");
	await pi.waitFor(/^ ?2x/m);
	await pi.keys("AltA");
	await pi.form("? help");
	await pi.keys("Down", "Enter", "Enter", "Enter");
	const { answers } = (await sent(pi)).details;
	assert.deepEqual([values(answers[0]), answers[1].state], [["Rack"], "unanswered"]);
	await pi.waitFor("DONE");
	assert.ok(pi.model.requests.length === 2 && !pi.shows(HINT));
});

test("with the hint off and the local model set, the command calls no model", async (t) => {
	const pi = await startPi(t, { replies: [say(REPLY)], settings: { extraction: { model: "local", hint: false } } });
	await pi.prompt("go");
	await pi.form("What is your budget?");
	await pi.prompt("/rich-questions");
	await pi.form("? help");
	assert.ok(pi.model.requests.length === 1 && !pi.output.includes("answers in a form"));
});

test("it is tried when the models fail", async (t) => {
	const pi = await startPi(t, { replies: [say(REPLY), fail(500)], settings: { extraction: { model: "session" } } });
	await pi.prompt("go");
	await pi.waitFor(HINT);
	await pi.prompt("/rich-questions");
	await pi.waitFor(/found\s+without\s+a\s+model/);
	await pi.waitFor("? help");
});

test("askform extract prints a form that askform takes", () => {
	const run = (args, input) => execFileSync(BINARY, args, { input, encoding: "utf8" });
	assert.match(
		run(["check"], run(["extract"], Buffer.from(`\ufeff${REPLY}`, "utf16le"))),
		/radio, optional\): \["Deck","Rack"\]/,
	);
	assert.equal(run(["extract", "-"], "All done."), '{"questions":[]}\n');
});

test("decisions outlive a compaction, newest first, and an open form is still undecided", async (t) => {
	const ask = (question, more = {}) => call(TOOL, { questions: [{ id: question, question }], ...more });
	const replies = [
		ask("Oldest?"),
		ask("Older?"),
		ask("Newer?"),
		ask("Cancelled?"),
		call(TOOL, { title: "Storage", wait: false, questions: [STORE] }),
	];
	const pi = await startPi(t, { replies, piSettings: { compaction: { keepRecentTokens: 1 } } });
	await pi.prompt("go");
	for (const [question, answer] of [
		["Oldest?", "x".repeat(4000)],
		["Older?", "first words"],
		["Newer?", "second\n\nwords"],
		["Cancelled?", "never sent"],
	]) {
		await pi.form(new RegExp(`^ ${question.slice(0, -1)}\\?`, "m"));
		await pi.paste(answer);
		await pi.keys(...(answer === "never sent" ? ["CtrlC"] : ["Enter", "Enter"]));
	}
	await pi.result(3);
	await pi.prompt("go on");
	await pi.waitFor("DONE");
	await pi.prompt("/compact");
	await pi.until(() => pi.home.entries().some((entry) => entry.type === "compaction"), "the compaction");
	await pi.prompt("afterwards");
	const request = await pi.until(
		() => pi.model.requests.find((it) => JSON.stringify(it).includes("afterwards")),
		"a request",
	);
	const texts = request.messages.map(({ content }) => (Array.isArray(content) ? content[0].text : String(content)));
	const reminder = texts.find((text) => text.includes("word for word"));
	assert.match(reminder, /"Storage".*decided nothing.*> second\n {3}> \n {3}> words.*> first words.*left out/s);
	assert.ok(Buffer.byteLength(reminder) <= 4096 && !/never sent|xxx/.test(reminder));
});
