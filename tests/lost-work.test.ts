/** Nothing that the user typed is lost. */
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { DROP_TABLE, EVERY_TOOL, RICH, TEXT_QUESTION } from "./harness/forms.ts";
import { order, WITH_NEIGHBOUR } from "./harness/neighbour.ts";
import { call, fixture, openForm, ROOT, sleep, startPi, testExtension } from "./harness/pi.ts";

const PLAN = fixture("plan.json");
const saved = (pi, text) => pi.until(() => JSON.stringify(pi.home.drafts()).includes(text), "the draft");

for (const signal of ["SIGKILL", "SIGHUP", "SIGTERM"]) {
	test(`after ${signal}, the session says so and the form reopens as it was`, async (t) => {
		let pi = await openForm(t, RICH, PLAN, "Where should");
		await pi.keys("Enter", "Down", "Space", "n", "half a thou");
		await (signal === "SIGKILL" ? saved(pi, "half a thou") : pi.waitFor("half a thou"));
		await pi.kill(signal);
		assert.ok(pi.home.results().every((result) => result.details.status === "aborted"));
		pi = await pi.restart();
		await pi.waitFor("unfinished form");
		await pi.prompt("/rich-questions resume");
		await pi.form("❯ [x] Billing");
		await pi.keys("ght", "Enter", "Enter", "Enter", "Enter");
		await pi.waitFor("✎ Billing: half a thought");
	});
}

test("drafts stay small: no write for a move, and one copy of the form", async (t) => {
	const pi = await openForm(t, RICH, PLAN, "Where should");
	await pi.keys("Down", "Up", "Tab", "Down");
	await sleep(1100);
	assert.equal(pi.home.drafts().length, 1);
	await pi.keys("Space");
	await pi.until(() => pi.home.drafts().length === 2, "a save");
	assert.ok(
		JSON.stringify(pi.home.drafts()[1]).length < 250 && pi.home.drafts().every((record) => record.version === 2),
	);
});

for (const [tool, args] of EVERY_TOOL) {
	test(`${tool}: an abort is no refusal, and the same form asked again opens filled in`, async (t) => {
		const pi = await openForm(t, tool, args, "? help", WITH_NEIGHBOUR);
		await pi.keys("Space", { checkbox_picker: "Tab", ask_user_question: "n" }[tool] ?? "N", "my note");
		await order(pi, "abort");
		const { text } = await pi.result();
		assert.match(text, /neither agreed nor refused/);
		await pi.waitForGone("note: my note");
		pi.model.replies.push(call(tool, args));
		await pi.prompt("again");
		await pi.waitFor("note: my note");
	});
}

test("a form that was submitted opens blank when it is asked again", async (t) => {
	const pi = await openForm(t, RICH, DROP_TABLE, "? help", { replies: [call(RICH, DROP_TABLE)] });
	await pi.keys("Enter", "Enter");
	await pi.result();
	await pi.waitFor("❯ ( ) Yes");
});

test("a new session closes the form as aborted", async (t) => {
	const pi = await startPi(t, { ...WITH_NEIGHBOUR, replies: [call(RICH, TEXT_QUESTION)] });
	await pi.prompt("/lend");
	await pi.prompt("go");
	await pi.form("Your answer");
	await pi.keys("so far");
	await order(pi, "newSession");
	assert.equal((await pi.result()).details.status, "aborted");
	await saved(pi, "so far");
});

test("quitting closes the form as aborted", async (t) => {
	const pi = await startPi(t, WITH_NEIGHBOUR);
	await pi.prompt("go");
	await pi.waitFor("DONE");
	await order(pi, "ask", TEXT_QUESTION);
	await pi.form("Your answer");
	await pi.keys("so far");
	await order(pi, "quit");
	await pi.until(() => pi.exited, "Pi to quit");
	await saved(pi, "so far");
	assert.equal(pi.home.drafts().at(-1).status, "aborted");
});

test("a form that /reload removes can be resumed", async (t) => {
	const pi = await openForm(t, RICH, TEXT_QUESTION, "Your answer", WITH_NEIGHBOUR);
	await pi.keys("one", "CtrlC");
	await pi.waitFor("Cancelled");
	await pi.prompt("/lend");
	await pi.prompt("/rich-questions resume");
	await pi.form("❯ one");
	await pi.keys(" two");
	await order(pi, "reload");
	await pi.waitFor("Reloaded");
	await pi.prompt("/rich-questions resume");
	await pi.waitFor("❯ one two");
});

test("drafts follow the branch", async (t) => {
	const pi = await openForm(t, RICH, TEXT_QUESTION, "Your answer");
	await pi.keys("one", "CtrlC");
	await pi.waitFor("Cancelled");
	await pi.prompt("/fork");
	await pi.form(/Fork|Branch/);
	await pi.keys("Enter");
	await pi.waitForGone("Cancelled");
	await sleep(500);
	await pi.keys("CtrlU");
	await pi.prompt("/rich-questions resume");
	await pi.waitFor("no form to reopen");
});

test("a long paste survives leaving the field, and reaches the model whole", async (t) => {
	const lines = Array.from({ length: 3000 }, (_, n) => `line ${n} of the "log" with some length to it`);
	const pi = await openForm(t, RICH, TEXT_QUESTION, "Your answer");
	await pi.paste(lines.join("\n"));
	await pi.waitFor("[paste #1");
	await pi.keys("Tab", "ShiftTab", "!", "Enter", "Enter");
	assert.equal((await pi.result()).details.answers[0].text, `${lines.join("\n")}!`);
	await pi.waitFor("DONE");
	assert.ok(pi.model.requests[1].messages.at(-1).content.includes(lines.map((line) => `   > ${line}`).join("\n")));
});

test("a trap restores the form once, and a second ends it with the answers so far", async (t) => {
	const extensions = [testExtension("saboteur.ts"), ROOT];
	const pi = await openForm(t, RICH, PLAN, "Where should", { extensions, replies: [call(RICH, DROP_TABLE)] });
	await pi.keys("Enter", "n", "precious");
	pi.home.write("traps", "1");
	await pi.keys("!");
	await pi.waitFor("was restored");
	await pi.waitFor("note: precious!");
	pi.home.write("traps", "1");
	await pi.keys("?");
	const { isError, text, details } = await pi.result();
	assert.ok(isError && text.includes("precious!?") && text.includes("Postgres") && text.includes("panicked"), text);
	assert.equal(details.answers[1].unselected[0].note, "precious!?");
	await pi.waitFor("❯ ( ) Yes");
});

test("a missing engine is a notice", async (t) => {
	const copy = mkdtempSync(join(tmpdir(), "askform-copy-"));
	t.after(() => rmSync(copy, { recursive: true }));
	cpSync(join(ROOT, "extensions"), copy, { recursive: true, filter: (path) => !path.endsWith(".wasm") });
	const pi = await startPi(t, { extensions: [join(copy, "index.ts")], size: [250, 40] });
	await pi.waitFor("npm run build");
	await pi.prompt("hello");
	await pi.waitFor("DONE");
});
