/** Nothing is answered by accident, and nothing that a model sends is more than text. */
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { DROP_TABLE, EVERY_TOOL, RICH, TEXT_QUESTION } from "./harness/forms.ts";
import { logged, order, WITH_NEIGHBOUR } from "./harness/neighbour.ts";
import { call, fixture, openForm, sleep, startPi } from "./harness/pi.ts";

test("a form leaves the keys to an unfinished sentence until the user asks for it", async (t) => {
	const asked = Promise.withResolvers();
	const pi = await startPi(t, { replies: [{ ...call(RICH, DROP_TABLE), after: asked.promise }] });
	await pi.prompt("go");
	await pi.keys("draft");
	asked.resolve();
	await pi.until(() => pi.keys("x").then(() => pi.shows("A question is waiting")), "the notice");
	await pi.keys(..."yyyyyyyyyyyyyyyyyyyy");
	await sleep(1500);
	assert.ok(!pi.shows("? help"));
	await pi.keys("AltA");
	await pi.form("? help");
	await pi.keys("Escape");
	await pi.waitFor(/draftx+y{20}/);
});

for (const [tool, args] of EVERY_TOOL) {
	test(`${tool}: neither a held Enter nor a paste runs through the form`, async (t) => {
		const pi = await startPi(t, { replies: [call(tool, args)] });
		await pi.prompt(`use ${tool}`);
		const held = setInterval(() => pi.write("\r"), 15);
		await pi.form("? help").finally(() => sleep(400).then(() => clearInterval(held)));
		await sleep(300);
		await pi.paste("1\r \r\r\r");
		await pi.waitFor(/(Other:|note:|\(•\)) 1/);
		assert.ok(pi.home.results().length === 0 && !pi.shows(/(\(•\)|\[x\]).* Yes/));
	});
}

test("a default that the user passes by is reported as a default", async (t) => {
	const pi = await openForm(t, RICH, { questions: [{ ...DROP_TABLE.questions[0], default: ["Yes"] }] }, "? help");
	await pi.keys("Tab", "Enter");
	const { details, text } = await pi.result();
	assert.ok(details.answers[0].state === "default" && text.includes("neither confirmed nor changed"));
});

test("calls show in order, a sibling tool waits, and a bridge call waits its turn", async (t) => {
	const calls = [
		[RICH, DROP_TABLE],
		["bash", { command: "touch ran" }],
		[RICH, TEXT_QUESTION],
	];
	const pi = await startPi(t, { ...WITH_NEIGHBOUR, replies: [{ calls }] });
	await pi.prompt("go");
	await pi.form("❯ ( ) Yes");
	await order(pi, "ask", { question: "From the bridge?", options: ["Fine"] });
	await sleep(300);
	assert.ok(!pi.shows("From the bridge?") && pi.home.read("ran") === undefined);
	await pi.keys("Enter", "Enter");
	await pi.form("❯ ( ) Fine");
	await pi.keys("Enter", "Enter");
	await pi.form("Your answer");
	await pi.keys("ok", "Enter", "Enter");
	assert.equal((await logged(pi, "ask")).status, "submitted");
	assert.equal((await pi.result(2)).details.answers[0].text, "ok");
});

for (const display of ["inline", "overlay"]) {
	test(`${display}: another extension's dialog is never hidden while it has the keys`, async (t) => {
		const asked = Promise.withResolvers();
		const pi = await startPi(t, {
			...WITH_NEIGHBOUR,
			settings: { display },
			replies: [{ ...call(RICH, DROP_TABLE), after: asked.promise }],
		});
		await pi.prompt("go");
		// The dialog would take the prompt's keys if it opened before Pi has read them.
		await pi.until(() => pi.model.requests.length === 1, "the prompt to be sent");
		await order(pi, "select", "Earlier dialog");
		asked.resolve();
		await pi.waitFor("A question is waiting");
		assert.ok(pi.shows("Earlier dialog"));
		await pi.keys("Enter");
		await pi.form("? help");
		assert.equal(pi.find("Drop the table?")[1] === 1, display === "overlay");
		await order(pi, "select", "Later dialog");
		await pi.waitFor("Later dialog");
		await pi.keys("Down", "Enter");
		assert.equal(await logged(pi, "select", 1), "Right");
		await pi.form("? help");
		await pi.click(pi.find("( ) No"));
		await pi.keys("Enter", "Enter");
		assert.match((await pi.result()).text, /Answer: "No"/);
	});
}

test("nothing from a model reaches the terminal as more than text", async (t) => {
	const evil = "A\x1b]0;OWNED\x07\x1b[2J\x1b[38;5;201m\u202e\ud800&#27;]0;OWNED&#7;\tকর্মক্ষেত্র👩‍👩‍👧🇩🇪".repeat(4);
	const option = (id) => ({
		id,
		label: `${id}${evil}`,
		description: evil,
		preview: `${evil}\n\`\`\`ts\n${evil}\n\`\`\``,
		tag: evil,
	});
	const args = { title: evil, question: evil, context: evil, options: [option("a"), option("b")], [evil]: 1 };
	const replies = [
		...EVERY_TOOL.map(([tool]) => ({ ...call(tool, args), pieces: 12 })),
		call(RICH, { question: "Q", when: { id: evil, is: [evil] } }),
	];
	const pi = await startPi(t, { replies, piSettings: { tuiMode: "regular" }, size: [60, 24] });
	await pi.prompt(EVERY_TOOL.map(([tool]) => tool).join(" "));
	for (const [index, [, , keys]] of EVERY_TOOL.entries()) {
		await pi.form("? help");
		await pi.keys("v", "Escape", ...keys);
		assert.equal((await pi.result(index)).isError, false);
	}
	await pi.waitFor("DONE");
	await pi.keys("CtrlO");
	for (const part of ["\x1b]0;OWNED", "\x1b[38;5;201", "\u202e"])
		assert.ok(!pi.output.includes(part), JSON.stringify(part));
	assert.ok(!pi.exited);
});

