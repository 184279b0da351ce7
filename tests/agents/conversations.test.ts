/** What is the same in Claude Code, Codex and opencode: reasons, questions in prose, and late answers. */
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { fakeOpener } from "../harness/browser.ts";
import { answerByScript, environment, TOOL } from "../mcp/clients.ts";
import { setUp } from "./clients.ts";

const FORM = {
	questions: [{ id: "store", question: "Which store?", options: [{ label: "Postgres" }, { label: "Redis" }] }],
};
const PROSE = "Sessions are small.\n\nWhich store should I use?\n\n- Postgres\n- Redis";
const NOTE = ["Down", "n", "\x1b[200~with AOF\x1b[201~", "Enter"];
const LINES = { claude: "in a form: /askform", codex: "in a form: askform inbox", opencode: "Answer these questions" };

for (const name of ["claude", "codex", "opencode", "opencode2"]) {
	describe(name, () => {
		test("questions in prose wait as a form, whose answer wakes it, and a typed reply withdraws the next", async (t) => {
			const opener = fakeOpener(environment(t).HOME);
			const agent = await setUp(t, name, [PROSE], { variables: { BROWSER: opener.program } });
			agent.start();
			const { id } = await agent.form();
			if (LINES[name]) await agent.read(agent.terminal, LINES[name]);
			assert.match(agent.shown(id).form.context, /^Sessions are small/);
			const inbox = await agent.openInbox(/1 waiting|answer later/);
			await agent.enter(inbox, "Postgres");
			agent.model.steps.push(PROSE.replace("store", "cache"));
			await inbox.keys(...NOTE, "Enter", "Enter");
			const { role, text } = await agent.message("with AOF");
			assert.equal(role, "user");
			assert.match(text, /^About the questions in your message.*Answer: "Redis"/s);
			await agent.until(() => agent.shown(id).delivery === "collected", "the ledger");

			const next = await agent.form();
			await agent.enter(inbox, "Which cache");
			await inbox.keys("n", "\x1b[200~half a thought\x1b[201~", "Enter", "Escape");
			await agent.read(inbox, "1 waiting");
			await agent.say("never mind that");
			await agent.reads("never mind that");
			await agent.until(() => agent.shown(next.id).status === "aborted", "the form to be withdrawn");
			assert.match(JSON.stringify(agent.shown(next.id).result), /half a thought/);
			assert.equal(agent.model.read("half a thought"), undefined);
			assert.ok(
				agent.model.requests.every((body) => body.split("About the questions in").length <= 2),
				"it came once",
			);
			assert.equal(opener.opened(), false);
		});

		test("a call has its reasons, and a program's late answer says that it is not the user's", async (t) => {
			const agent = await setUp(t, name, [[TOOL, { ...FORM, wait: false }, "Both would do, but Redis is new here."]]);
			await agent.openInbox();
			agent.start();
			const { id } = await agent.form();
			assert.equal(agent.shown(id).form.context, "Both would do, but Redis is new here.");
			await agent.reads("will come to you as a message");
			answerByScript(agent.env, id, { store: "Redis" });
			const { role, text } = await agent.message(`(id ${id})`);
			assert.equal(role, "user");
			assert.match(text, /the user did not answer it in person/);
		});
	});
}

test("extraction.hint: false turns the offer off, and /askform still finds the questions", async (t) => {
	const claude = await setUp(t, "claude", [PROSE]);
	mkdirSync(`${claude.env.HOME}/.pi/agent`, { recursive: true });
	writeFileSync(`${claude.env.HOME}/.pi/agent/askform.json`, '{ "extraction": { "hint": false } }');
	await claude.read(claude.start(), /for \d+s/);
	assert.deepEqual(claude.waiting(), []);
	await claude.say("/askform");
	await claude.read(claude.terminal, "answer later");
	await claude.terminal.keys(...NOTE, "Enter", "Enter");
	await claude.reads("with AOF");
});
