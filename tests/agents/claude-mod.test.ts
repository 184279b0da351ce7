/** The form in Claude Code's own terminal. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { answerByScript, TOOL } from "../mcp/clients.ts";
import { NATIVE, PLANNING } from "./calls.ts";
import { setUp } from "./clients.ts";

const paste = (text) => `\x1b[200~${text}\x1b[201~`;

async function asked(t, steps, words, ...args) {
	const claude = await setUp(t, "claude", [...steps]);
	await claude.read(claude.start(...args), words);
	return claude;
}

describe("Claude Code's mod", () => {
	test("AskUserQuestion opens with its reasons; a chat and a cancel are no errors", async (t) => {
		const call = ["AskUserQuestion", NATIVE, "Redis would be a new service."];
		const claude = await asked(t, [call], "? help");
		const { terminal } = claude;
		assert.ok(terminal.shows("Redis would be a new service.") && terminal.shows("Chat about this"));
		claude.model.steps.push(call);
		await terminal.keys("Down", "n", paste("with AOF"), "Enter", "Enter", "Enter");
		assert.match(await claude.reads("with AOF"), /Which store\?\\"=\\"Redis/);

		await claude.read(terminal, "Chat about this");
		await terminal.keys("n", paste("what does it cost"), "Enter", "c", "Enter");
		assert.match(await claude.reads("what does it cost"), /wants to talk about question 1/);
		await claude.read(terminal, "You want to talk about this");

		claude.model.steps.push(call);
		await claude.say("ask again");
		await claude.read(terminal, "Chat about this");
		await terminal.keys("Escape");
		await claude.read(terminal, "Declined to answer");
		assert.doesNotMatch(terminal.screen(), /error/i);
	});

	test("our own tool's secret and delegation reach the model in words", async (t) => {
		const questions = [
			{ question: "Token?", format: "secret" },
			{ question: "Name?", format: "text" },
		];
		const claude = await setUp(t, "claude", [[TOOL, { questions }]]);
		claude.start();
		await claude.form();
		await claude.read(claude.terminal, "Token?");
		await claude.terminal.keys(paste("sk-canary"), "Enter");
		await claude.read(claude.terminal, "Name?");
		await claude.terminal.keys("\x1bd");
		await claude.read(claude.terminal, "Review your");
		await claude.terminal.keys("Enter");
		const request = await claude.reads("The user leaves this to you");
		assert.ok(request.includes("Do not read or print it") && !request.includes("sk-canary"));
	});

	test("it waits for a half-typed prompt, and the inbox can answer meanwhile", async (t) => {
		const typed = Promise.withResolvers();
		const claude = await setUp(t, "claude", [["AskUserQuestion", () => typed.promise.then(() => NATIVE)]]);
		const terminal = claude.start();
		await claude.until(() => claude.model.steps.length === 0, "the request");
		await claude.read(terminal, "❯");
		await terminal.keys("half a sen");
		await claude.read(terminal, "half a sen");
		typed.resolve();
		await claude.read(terminal, "/askform opens it");
		await terminal.keys("tence");
		await claude.read(terminal, "half a sentence");
		claude.model.steps.push(["AskUserQuestion", { questions: [{ ...NATIVE.questions[0], question: "Which cache?" }] }]);
		answerByScript(claude.env, claude.waiting()[0].id, { q1: "Redis" });
		await claude.reads("did not answer it in person");
		await claude.read(terminal, "Which cache? · /askform opens it");
		await terminal.keys("\x15");
		await claude.read(terminal, "Chat about this");
	});

	test("approving a plan can choose the mode, and a program's approval cannot", async (t) => {
		const claude = await asked(t, PLANNING, "Drop the table.", "--permission-mode", "plan");
		await claude.terminal.keys("G", "n", paste("back it up first"), "Enter", "Enter");
		await claude.read(claude.terminal, "accept its edits");
		await claude.terminal.keys("3", "Enter", "Enter");
		assert.match(await claude.reads("back it up first"), /User has approved your plan/);
		await claude.read(claude.terminal, "accept edits on");

		const other = await asked(t, PLANNING, "Drop the table.", "--permission-mode", "plan");
		answerByScript(other.env, other.waiting()[0].id, { plan: "acceptEdits" });
		assert.match(await other.reads("did not answer it in person"), /The permission mode is unchanged/);
		await other.read(other.terminal, "manual mode on");
	});

	test("the line about a form goes with its conversation", async (t) => {
		const claude = await setUp(t, "claude", [[TOOL, { questions: ["Name?"], wait: false }]]);
		claude.start();
		await claude.form();
		await claude.read(claude.terminal, "/askform opens it");
		await claude.read(claude.terminal, "All done here.");
		await claude.say("/clear");
		await claude.until(() => !claude.terminal.shows("/askform opens it"), "the line to go");
		assert.equal(claude.waiting().length, 1);
	});

	test("/askform review starts a turn, also after /clear", async (t) => {
		const claude = await asked(t, [], "All done here.");
		await claude.say("/clear");
		await claude.until(() => !claude.terminal.shows("All done here."), "the screen to be cleared");
		await claude.say("/askform");
		await claude.read(claude.terminal, "Nothing is waiting");
		await claude.terminal.keys("q");
		await claude.read(claude.terminal, "for shortcuts");
		writeFileSync(`${claude.env.HOME}/plan.md`, "Retry for ever.\n");
		await claude.say("/askform review plan.md");
		await claude.read(claude.terminal, "Retry for ever.");
		await claude.terminal.keys("n", paste("cap this"), "Enter", "Enter", "2", "Enter", "Enter");
		const { role, text } = await claude.message("cap this");
		assert.equal(role, "user");
		assert.match(text, /^About a review that the user has started/);
	});

	test("where its terminal is refused, the next surface takes over, and then Claude Code's own dialog", async (t) => {
		const claude = await setUp(t, "claude", [["AskUserQuestion", NATIVE]]);
		// Claude Code refuses its terminal to a program that is also given input.
		const file = `${claude.env.HOME}/.claude/skills/askform/hooks/register.ts`;
		writeFileSync(file, readFileSync(file, "utf8").replace("{ terminal: true }", '{ terminal: true, stdin: "" }'));
		await claude.read(claude.start(), /enter to select/i);
		assert.deepEqual(claude.waiting(), []);
	});
});