test("a call at the limits opens, and one past them is refused", async (t) => {
	const options = (count) => Array.from({ length: count }, (_, n) => ({ label: `option ${n}` }));
	const big = {
		question: `${">".repeat(5000)} deep`,
		options: [{ label: "big", preview: `\`\`\`ts\n${"let a = 1;\n".repeat(20_000)}\`\`\`` }, ...options(9999)],
	};
	const replies = [
		call(RICH, { question: "Q", options: options(10_001) }),
		call(RICH, { question: "x".repeat(4_200_000) }),
		call(RICH, big),
	];
	const pi = await startPi(t, { replies });
	await pi.prompt("go");
	await pi.form("let a = 1;");
	await pi.keys("/", "9998", "Enter", "Enter", "Enter");
	assert.equal((await pi.result(2)).details.answers[0].selected[0].label, "option 9998");
	assert.deepEqual(
		pi.home
			.results()
			.slice(0, 2)
			.map((result) => result.details.error.code),
		["too_large", "too_large"],
	);
});

const SIBLINGS = {
	after: [
		[RICH, DROP_TABLE],
		["bash", { command: "touch ran" }],
		[RICH, TEXT_QUESTION],
	],
	before: [
		["bash", { command: "true" }],
		[RICH, DROP_TABLE],
	],
};

for (const [place, calls] of Object.entries(SIBLINGS)) {
	test(`cancelling gives the user the floor, with other calls ${place} the form`, async (t) => {
		const pi = await startPi(t, { replies: [{ calls }] });
		await pi.prompt("go");
		await pi.form("? help");
		await pi.keys("Escape");
		await pi.result(calls.length - 1);
		await sleep(700);
		assert.deepEqual([pi.model.requests.length, pi.home.read("ran")], [1, undefined]);
		pi.model.replies.push(call("bash", { command: "touch ran" }));
		await pi.prompt("now go on");
		await pi.waitFor("DONE");
		assert.equal(pi.home.read("ran"), "");
	});
}

test("a paste that the terminal does not bracket keeps its lines, and answers nothing", async (t) => {
	const pi = await openForm(
		t,
		RICH,
		{ questions: [...TEXT_QUESTION.questions, ...DROP_TABLE.questions] },
		"Your answer",
	);
	await pi.keys("warm up ");
	await pi.keys("first line\rthe rest\rthe end");
	await pi.waitFor(/first line\s+the rest\s+the end/);
	assert.ok(pi.shows("○ Drop"));
});

for (const [name, shown, words] of [
	["interview.json", "? help", "DO NOT DROP IT"],
	["findings.json", "60 open", "README"],
]) {
	test(`${words} and Enter submit nothing, and stay whole`, async (t) => {
		const pi = await openForm(t, RICH, fixture(name), shown);
		await pi.keys(...words, "Enter", "CtrlC");
		const { details } = await pi.result();
		assert.equal(details.status, "cancelled");
		assert.ok(JSON.stringify(details).includes(words));
		assert.ok(details.answers.every((answer) => !answer.delegated && !answer.accepted));
	});
}

test("a slash command that is typed at a folded form goes to Pi's editor", async (t) => {
	const pi = await openForm(t, RICH, TEXT_QUESTION, "What did it print?");
	await pi.keys(..."half", "AltO", ..."/session");
	await pi.waitFor(/^\/session/m);
	await pi.keys("Enter");
	await pi.waitFor("Session Info");
	await pi.keys("AltO");
	await pi.form("❯ half");
	await pi.keys("Enter", "Enter");
	assert.equal((await pi.result()).details.answers[0].text, "half");
});

test("an editor's UTF-16 is read, and a file that cannot be read is kept", async (t) => {
	const files = { "editor.sh": '#!/bin/sh\necho "$1" > path\ncp saved "$1"\n' };
	const pi = await openForm(t, RICH, TEXT_QUESTION, "What did it print?", { files, env: { EDITOR: "sh editor.sh" } });
	pi.home.write("saved", Buffer.from("\ufeffGrüße", "utf16le"));
	await pi.keys("CtrlG");
	await pi.waitFor("❯ Grüße");
	pi.home.write("saved", Buffer.from("Straße", "latin1"));
	await pi.keys("CtrlG");
	await pi.waitFor("is kept as");
	const kept = pi.home.read("path").trim();
	t.after(() => rmSync(dirname(kept), { recursive: true }));
	await pi.keys("Enter", "Enter");
	assert.deepEqual([(await pi.result()).details.answers[0].text, readFileSync(kept, "latin1")], ["Grüße", "Straße"]);
});
