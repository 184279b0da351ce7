/** Drafts in Pi's session: from the release, asked again in other words, and when a write fails. */
import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DROP_TABLE, labels, RICH, TEXT_QUESTION } from "./harness/forms.ts";
import { createHome } from "./harness/home.ts";
import { order, WITH_NEIGHBOUR } from "./harness/neighbour.ts";
import { call, fixture, openForm, Pi, ROOT, say, testExtension } from "./harness/pi.ts";

const saved = (pi, text) => pi.until(() => JSON.stringify(pi.home.drafts()).includes(text), "the draft");

const RELEASED = {
	ask_rich_questions: ["✎ Redis: cheaper", "Billing, Mail + Fax", "Fast › Safe › Cheap", "❯ Thanks"],
	loose_types: ["(•) Comma", "Question 7 / 7"],
	ask_user_question: ["[x] API", "[x] Docs"],
	pi_choices: ["❯ 中文"],
	checkbox_picker: ["❯ [x] B1", "note: behind a flag"],
};

for (const [name, parts] of Object.entries(RELEASED)) {
	test(`a session that the release wrote opens whole: ${name}`, async (t) => {
		const home = await createHome({});
		t.after(() => home.terminal.kill().then(home.remove));
		const session = readFileSync(join(ROOT, "tests/fixtures/released", `${name}.jsonl`), "utf8");
		home.write("old.jsonl", session.replace("/project", home.path));
		const pi = await new Pi(home, [120, 40], ["--session", "old.jsonl"]).ready();
		await pi.waitFor("unfinished form");
		await pi.prompt("/rich-questions resume");
		for (const part of parts) await pi.waitFor(part);
	});
}

test("after a chat, a form in other words opens at the discussed question, with the work", async (t) => {
	const [plan, again] = [fixture("plan.json"), fixture("plan.json")];
	again.questions[0].options.reverse();
	const pi = await openForm(t, RICH, plan, "Where should", { replies: [call(RICH, again)] });
	await pi.keys("Down", "n", "cheaper", "Enter", "Enter", "Space", "c", "Enter");
	await pi.result();
	await pi.form("❯ [x] Mail");
	await pi.keys("Enter", "Enter");
	await pi.waitFor("Store: Redis (not confirmed)");
	await pi.keys("Enter", "Enter", "Enter");
	const [store, workers] = (await pi.result(1)).details.answers;
	assert.deepEqual(
		[store.selected, labels(workers)],
		[[{ value: "redis", label: "Redis", note: "cheaper" }], ["Mail"]],
	);
});

test("resume opens the latest form, and not an earlier one that was left by chat", async (t) => {
	const ask = (question) => ({ questions: [{ question, options: ["Mend", "Replace"] }] });
	const pi = await openForm(t, RICH, ask("The gate?"), "The gate?", {
		replies: [call(RICH, ask("The old roof tiles?"))],
	});
	await pi.keys("c", "Enter");
	await pi.form(/roof tiles\?\n/);
	await pi.keys("2", "Enter", "Enter");
	await pi.result(1);
	await pi.waitFor("DONE");
	assert.ok(!pi.shows("unfinished"), pi.screen());
	await pi.prompt("/rich-questions resume");
	await pi.waitFor(/roof tiles\?\s+1\s+\S?\s*\( \) Mend\s+2\s+\S?\s*\(\S\) Replace/);
});

test("a write that fails is shown, and made good by the next", async (t) => {
	let pi = await openForm(t, RICH, TEXT_QUESTION, "Your answer", { extensions: [testExtension("full-disk.ts"), ROOT] });
	await pi.paste("x".repeat(300));
	await saved(pi, "xxx");
	pi.home.write("full", "yes");
	await pi.keys(" Do NOT ");
	await pi.waitFor("Draft not saved: ENOSPC");
	pi.home.write("full", "no");
	await pi.keys("delete it.");
	await saved(pi, "delete it.");
	await pi.waitForGone("Draft not saved");
	pi = await pi.restart();
	await pi.prompt("/rich-questions resume");
	await pi.waitFor(/Do\s+NOT\s+delete\s+it/);
});

test("the notice of an unfinished form stays beside the editor, however long the transcript", async (t) => {
	const story = Array.from({ length: 200 }, (_, n) => `- line ${n}`).join("\n");
	let pi = await openForm(t, RICH, TEXT_QUESTION, "Your answer", { replies: [say(story)] });
	await pi.keys("half", "CtrlC");
	await pi.result();
	await pi.prompt("tell me more");
	await pi.waitFor("line 199");
	pi = await pi.restart();
	await pi.until(() => pi.lines().slice(-8).join().includes("unfinished form"), "the notice");
	await pi.prompt("/rich-questions resume");
	await pi.waitFor("❯ half");
	assert.ok(!pi.shows("unfinished form"));
});

test("text that the external editor has saved survives a closed terminal", async (t) => {
	const files = { "editor.sh": '#!/bin/sh\necho precious > "$1"; echo saved; sleep 5\n' };
	const pi = await openForm(t, RICH, TEXT_QUESTION, "Your answer", { files, env: { EDITOR: "./editor.sh" } });
	chmodSync(join(pi.home.path, "editor.sh"), 0o755);
	await pi.keys("CtrlG");
	await pi.waitFor("saved");
	await pi.kill("SIGHUP");
	await saved(pi, "precious");
});

test("accessible mode keeps half-typed text through Esc and an abort, and a key ends the time-out", async (t) => {
	const settings = { accessible: true, timeoutSeconds: 2 };
	const pi = await openForm(t, RICH, DROP_TABLE, "Chat about this", { ...WITH_NEIGHBOUR, settings });
	await pi.keys("Down", "Down", "Enter", ..."typed steadily for more than two seconds", "Escape");
	await pi.waitFor("Other: typed steadily");
	await pi.keys("Down", "Down", "Enter", "and more");
	await order(pi, "abort");
	const { status, answers } = (await pi.result()).details;
	assert.deepEqual([status, answers[0].text], ["aborted", "typed steadily for more than two seconds\nand more"]);
});
