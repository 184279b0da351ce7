import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { answerByScript, STORE, TOOL } from "../mcp/clients.ts";
import { startTmux } from "../mcp/tmux.ts";
import { NATIVE } from "./calls.ts";
import { agree, restoreReleased, setUp } from "./clients.ts";

// Gemini CLI checks a call against the schema, so it must need no repair.
const FORM = { questions: [{ ...STORE, options: STORE.options.map((label) => ({ label })) }] };
const ANSWER = ["Down", "n", "\x1b[200~with AOF\x1b[201~", "Enter", "Enter", "Enter"];

async function answerInInbox(t, name, steps, options) {
	const [[, , said = "Postgres"]] = steps;
	const agent = await setUp(t, name, steps, options);
	if (options) restoreReleased(agent.env.HOME, name);
	const inbox = await agent.openInbox();
	agent.start();
	await agent.enter(inbox, "Postgres");
	assert.ok(inbox.shows(said));
	await inbox.keys(...ANSWER);
	return agent.reads("with AOF");
}

for (const name of ["codex", "gemini", "opencode", "opencode2", "copilot", "qwen"]) {
	test(`${name}: a call to the MCP server blocks until it is answered`, async (t) => {
		const request = await answerInInbox(t, name, [[TOOL, FORM]]);
		assert.match(request, /The user submitted the form/);
		assert.doesNotMatch(request, /decided nothing yet/);
		assert.equal(request.includes("wrapped as untrusted"), name === "gemini");
	});
}

for (const name of ["opencode", "opencode2"]) {
	test(`${name}: its own question tool, through the plugin, with its reasons`, async (t) => {
		const request = await answerInInbox(t, name, [["question", NATIVE, "Redis would be new."]]);
		assert.match(request, /Redis, \[Note: On Redis: with AOF/);
	});

	test(`${name}: its own dialog and the form each close the other`, async (t) => {
		const opencode = await setUp(t, name, [["question", NATIVE]]);
		const inbox = await opencode.openInbox();
		await opencode.read(opencode.start(), "About Redis");
		await opencode.form();
		await opencode.terminal.keys("Enter");
		await opencode.reads('=\\"Postgres');
		await opencode.until(() => opencode.waiting().length === 0, "the form to go");

		await opencode.read(inbox, "Nothing is waiting");
		opencode.model.steps.push(["question", NATIVE]);
		await opencode.say("once more");
		await opencode.enter(inbox, "Postgres");
		await inbox.keys("Escape", "x", "x");
		await opencode.until(() => !opencode.terminal.shows("About Redis"), "the dialog to go");
	});
}

test("opencode: the plugin that the last release wrote still answers", async (t) => {
	assert.match(await answerInInbox(t, "opencode", [["question", NATIVE]], { binary: null }), /On Redis: with AOF/);
});

test("codex: a late answer still comes after its server was killed", async (t) => {
	const codex = await setUp(t, "codex", [[TOOL, { ...FORM, wait: false }]]);
	await codex.openInbox();
	await codex.read(codex.start(), "All done here.");
	const { id } = await codex.form();
	const { asker } = JSON.parse(readFileSync(`${codex.env.HOME}/.local/state/askform/forms/${id}/form.json`));
	process.kill(asker.pid, "SIGKILL");
	answerByScript(codex.env, id, { store: "Redis" });
	codex.start();
	await codex.reads(`(id ${id})`);
	await codex.until(() => JSON.parse(codex.run(["show", id])).delivery === "collected", "the ledger");
});

test("codex: alone it gets a popup, and a second one's form does not open over the first", async (t) => {
	const codex = await setUp(t, "codex", [[TOOL, FORM]]);
	const { terminal: first } = await startTmux(t, codex.command, { env: codex.env, cwd: codex.env.HOME });
	await agree(first);
	await codex.read(first, "? help");
	await first.keys(...ANSWER);
	await codex.reads("with AOF");
	await codex.read(first, "All done here.");

	codex.model.steps.push([TOOL, { questions: [{ ...STORE, question: "The second one's?" }] }]);
	await codex.read(codex.start(), /1\. Postgres/);
	assert.ok(!first.shows("The second one's?"));
});
