/** `/rich-questions` on an assistant's prose. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { fail, say, sleep, startPi } from "./harness/pi.ts";

const PROSE = "Six runtimes would do. Beware of the licence.\n\nI still lack the runtime, and the port.";
const RUNTIMES = ["Node", "Deno", "Bun", "Go", "Rust", "Zig"];
const FORM = JSON.stringify({
	questions: [{ question: "Which runtime?", options: RUNTIMES }, { question: "Which port?" }],
});
const NEVER = { after: new Promise(() => {}) };

async function afterProse(t, model, replies, extraction = {}) {
	const pi = await startPi(t, {
		settings: model && { extraction: { model, ...extraction } },
		replies: [say(PROSE), ...replies],
	});
	await pi.prompt("go");
	await pi.waitFor("and the port.");
	return pi;
}

async function extracting(...args) {
	const pi = await afterProse(...args);
	await pi.prompt("/rich-questions");
	return pi;
}

const sent = (pi) => pi.home.entries().filter((entry) => entry.customType === "rich-answers");
const modelsCalled = (pi) => pi.model.requests.slice(1).map((request) => request.model);

test("first use asks for a model and its thinking level; a fenced reply keeps every question and option", async (t) => {
	const pi = await extracting(t, undefined, [
		say(`<think>{"questions": []}</think>Here:\n\`\`\`json\n${FORM}\n\`\`\``),
	]);
	await pi.form("Which model");
	await pi.keys("Down", "Enter");
	await pi.form("test/small");
	assert.ok(!pi.shows("locked"));
	await pi.keys("sma", "Enter", "Enter");
	await pi.form("Thinking level");
	await pi.keys("/", "low", "Enter", "Enter");
	await pi.form("Question 1 / 2");
	assert.ok(RUNTIMES.every((name) => pi.shows(`( ) ${name}`)));
	assert.deepEqual(JSON.parse(pi.home.read(".pi/agent/askform.json")), {
		version: 1,
		extraction: { model: "test/small", thinking: "low" },
	});
	const request = pi.model.requests[1];
	assert.ok(
		request.model === "small" && request.reasoning_effort === "low" && JSON.stringify(request).includes("Beware"),
	);

	await pi.keys("v");
	await pi.waitFor(/Full message ─+\s+Six runtimes/);
	await pi.keys("Escape", "6", "Enter", "8080", "Enter", "Enter");
	await pi.waitFor("DONE");
	assert.ok(pi.shows("✓ Which runtime: Zig") && sent(pi)[0].display);
	assert.match(JSON.stringify(pi.model.requests[2].messages.at(-1)), /Zig.*8080/);
});

for (const [model, reason] of [
	["keyless/locked", "no API key"],
	["test/gone", "no such model"],
]) {
	test(`with ${reason}, the session's model is used and the reason is given`, async (t) => {
		const pi = await extracting(t, model, [say(FORM)]);
		await pi.form("Question 1 / 2");
		assert.ok(pi.shows(`${model}: ${reason}`));
		await pi.keys("Escape");
		await pi.waitFor("Nothing was sent");
		assert.deepEqual([modelsCalled(pi), sent(pi)], [["main"], []]);
	});
}

const FAILURES = [
	[[fail(429), say("I cannot.")], /small: the request failed: 429[\s\S]*main: the reply was not JSON/],
	[
		[{ ...say(FORM.slice(0, 60)), finish: "length" }, say('{"questions": []}')],
		/small: the reply was cut off[\s\S]*main: found no question/,
	],
	[[NEVER, NEVER], /small: no reply within 1 s[\s\S]*main: no reply/],
];

for (const [replies, reasons] of FAILURES) {
	test(`when every attempt fails, one broad question holds the source: ${reasons.source.slice(7, 30)}`, async (t) => {
		const pi = await extracting(t, "test/small", replies, { timeoutSeconds: replies[0] === NEVER ? 1 : 60 });
		await pi.form(/What is your reply to this message\?\s+Six runtimes/);
		assert.match(pi.screen(), reasons);
		assert.deepEqual(modelsCalled(pi), ["small", "main"]);
	});
}

test("progress names the model, and Esc cancels the request", async (t) => {
	const pi = await extracting(t, "test/small", [NEVER]);
	await pi.form("with test/small");
	await pi.keys("Escape");
	await pi.until(() => pi.model.dropped === 1, "the request to be dropped");
	await sleep(300);
	assert.ok(!pi.shows("with test/small") && !pi.shows("? help") && modelsCalled(pi).length === 1);
});

test("a failed turn is passed over, and answers wait for a busy agent", async (t) => {
	const busy = Promise.withResolvers();
	const pi = await afterProse(t, "session", [fail(400), { ...say("Finished"), after: busy.promise }, say(FORM)]);
	await pi.prompt("again");
	await pi.waitFor("scripted failure");
	await pi.prompt("work");
	await pi.until(() => pi.model.requests.length === 3, "the agent to be busy");
	await pi.prompt("/rich-questions");
	await pi.form("Question 1 / 2");
	assert.ok(JSON.stringify(pi.model.requests[3]).includes("Six runtimes"));
	await pi.keys("Enter", "80", "Enter", "Enter");
	await pi.waitFor("when the agent is free");
	assert.equal(pi.model.requests.length, 4);
	busy.resolve();
	await pi.waitFor("DONE");
	assert.match(JSON.stringify(pi.model.requests[4].messages.at(-1)), /Node/);
});

test("with no message the demo is offered, and subcommands complete", async (t) => {
	const pi = await startPi(t);
	await pi.keys("/rich-questions d", "e");
	await pi.waitFor("Try every kind");
	await pi.keys("Tab");
	await pi.waitFor("/rich-questions demo");
	await pi.keys("CtrlU");
	await pi.prompt("/rich-questions nonsense");
	await pi.waitFor("Use one of: demo, inbox, local, resume, review, settings");
	pi.write("/rich-questions\r");
	await pi.form("Open the demo?");
	await pi.keys("Enter");
	await pi.waitFor("Where should jobs be stored?");
});
