/** `askform mcp` inside tmux, where it shows the full form in a popup. */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createHome } from "./harness/home.ts";
import { call } from "./harness/model.ts";
import { Terminal } from "./harness/terminal.ts";
import {
	accept,
	answerByScript,
	BINARY,
	environment,
	STORE,
	sdkClient,
	TOOL,
	values,
	waitingIn,
} from "./mcp/clients.ts";
import { startTmux } from "./mcp/tmux.ts";

const FORM = { questions: [STORE] };
const WHY = { questions: [{ question: "Why?" }] };

async function inTmux(t, { env, responses } = {}) {
	const tmux = await startTmux(t);
	return { ...tmux, ...(await sdkClient(t, { responses, env: { ...tmux.variables, ...env } })) };
}

/** Waits for a form, and for the moment in which it ignores keys to pass. */
async function form(terminal, text) {
	await terminal.waitFor(text);
	await sleep(400);
}

async function typeHalf(terminal) {
	await form(terminal, "Why?");
	await terminal.type("half");
	await terminal.waitFor("half");
}

test("the real Pi gets the answers from a popup", async (t) => {
	const servers = { mcpServers: { askform: { command: BINARY, args: ["mcp"], exposure: "direct" } } };
	const home = await createHome({
		extensions: [],
		files: { ".pi/agent/mcp.json": servers },
		replies: [call(`mcp__askform__${TOOL}`, { questions: [{ ...STORE, options: [{ label: "A" }, { label: "B" }] }] })],
	});
	const { terminal } = await startTmux(t, [home.program, ...home.args, "ask me"], { env: home.env, cwd: home.path });
	t.after(() => home.remove());
	await form(terminal, "Chat about this");
	await terminal.keys("Down", "n", "cheaper", "Enter", "Enter", "Enter");
	await terminal.waitFor("DONE");
	assert.match(home.model.requests.at(-1).messages.at(-1).content, /Answer: "B".*cheaper/s);
});

test("the popup is preferred to elicitation, speaks the agent's language and runs nothing", async (t) => {
	const { terminal, ask, requests, folder } = await inTmux(t, { responses: [], env: { LANG: "de_DE.UTF-8" } });
	const trap = join(folder, "ran");
	const hostile = `'; touch ${trap}; $(touch ${trap}) #(touch ${trap})`;
	const result = ask({ title: hostile, questions: [{ question: hostile, options: [hostile, "Plain"] }] });
	await form(terminal, "abbrechen");
	await terminal.keys("Enter", "Enter");
	assert.deepEqual(values((await result).answers[0]), [hostile]);
	assert.deepEqual([existsSync(trap), requests.length], [false, 0]);
});

test("two calls at once are shown in turn, and Ctrl+Z cannot freeze one", async (t) => {
	const { terminal, ask } = await inTmux(t);
	const first = ask(FORM);
	await form(terminal, "Which store?");
	const second = ask(WHY);
	await terminal.keys("\x1a");
	await form(terminal, "Which store?");
	await terminal.keys("Enter", "Enter");
	await typeHalf(terminal);
	await terminal.keys("CtrlC");
	assert.deepEqual([(await first).status, (await second).status], ["submitted", "cancelled"]);
});

test("a cancelled call closes the popup, and asking again brings the text back", async (t) => {
	const { terminal, ask } = await inTmux(t);
	const controller = new AbortController();
	const cancelled = assert.rejects(ask(WHY, { signal: controller.signal }));
	await typeHalf(terminal);
	controller.abort();
	await cancelled;
	await terminal.waitForGone("Why?");
	const result = ask({ questions: [{ required: true, question: "Why?" }] });
	await form(terminal, "half");
	await terminal.keys("Enter", "Enter");
	assert.deepEqual([(await result).status, (await result).answers[0].text], ["submitted", "half"]);
});

test("a popup that tmux closes is an interruption, with the text kept", async (t) => {
	const { terminal, ask, run } = await inTmux(t);
	const result = ask(WHY);
	await typeHalf(terminal);
	run("detach-client", "-s", "test");
	assert.deepEqual([(await result).status, (await result).answers[0].text], ["aborted", "half"]);
});

test("the popup does not outlive the server", async (t) => {
	const { terminal, ask, transport } = await inTmux(t);
	const lost = assert.rejects(ask(WHY));
	await terminal.waitFor("Why?");
	process.kill(transport.pid, "SIGKILL");
	await terminal.waitForGone("Why?");
	await lost;
});

