/** Ordinary habits in Pi, which must neither choose nor change anything. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { DROP_TABLE, RICH } from "./harness/forms.ts";
import { call, openForm, sleep, startPi } from "./harness/pi.ts";

test("a form leaves an unfinished sentence alone, and the lines that follow it", async (t) => {
	const { promise: after, resolve } = Promise.withResolvers();
	const pi = await startPi(t, { replies: [{ ...call(RICH, DROP_TABLE), after }] });
	await pi.prompt("go");
	await pi.keys(..."fix the tests ");
	resolve();
	await pi.waitFor("A question is waiting");
	await sleep(900);
	await pi.keys(..."first", "Enter", ..."then push", "Enter");
	await pi.form("❯ ( ) Yes");
	assert.ok(pi.shows("fix the tests first") && pi.shows("then push") && pi.home.results().length === 0);
});

test("a default and a pasted tab come back byte for byte", async (t) => {
	const rule = "all:\n\tcc a.c\n";
	const pi = await openForm(
		t,
		RICH,
		{ questions: [{ question: "Rule?", default: rule }, { question: "More?" }] },
		"Rule?",
	);
	await pi.keys("Enter");
	await pi.form("More?");
	await pi.paste("a\tb");
	await pi.keys("Enter");
	await pi.form("Review your answers");
	await pi.keys("Enter");
	assert.deepEqual(
		(await pi.result()).details.answers.map(({ text }) => text),
		[rule, "a\tb"],
	);
});

test("Ctrl+O expands what the question is about", async (t) => {
	const replies = [call("bash", { command: "seq 101 112" }), call(RICH, DROP_TABLE)];
	const pi = await startPi(t, { replies });
	await pi.prompt("go");
	await pi.form("? help");
	assert.ok(!pi.shows(/^ 102/m));
	await pi.keys("\x0f");
	await pi.waitFor(/^ 102/m);
});

test("a subcommand that is typed in full runs at the first Enter", async (t) => {
	const pi = await startPi(t);
	await pi.keys(..."/rich-questions resume", "Enter");
	await pi.waitFor("no form to reopen");
});

test("Pi's defaultTools turn the tools on and off", async (t) => {
	const pi = await startPi(t, { piSettings: { defaultTools: ["+pi_choices", `-${RICH}`] }, args: ["go"] });
	await pi.waitFor("DONE");
	assert.deepEqual(
		["pi_choices", RICH].map((name) => pi.home.offeredTools().includes(name)),
		[true, false],
	);
});
