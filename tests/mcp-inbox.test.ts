/** `askform mcp` beside an open inbox, and with clients that cut calls or results short. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Terminal, until } from "./harness/terminal.ts";
import {
	answerByScript,
	BINARY,
	bareClient,
	environment,
	STORE,
	sdkClient,
	TOOL,
	values,
	waitingIn,
} from "./mcp/clients.ts";

const FORM = { questions: [STORE] };

const deliveryOf = (env, id) => JSON.parse(execFileSync(BINARY, ["show", id], { env })).delivery;

async function openInbox(t) {
	const env = { ...environment(t), TERM: "xterm-256color" };
	const inbox = new Terminal(BINARY, ["inbox"], { env, cwd: env.HOME });
	t.after(() => inbox.kill());
	await inbox.waitFor("Nothing is waiting");
	return { env, inbox };
}

test("identical forms from two servers stay two, and each answer goes to its own", async (t) => {
	const { env, inbox } = await openInbox(t);
	const results = [];
	for (const name of ["claude-code", "codex-mcp-client"]) {
		results.push((await sdkClient(t, { env, name })).ask(FORM));
		await inbox.waitFor(`${results.length} waiting`);
	}
	for (const [agent, keys] of [
		["Claude Code", []],
		["Codex", ["Down"]],
	]) {
		await inbox.waitFor(`❯ ${agent}`);
		await inbox.keys("Enter");
		await inbox.waitFor(`─ ${agent} · `).then(() => sleep(400));
		await inbox.keys(...keys, "Enter", "Enter");
	}
	assert.deepEqual(
		(await Promise.all(results)).map(({ answers }) => values(answers[0])),
		[["Postgres"], ["Redis"]],
	);
});

test("a call returns pending before its client's limit, and wait_for_answers goes on, even in a new server", async (t) => {
	const { env } = await openInbox(t);
	const options = { env: { ...env, CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: "600" }, name: "claude-code" };
	const { ask, client } = await sdkClient(t, options);
	const { status, id, text } = await ask(FORM);
	assert.ok(status === "pending" && text.includes("wait_for_answers"));
	assert.deepEqual(
		[(await ask({ id }, {}, "wait_for_answers")).id, (await ask(FORM)).id, waitingIn(env).length],
		[id, id, 1],
	);
	await client.close();
	answerByScript(env, id, { store: "Redis" });
	const next = await sdkClient(t, options);
	assert.deepEqual(values((await next.ask({ id }, {}, "wait_for_answers")).answers[0]), ["Redis"]);
	await until(() => deliveryOf(env, id) === "collected", "the ledger");
	assert.match((await next.ask({ id }, {}, "wait_for_answers")).text, /handed over before.*"Redis"/s);
	assert.equal((await next.ask({ id: "nothing" }, {}, "wait_for_answers")).error.code, "unknown_id");
});

test("a client that cuts results still gets what was chosen and written", async (t) => {
	const { env, inbox } = await openInbox(t);
	const options = Array.from({ length: 520 }, (_, n) => `A rather long label for option ${n}`);
	for (const [name, fits] of [
		["codex-mcp-client", true],
		["test", false],
	]) {
		const result = (await sdkClient(t, { env, name })).ask({ questions: [{ id: "q", question: "Which?", options }] });
		await inbox.until(() => waitingIn(env).length === 1, "the form");
		answerByScript(env, waitingIn(env)[0].id, { q: "my own" });
		const { text: _, ...details } = await result;
		assert.deepEqual([JSON.stringify(details).length < 10_000, details.answers[0].text], [fits, "my own"]);
	}
});

test("a call that is hard to parse still gets a reply", async (t) => {
	const { request, next, server } = bareClient(t);
	await request("initialize", {
		protocolVersion: "2025-11-25",
		capabilities: {},
		clientInfo: { name: "t", version: "1" },
	});
	for (const [id, questions] of ['["a\\ud83d?"]', "[".repeat(130) + "]".repeat(130)].entries()) {
		const params = `{"name":"${TOOL}","arguments":{"questions":${questions}}}`;
		server.stdin.write(`{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":${params}}\n`);
		assert.equal((await next((message) => message.id === id)).result.structuredContent.status, "error");
	}
});

test("a conversation that asks again gets the answer that a killed server owed it, once", async (t) => {
	const { env } = await openInbox(t);
	const call = (client) => client.callTool({ name: TOOL, arguments: FORM, _meta: { threadId: "one" } });
	const options = { env, args: ["--pending-after", "1"] };
	const first = await sdkClient(t, options);
	const { id } = (await call(first.client)).structuredContent;
	process.kill(first.transport.pid, "SIGKILL");
	await until(() => waitingIn(env)[0].askerGone, "the server to end");
	answerByScript(env, id, { store: "Redis" });
	assert.equal(deliveryOf(env, id), "owed");
	const { client } = await sdkClient(t, options);
	assert.deepEqual(values((await call(client)).structuredContent.answers[0]), ["Redis"]);
	assert.equal((await call(client)).structuredContent.status, "pending");
});

test("`askform wait` leaves a model's answer for the model", async (t) => {
	const { env } = await openInbox(t);
	const { ask } = await sdkClient(t, { env });
	const { id } = await ask({ ...FORM, wait: false });
	answerByScript(env, id, { store: "Redis" });
	assert.match(execFileSync(BINARY, ["wait", id], { env, encoding: "utf8" }), /Redis/);
	assert.equal(deliveryOf(env, id), "owed");
	assert.doesNotMatch((await ask({ id }, {}, "wait_for_answers")).text, /handed over before/);
});