test("text survives the end of the client, and a folder that cannot be written is only a warning", async (t) => {
	const env = environment(t);
	const { terminal, ask, client, variables } = await inTmux(t, { env });
	const lost = assert.rejects(ask(WHY));
	await typeHalf(terminal);
	await client.close();
	await lost;
	await terminal.waitForGone("half");
	const result = (await sdkClient(t, { env: { ...env, ...variables } })).ask(WHY);
	await form(terminal, "❯ half");
	await terminal.keys("Enter", "Enter");
	await result;

	const unsaved = (await sdkClient(t, { env: { ...variables, ASKFORM_HOME: "/dev/null/state" } })).ask(FORM);
	await form(terminal, "Draft not saved");
	await terminal.keys("Enter", "Enter");
	assert.equal((await unsaved).status, "submitted");
});

test("with nobody attached to tmux, elicitation takes over", async (t) => {
	const { terminal, ask, run } = await inTmux(t, { responses: [accept({ store: "Redis" })] });
	run("detach-client", "-s", "test");
	await terminal.until(() => terminal.exited, "the detach");
	assert.deepEqual(values((await ask(FORM)).answers[0]), ["Redis"]);
});

test("a popup waits for its agent's window and for a pause in typing, and names who asks", async (t) => {
	const { terminal, ask, run } = await inTmux(t);
	run("new-window", "cat");
	const result = ask({ questions: [{ question: "Drop the table?", options: ["Yes", "No"] }] });
	await terminal.waitFor("A question is waiting");
	await terminal.keys(..."git status", "Enter", ..."ls", "Enter");
	await terminal.waitFor(/0:sleep\S*!/);
	run("select-window", "-t", "0");
	for (let key = 0; key < 15; key++) await sleep(150).then(() => terminal.write("x"));
	assert.ok(!terminal.shows("Drop the table?"));
	await form(terminal, /test · .*\n.*Drop the table/);
	await terminal.keys("CtrlC");
	assert.deepEqual([(await result).status, (await result).answers[0].state], ["cancelled", "unanswered"]);
});

test("tmux in control mode shows no popups, so elicitation takes over", async (t) => {
	const { terminal, ask, run, variables } = await inTmux(t, { responses: [accept({ store: "Redis" })] });
	run("detach-client", "-s", "test");
	await terminal.until(() => terminal.exited, "the detach");
	const control = spawn("tmux", ["-S", variables.TMUX.split(",")[0], "-C", "attach"]);
	t.after(() => control.kill());
	await once(control.stdout, "data");
	assert.deepEqual(values((await ask(FORM)).answers[0]), ["Redis"]);
});

test("a popup that is answered elsewhere keeps the rest of the user's sentence", async (t) => {
	const env = environment(t);
	const { terminal, ask } = await inTmux(t, { env });
	const result = ask(WHY);
	await typeHalf(terminal);
	answerByScript(env, waitingIn(env)[0].id, { q1: "theirs" });
	await terminal.keys(..." and the rest of it");
	await terminal.waitForGone("Why?");
	assert.equal((await result).answers[0].text, "theirs");
	const inbox = new Terminal(BINARY, ["inbox"], { env: { ...env, TERM: "xterm-256color" }, cwd: env.HOME });
	t.after(() => inbox.kill());
	await form(inbox, "Why?");
	await inbox.keys("Enter");
	await inbox.waitFor("half and the rest of it");
});

test("zellij's floating pane takes no keys until it is invited, and hands on what was typed", async (t) => {
	const env = { ...environment(t), TERM: "xterm-256color", SHELL: "/bin/sh" };
	env.ZELLIJ_SOCKET_DIR = join(env.HOME, "sockets");
	writeFileSync(join(env.HOME, "zellij.kdl"), "show_startup_tips false\nshow_release_notes false\n");
	writeFileSync(join(env.HOME, "form.json"), JSON.stringify(FORM));
	const terminal = new Terminal("zellij", ["--config", "zellij.kdl", "--session", "test"], { env, cwd: env.HOME });
	try {
		await form(terminal, "Pane #1");
		terminal.write(`${BINARY} ask form.json --output text\r`);
		await form(terminal, "alt+a opens it");
		await terminal.keys("Enter", ..."and push it", "Enter", "Enter");
		assert.ok(!terminal.shows("Which store?"));
		await terminal.keys("AltA");
		await form(terminal, "Chat about this");
		await terminal.keys("Down", "Enter", "Enter");
		await terminal.waitFor(/Answer: "Redis"/);
		assert.ok(terminal.shows("and push it") && !terminal.shows("> and push it"));
	} finally {
		spawnSync("zellij", ["kill-session", "test"], { env });
		await terminal.kill();
	}
});
