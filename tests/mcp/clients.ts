/** Clients of `askform mcp`: the official SDK's, and a bare one for the protocol versions that the SDK does not choose. */
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema, ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { ROOT } from "../harness/home.ts";
import { until } from "../harness/terminal.ts";

export const BINARY = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug", "askform");
export const TOOL = "ask_rich_questions";
export const STORE = { id: "store", header: "Store", question: "Which store?", options: ["Postgres", "Redis"] };

/** A response that takes as long as a person does. */
export const afterLooking = (action) => () => sleep(400).then(() => ({ action }));
export const accept = (content) => ({ action: "accept", content });
/** A field's name, without the number that keeps it in its place. */
const unnumbered = (name) => name.replace(/^\d+\./, "");
export const fieldsOf = ({ requestedSchema }) =>
	Object.fromEntries(Object.entries(requestedSchema.properties).map(([name, field]) => [unnumbered(name), field]));

/** A response whose content is by unnumbered names, as the answer to these parameters. */
export function responseTo({ requestedSchema }, response) {
	if (!response.content) return response;
	const filled = Object.keys(requestedSchema.properties).filter((name) => unnumbered(name) in response.content);
	return accept(Object.fromEntries(filled.map((name) => [name, response.content[unnumbered(name)]])));
}

export const values = (answer) => answer.selected.map((choice) => choice.value);

const homes = [];
process.on("exit", () => {
	for (const home of homes) rmSync(home, { recursive: true, force: true, maxRetries: 5 });
});

export function environment(t) {
	const home = mkdtempSync(join(tmpdir(), "askform-mcp-"));
	// A test's processes are stopped by its later hooks, and write until then.
	t.after(() => homes.push(home));
	return { HOME: home, PATH: process.env.PATH };
}

export const waitingIn = (env) => JSON.parse(execFileSync(BINARY, ["inbox", "--json"], { env }));
export const answerByScript = (env, id, answers) =>
	execFileSync(BINARY, ["answer", id, "--answers", "-"], { env, input: JSON.stringify(answers) });

/** With `responses`, the client offers elicitation and gives them in order. A response may be a function. */
export async function sdkClient(
	t,
	{ responses, env, modes = { form: {} }, name = "test", args = [], cwd, roots } = {},
) {
	const capabilities = { ...(responses && { elicitation: modes }), ...(roots && { roots: {} }) };
	const client = new Client({ name, version: "1" }, { capabilities });
	if (roots) client.setRequestHandler(ListRootsRequestSchema, () => ({ roots }));
	const requests = [];
	if (responses) {
		client.setRequestHandler(ElicitRequestSchema, async (request, extra) => {
			const response = responses[requests.push(request.params) - 1];
			return responseTo(request.params, typeof response === "function" ? await response(extra) : response);
		});
	}
	const transport = new StdioClientTransport({
		command: BINARY,
		args: ["mcp", ...args],
		env: { ...environment(t), ...env },
		cwd,
		stderr: "ignore",
	});
	await client.connect(transport);
	t.after(() => client.close());
	// From here on, the SDK checks every result against the output schema.
	const { tools } = await client.listTools();
	async function ask(form, options, tool = TOOL) {
		const result = await client.callTool({ name: tool, arguments: form }, undefined, options);
		return { ...result.structuredContent, text: result.content[0].text, isError: result.isError };
	}
	return { client, transport, tools, requests, ask };
}

/** Every line of stdout has to parse, so this also checks that it carries nothing but the protocol. */
export function bareClient(t) {
	const server = spawn(BINARY, ["mcp"], { env: environment(t), stdio: ["pipe", "pipe", "inherit"] });
	t.after(() => server.kill());
	const received = [];
	createInterface(server.stdout).on("line", (line) => received.push(JSON.parse(line)));
	const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
	const next = (matches) =>
		until(
			() => received.find(matches),
			() => `a message after ${JSON.stringify(received)}`,
		);
	let lastId = 0;
	async function request(method, params) {
		const id = `request-${++lastId}`;
		send({ id, method, params });
		return (await next((message) => message.id === id)).result;
	}
	return { send, next, request, server };
}
