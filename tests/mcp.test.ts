/** `askform mcp` outside tmux: the tool, and elicitation under each protocol version. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { fixture } from "./harness/home.ts";
import { until } from "./harness/terminal.ts";
import {
	accept,
	afterLooking,
	bareClient,
	environment,
	fieldsOf,
	responseTo,
	STORE,
	sdkClient,
	TOOL,
	values,
} from "./mcp/clients.ts";

const FORM = { questions: [STORE] };
const WORKERS = { id: "workers", type: "checkbox", question: "Which workers?", options: ["Mail", "Billing", "Search"] };
const FOLLOW_UP = { id: "why", question: "Why Redis?", when: { id: "store", is: ["Redis"] } };
const CLIENT = { name: "test", version: "1" };

test("the tools are offered, with an output schema that needs no references", async (t) => {
	const { tools, client } = await sdkClient(t);
	assert.deepEqual(
		tools.map((tool) => tool.name),
		[TOOL, "wait_for_answers"],
	);
	assert.deepEqual(tools[0].outputSchema.required, ["status", "cancelled", "answers"]);
	assert.doesNotMatch(JSON.stringify(tools), /\$ref/);
	assert.doesNotMatch(JSON.stringify(tools[0].outputSchema), /"format":"/);
	await assert.rejects(client.callTool({ name: "other" }), /The only tool/);
});

test("with no way to ask, the model is told that the user saw nothing", async (t) => {
	for (const options of [{}, { responses: [], modes: { url: {} } }]) {
		const result = await (await sdkClient(t, options)).ask(FORM);
		assert.deepEqual([result.isError, result.error.code], [true, "no_ui"]);
		assert.match(result.text, /saw nothing.*Ask in your reply/);
	}
});

test("bad and oversized arguments are errors that the model can read", async (t) => {
	const { ask, requests } = await sdkClient(t, { responses: [] });
	assert.match((await ask({ questions: [{ options: ["a"] }] })).text, /questions\[0\]/);
	assert.equal((await ask({ ...FORM, context: "x".repeat(5_000_000) })).error.code, "too_large");
	assert.equal(requests.length, 0);
});

test("a whole form is one elicitation, with Other, notes and additional text", async (t) => {
	const content = {
		store: "pg",
		"store:note": "for now",
		workers: ["Mail", "Billing"],
		"workers:other": "Video",
		window: "Sunday",
		":additional": "Thanks",
	};
	const { ask, requests } = await sdkClient(t, { responses: [accept(content)] });
	const { status, answers, additionalText, text, isError } = await ask(fixture("plan.json"));
	assert.deepEqual([status, isError, additionalText], ["submitted", false, "Thanks"]);
	assert.deepEqual(answers.map(values), [["pg"], ["Mail", "Billing"], []]);
	assert.deepEqual([answers[0].note, answers[1].text, answers[2].text], ["for now", "Video", "Sunday"]);
	assert.match(text, /Answer: "Postgres"/);
	assert.match(requests[0].message, /lost on deploy.*SKIP LOCKED/s);
	assert.deepEqual(Object.keys(fieldsOf(requests[0])).slice(0, 4), ["store", "store:other", "store:note", "workers"]);
});

test("a default that is left alone is no decision, even where the client fills defaults in", async (t) => {
	const questions = [
		{ ...STORE, default: ["Redis"] },
		{ ...WORKERS, default: ["Mail"] },
		{ id: "name", question: "Name?", default: ["jobs"] },
	];
	const responses = [accept({ workers: [], name: "" }), accept({ store: "Redis", "workers:other": "Video" })];
	const { ask } = await sdkClient(t, { responses, modes: { form: { applyDefaults: true } } });
	const states = (result) => result.answers.map((answer) => answer.state);
	assert.deepEqual(states(await ask({ questions })), ["default", "default", "default"]);
	const changed = await ask({ questions });
	assert.deepEqual(states(changed), ["answered", "answered", "default"]);
	assert.deepEqual(values(changed.answers[1]), []);
});

test("a ranking is given by places, and none of the options by its own field", async (t) => {
	const questions = [
		{ id: "order", type: "rank", question: "Order?", options: ["A", "B", "C", "D"] },
		{ ...WORKERS, min: 0 },
	];
	const { ask } = await sdkClient(t, { responses: [accept({ "order:4": 1, "order:1": 3, "workers:none": true })] });
	const { answers } = await ask({ questions });
	assert.deepEqual(answers.map(values), [["D", "B", "A", "C"], []]);
	assert.equal(answers[1].state, "answered");
});

test("follow-ups and invalid answers take another round, which keeps what was typed", async (t) => {
	const responses = [
		accept({ store: "Redis", workers: ["Mail", "Billing"], "workers:note": "careful" }),
		accept({ why: "Speed", workers: ["Billing"] }),
	];
	const { ask, requests } = await sdkClient(t, { responses });
	const { answers } = await ask({ questions: [STORE, FOLLOW_UP, { ...WORKERS, max: 1 }] });
	const [first, second] = requests.map(fieldsOf);
	assert.ok(!first.why && second.why && !second.store);
	assert.match(requests[1].message, /at most 1/);
	assert.deepEqual([answers[1].text, values(answers[2]), answers[2].note], ["Speed", ["Billing"], "careful"]);
});

test("declining, dismissing and asking to chat are not answers", async (t) => {
	const responses = [afterLooking("decline"), afterLooking("cancel"), accept({ ":chat": "store" })];
	const { ask } = await sdkClient(t, { responses });
	const [declined, dismissed, chat] = [await ask(FORM), await ask(FORM), await ask(FORM)];
	assert.deepEqual([declined.status, dismissed.status, chat.status], ["cancelled", "cancelled", "chat"]);
	assert.match(declined.text, /declined/);
	assert.match(dismissed.text, /cancelled/);
	for (const result of [declined, dismissed, chat]) assert.equal(result.message, result.text);
	assert.equal(chat.chatAbout, "store");
});

test("a client that declines before anybody could have looked has shown nothing", async (t) => {
	const { ask } = await sdkClient(t, { responses: [{ action: "decline" }, { action: "cancel" }] });
	for (const result of [await ask(FORM), await ask(FORM)]) assert.equal(result.error.code, "no_ui");
});

test("what an earlier round was given is there after the server has been killed", async (t) => {
	const env = environment(t);
	const form = { questions: [STORE, FOLLOW_UP] };
	const kill = () => new Promise(() => process.kill(first.transport.pid, "SIGKILL"));
	const first = await sdkClient(t, { env, responses: [accept({ store: "Redis", "store:note": "precious" }), kill] });
	await assert.rejects(first.ask(form));
	const { ask, requests } = await sdkClient(t, { env, responses: [accept({ why: "Speed" })] });
	assert.equal((await ask(form)).answers[0].note, "precious");
	assert.match(JSON.stringify(requests[0]), /Your answer: Redis.*Now: precious/);
});

test("a client that accepts with nobody there, or fails, gives an error", async (t) => {
	const broken = () => Promise.reject(new Error("no dialog"));
	const { ask } = await sdkClient(t, { responses: [accept({}), accept({ store: "Oracle" }), accept({}), broken] });
	assert.equal((await ask(FORM)).error.code, "invalid_answers");
	assert.match((await ask(FORM)).text, /could not show the form.*no dialog/);
});

test("progress keeps coming while the user thinks", async (t) => {
	const progress = [];
	const slowly = () => until(() => progress.length >= 2 && accept({ store: "Redis" }), "progress");
	const { ask } = await sdkClient(t, { responses: [slowly] });
	const result = await ask(FORM, { onprogress: (update) => progress.push(update.progress) });
	assert.deepEqual([result.status, progress.slice(0, 2)], ["submitted", [1, 2]]);
});

test("cancelling the call withdraws the elicitation, and the server goes on", async (t) => {
	const call = new AbortController();
	const { promise: withdrawn, resolve } = Promise.withResolvers();
	const interrupted = async ({ signal }) => {
		call.abort();
		await once(signal, "abort");
		resolve();
		return accept({ store: "Postgres" });
	};
	// The SDK ignores a cancellation of request 0, so that id is used up first.
	const responses = [{ action: "cancel" }, interrupted, accept({ store: "Redis" })];
	const { ask } = await sdkClient(t, { responses });
	await ask(FORM);
	await assert.rejects(ask(FORM, { signal: call.signal }));
	await withdrawn;
	assert.deepEqual(values((await ask(FORM)).answers[0]), ["Redis"]);
});

test("Codex, which sorts fields, has no lists and takes Enter as the first choice, gets a form that works", async (t) => {
	const firstChoices = () => {
		const choices = Object.entries(fieldsOf(requests[0])).filter(([, field]) => field.enum);
		return accept({ ...Object.fromEntries(choices.map(([name, field]) => [name, field.enum[0]])), "workers:2": "yes" });
	};
	const { ask, requests } = await sdkClient(t, { name: "codex-mcp-client", responses: [firstChoices] });
	const { status, answers } = await ask({ questions: [WORKERS, STORE] });
	assert.deepEqual([status, ...answers.map(values)], ["submitted", ["Billing"], ["Postgres"]]);
	const names = Object.keys(requests[0].requestedSchema.properties);
	assert.deepEqual(names, names.toSorted());
	assert.doesNotMatch(JSON.stringify(requests), /"array"/);
});

test("2025-06-18 gets only the field types that it knows", async (t) => {
	const { request, send, next } = bareClient(t);
	await request("initialize", { protocolVersion: "2025-06-18", capabilities: { elicitation: {} }, clientInfo: CLIENT });
	send({ method: "notifications/initialized" });
	const call = request("tools/call", { name: TOOL, arguments: { questions: [STORE, WORKERS] } });
	const { id, params } = await next((message) => message.method === "elicitation/create");
	assert.deepEqual(fieldsOf(params).store.enumNames, ["Postgres", "Redis"]);
	assert.doesNotMatch(JSON.stringify(params), /"array"|oneOf/);
	send({ id, result: responseTo(params, accept({ store: "Redis", "workers:1": false, "workers:3": true })) });
	assert.deepEqual((await call).structuredContent.answers.map(values), [["Redis"], ["Search"]]);
});

test("2026-07-28 returns its questions, and a fresh server can go on from the state", async (t) => {
	const _meta = {
		"io.modelcontextprotocol/protocolVersion": "2026-07-28",
		"io.modelcontextprotocol/clientInfo": CLIENT,
		"io.modelcontextprotocol/clientCapabilities": { elicitation: { form: {} } },
	};
	const call = (more) =>
		bareClient(t).request("tools/call", { _meta, name: TOOL, arguments: { questions: [STORE, FOLLOW_UP] }, ...more });
	const answer = ({ requestState, inputRequests }, response) =>
		call({ requestState, inputResponses: { form: responseTo(inputRequests.form.params, response) } });
	assert.ok((await bareClient(t).request("server/discover", { _meta })).supportedVersions.includes("2026-07-28"));

	const first = await call();
	assert.deepEqual([first.resultType, first.inputRequests.form.method], ["input_required", "elicitation/create"]);
	const second = await answer(first, accept({ store: "Redis" }));
	const { status, answers } = (await answer(second, accept({ why: "Speed" }))).structuredContent;
	assert.deepEqual([status, values(answers[0]), answers[1].text], ["submitted", ["Redis"], "Speed"]);
	assert.equal((await answer(second, { action: "decline" })).structuredContent.status, "cancelled");
	assert.equal((await answer({ ...first, requestState: "garbled" }, accept({}))).isError, true);
});

test("resources and prompts are empty lists", async (t) => {
	const { client } = await sdkClient(t);
	assert.deepEqual([(await client.listResources()).resources, (await client.listPrompts()).prompts], [[], []]);
});
