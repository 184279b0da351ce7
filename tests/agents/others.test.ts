import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { answerByScript, STORE, TOOL } from "../mcp/clients.ts";
import { startTmux } from "../mcp/tmux.ts";
import { setUp } from "./clients.ts";

// Gemini CLI checks a call against the schema, so it must need no repair.
const FORM = { questions: [{ ...STORE, options: STORE.options.map((label) => ({ label })) }] };
const NATIVE = {
	questions: [
		{
			question: "Which store?",
			header: "Store",
			options: ["Postgres", "Redis"].map((label) => ({ label, description: "A store" })),
		},
	],
};
const ANSWER = ["Down", "n", "\x1b[200~with AOF\x1b[201~", "Enter", "Enter", "Enter"];

async function answerInInbox(t, name, steps) {
	const agent = await setUp(t, name, steps);
	const inbox = await agent.openInbox();
	agent.start();
	await agent.enter(inbox, "Postgres");
	await inbox.keys(...ANSWER);
	return agent.reads("with AOF");
}

for (const name of ["codex", "gemini", "opencode"]) {
	test(`${name}: the MCP server`, async (t) => {
		assert.match(await answerInInbox(t, name, [[TOOL, FORM]]), /submitted/);
	});
}

test("opencode: its own question tool, through the plugin", async (t) => {
	assert.match(await answerInInbox(t, "opencode", [["question", NATIVE]]), /Redis, \[Note: On Redis: with AOF/);
});

test("opencode: an answer in its own dialog takes the form out of the inbox", async (t) => {
	const opencode = await setUp(t, "opencode", [["question", NATIVE]]);
	await opencode.openInbox();
	await opencode.read(opencode.start(), "A store");
	await opencode.form();
	await opencode.terminal.keys("Enter");
	await opencode.reads('=\\"Postgres');
	await opencode.until(() => opencode.waiting().length === 0, "the form to go");
});

test("codex: a late answer comes as a message", async (t) => {
	const codex = await setUp(t, "codex", [[TOOL, { ...FORM, wait: false }]]);
	const inbox = await codex.openInbox();
	await codex.read(codex.start(), "All done here.");
	await codex.enter(inbox, "Postgres");
	await inbox.keys(...ANSWER);
	const { role, content } = JSON.parse(await codex.reads("with AOF")).input.at(-1);
	assert.equal(role, "user");
	assert.match(content[0].text, /^About the form that you asked earlier/);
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
	await codex.read(first, "? help");
	await first.keys(...ANSWER);
	await codex.reads("with AOF");
	await codex.read(first, "All done here.");

	codex.model.steps.push([TOOL, { questions: [{ ...STORE, question: "The second one's?" }] }]);
	await codex.read(codex.start(), /1\. Postgres/);
	assert.ok(!first.shows("The second one's?"));
});
