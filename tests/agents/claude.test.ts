import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { STORE } from "../mcp/clients.ts";
import { startTmux } from "../mcp/tmux.ts";
import { setUp } from "./clients.ts";

const option = (label) => ({ label, description: `About ${label}` });
const asked = (question, header, multiSelect) => ({
	question,
	header,
	multiSelect,
	options: [option("Postgres"), option("Redis")],
});
const QUESTIONS = {
	questions: [
		asked("Which store?", "Store", false),
		asked("Which cache?", "Cache", true),
		asked("Which queue?", "Queue", false),
	],
};
const PLAN = "# Plan\n\nDrop the table.\n";
/** Past the two minutes after which Claude Code stops waiting for an MCP call. */
const LONG_MS = 125_000;

function planned(request) {
	const [file] = request.match(/\/[^\s"`]+\/plans\/[\w-]+\.md/);
	mkdirSync(dirname(file), { recursive: true });
	writeFileSync(file, PLAN);
	return {};
}

async function askedInInbox(t, steps, ...args) {
	const claude = await setUp(t, "claude", steps);
	const inbox = await claude.openInbox();
	claude.start(...args);
	await claude.form();
	return { claude, inbox };
}

describe("Claude Code", { concurrency: 3 }, () => {
	test("AskUserQuestion, answered after more than two minutes, with a note, delegation and a question back", async (t) => {
		const { claude, inbox } = await askedInInbox(t, [["AskUserQuestion", QUESTIONS]]);
		await sleep(LONG_MS);
		await claude.enter(inbox, "Which store?");
		await inbox.keys("Down", "n", "\x1b[200~with AOF\x1b[201~", "Enter", "Enter");
		await claude.read(inbox, "Which cache?");
		await inbox.keys("d");
		await claude.read(inbox, "Which queue?");
		await inbox.keys("c", "\x1b[200~Do we need one?\x1b[201~", "Enter");
		await claude.read(inbox, "Review your");
		await inbox.keys("Enter");
		const request = await claude.reads("with AOF");
		assert.match(request, /Which store\?\\"=\\"Redis/);
		for (const words of ["the user leaves this to you", "Do we need one?"]) assert.ok(request.includes(words), words);
	});

	test("the MCP server: pending before the client's limit, then the answer as the user's", async (t) => {
		const again = (request) => ({ id: request.match(/with the id \W+(\w{19})/)[1] });
		const { claude, inbox } = await askedInInbox(t, [
			["ask_rich_questions", { questions: [STORE] }],
			["wait_for_answers", again],
		]);
		await sleep(LONG_MS);
		await claude.enter(inbox, "Which store?");
		await inbox.keys("2", "Enter", "Enter");
		assert.doesNotMatch(await claude.reads('\\"status\\":\\"submitted'), /NOT USER INPUT/);
	});

	test("a plan is sent back with a comment, and then approved with another", async (t) => {
		const steps = [
			["ToolSearch", { query: "select:ExitPlanMode" }],
			["ExitPlanMode", planned],
			["ExitPlanMode", {}],
		];
		const { claude, inbox } = await askedInInbox(t, steps, "--permission-mode", "plan");
		for (const [comment, verdict] of [
			["wait for the next release", "2"],
			["back it up first", "1"],
		]) {
			await claude.enter(inbox, "Drop the table.");
			await inbox.keys("G", "n", `\x1b[200~${comment}\x1b[201~`, "Enter", "Enter");
			await claude.read(inbox, "Keep planning");
			await inbox.keys(verdict, "Enter", "Enter");
			const request = await claude.reads(comment);
			assert.ok(request.includes("On line 3"));
			assert.equal(request.includes("User has approved your plan"), verdict === "1");
		}
	});

	test("in tmux the question comes as a popup", async (t) => {
		const claude = await setUp(t, "claude", [["AskUserQuestion", { questions: QUESTIONS.questions.slice(0, 1) }]]);
		const { terminal } = await startTmux(t, claude.command, { env: claude.env, cwd: claude.env.HOME });
		await claude.read(terminal, "d you decide");
		await terminal.keys("\x1b[200~SQLite, please\x1b[201~", "Enter");
		await claude.read(terminal, "Review your");
		await terminal.keys("Enter");
		await claude.reads('=\\"SQLite, please');
	});

	test("with no surface, and when the inbox is closed unanswered, its own dialog appears", async (t) => {
		const { claude, inbox } = await askedInInbox(t, [
			["AskUserQuestion", QUESTIONS],
			["AskUserQuestion", { questions: [asked("Second?", "Two", false)] }],
		]);
		await inbox.kill("SIGTERM");
		await claude.read(claude.terminal, "About Postgres");
		assert.deepEqual(claude.waiting(), []);
		await claude.terminal.keys("Escape");
		await claude.read(claude.terminal, "Declined");
		await claude.terminal.keys("again", "Enter");
		await claude.read(claude.terminal, "Second?");
	});
});
