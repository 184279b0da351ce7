import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fakeOpener } from "../harness/browser.ts";
import { environment, STORE } from "../mcp/clients.ts";
import { startTmux } from "../mcp/tmux.ts";
import { asked, NATIVE, PLANNING } from "./calls.ts";
import { restoreReleased, setUp } from "./clients.ts";

const QUESTIONS = {
	questions: [
		asked("Which store?", "Store", false),
		asked("Which cache?", "Cache", true),
		asked("Which queue?", "Queue", false),
	],
};
/** Past the two minutes after which Claude Code stops waiting for an MCP call. */
const LONG_MS = 125_000;

/** Its hooks alone, as where mods are off. */
async function withoutMod(t, steps, options) {
	const claude = await setUp(t, "claude", steps, options);
	const file = `${claude.env.HOME}/.claude/settings.json`;
	const settings = { ...JSON.parse(readFileSync(file)), enabledPlugins: { "askform@skills-dir": false } };
	writeFileSync(file, JSON.stringify(settings));
	return claude;
}

async function askedInInbox(t, steps, ...args) {
	const claude = await withoutMod(t, steps);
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
		const steps = [...PLANNING, ["ExitPlanMode", {}]];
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

	test("a page that a hook opens is announced, with an address that holds no secret", async (t) => {
		const opener = fakeOpener(environment(t).HOME);
		const claude = await withoutMod(t, [["AskUserQuestion", NATIVE]], { variables: { BROWSER: opener.program } });
		await claude.read(claude.start(), "Waiting for your answer in askform");
		const { id } = await claude.form();
		const notification = new RegExp(
			`\\]777;notify;askform: Claude Code[^;]*;Which store\\? http://127.0.0.1:\\d+/${id}\x07`,
		);
		await claude.until(() => notification.test(claude.terminal.output), "the notification");
	});

	test("what the last release set up still answers, with no mod and no mode to choose", async (t) => {
		const claude = await setUp(t, "claude", [...PLANNING], { binary: null });
		restoreReleased(claude.env.HOME, "claude");
		const inbox = await claude.openInbox();
		claude.start("--permission-mode", "plan");
		await claude.enter(inbox, "Drop the table.");
		assert.ok(!inbox.shows("accept its edits"));
		await inbox.keys("1", "Enter", "Enter");
		await claude.reads("User has approved your plan");
	});

	test("in tmux the question comes as a popup", async (t) => {
		const claude = await withoutMod(t, [["AskUserQuestion", { questions: QUESTIONS.questions.slice(0, 1) }]]);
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
