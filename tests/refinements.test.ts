/** Rows, documents and secrets in the real Pi, and over MCP. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { test } from "node:test";
import { RICH } from "./harness/forms.ts";
import { call, fixture, openForm, sleep, startPi } from "./harness/pi.ts";
import { accept, sdkClient } from "./mcp/clients.ts";

const CANARY = "canary@7f3a";
const TOKEN = { questions: [{ id: "token", question: "Token?", format: "secret" }] };
const holding = (folder) => execFileSync("grep", ["-rlF", CANARY, folder], { encoding: "utf8" }).trim().split("\n");

test("sixty findings take two keys, and the transcript groups them", async (t) => {
	const pi = await openForm(t, RICH, fixture("findings.json"), "60 open");
	await pi.keys("R", "Enter");
	assert.ok((await pi.result()).details.answers[0].rows.every((row) => row.state === "answered"));
	await pi.waitFor(/\d+ fix · \d+ skip/);
});

test("a comment on a file survives a kill, even when the file has changed", async (t) => {
	const form = {
		questions: [{ question: "Approve?", file: "src/a.ts", options: [{ label: "Ship" }, { label: "Hold" }] }],
	};
	const pi = await openForm(t, RICH, form, "2  drop();", { files: { "src/a.ts": "keep();\r\ndrop();\r\n" } });
	await pi.keys("Down", "n", "Too soon");
	await pi.until(() => JSON.stringify(pi.home.drafts()).includes("Too soon"), "a save");
	pi.home.write("src/a.ts", "changed");
	const next = await pi.restart();
	await next.prompt("/rich-questions resume");
	await next.form(/2 {2}drop\(\);\s+✎ Too soon/);
	await next.keys("Enter", "2", "Enter", "Enter");
	await next.until(() => JSON.stringify(next.model.requests.at(-1)).includes("| drop();"), "the answers");
});

test("a file that is missing is an error that names it", async (t) => {
	const pi = await startPi(t, {
		replies: [call(RICH, { questions: [{ question: "OK?", file: "gone.md" }] })],
		args: ["go"],
	});
	assert.match((await pi.result()).text, /file: "gone.md": there is no such file/);
});

for (const accessible of [false, true]) {
	test(`a secret reaches only its private file${accessible ? ", in accessible mode" : ""}`, async (t) => {
		const pi = await openForm(t, RICH, TOKEN, "Not saved as a draft", { settings: { accessible } });
		await pi.keys(...CANARY.slice(0, 8));
		await pi.paste(CANARY.slice(8));
		// Past the moment at which a draft is saved.
		await sleep(700);
		await pi.keys("Enter");
		await pi.form("Review your answers");
		await pi.keys("Enter");
		const { details, text } = await pi.result();
		await pi.waitFor("DONE");
		const [{ secretFile }] = details.answers;
		assert.deepEqual([holding(pi.home.path), statSync(secretFile).mode & 0o777], [[secretFile], 0o600]);
		assert.ok(text.includes(secretFile) && !`${JSON.stringify(pi.model.requests)}${pi.output}`.includes("canary"));
	});
}

test("elicitation gets a menu for each row and numbered lines, and never a secret", async (t) => {
	const responses = [
		accept({ "r:1": "Fix", "r:2": ":unchanged", d: "Yes", "d:note": "2: too soon" }),
		accept({ "r:2": "Skip" }),
	];
	const { ask, requests } = await sdkClient(t, { responses });
	const { answers } = await ask({
		questions: [
			{ id: "r", question: "Each?", options: ["Fix", "Skip"], rows: ["a", "b"] },
			{ id: "d", question: "Approve?", options: ["Yes", "No"], document: "one\ntwo" },
		],
	});
	assert.deepEqual([answers[0].rows.map((row) => row.answer), answers[1].comments[0].quote], [["Fix", "Skip"], "two"]);
	assert.deepEqual([(await ask(TOKEN)).error.code, requests.length], ["no_ui", 2]);
});
