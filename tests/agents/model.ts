/** One scripted model on loopback, in the dialects of the four agents. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const DONE = "All done here.";
const named = (events) =>
	events.map(([type, rest]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`).join("");
const unnamed = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");

function anthropic(call, id) {
	const usage = { input_tokens: 1, output_tokens: 1 };
	const block = call ? { type: "tool_use", id: `toolu_${id}`, name: call.name, input: {} } : { type: "text", text: "" };
	const delta = call
		? { type: "input_json_delta", partial_json: JSON.stringify(call.args) }
		: { type: "text_delta", text: DONE };
	return named([
		["message_start", { message: { id: `m${id}`, role: "assistant", model: "m", content: [], usage } }],
		["content_block_start", { index: 0, content_block: block }],
		["content_block_delta", { index: 0, delta }],
		["content_block_stop", { index: 0 }],
		["message_delta", { delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage }],
		["message_stop", {}],
	]);
}

function responses(call, id) {
	const item = call
		? {
				type: "function_call",
				call_id: `c${id}`,
				name: call.name,
				namespace: call.namespace,
				arguments: JSON.stringify(call.args),
			}
		: { type: "message", role: "assistant", content: [{ type: "output_text", text: DONE }] };
	const response = { id: `r${id}` };
	return named([
		["response.created", { response }],
		["response.output_item.done", { item }],
		["response.completed", { response }],
	]);
}

function completions(call, id) {
	const calls = call && [
		{ index: 0, id: `c${id}`, type: "function", function: { name: call.name, arguments: JSON.stringify(call.args) } },
	];
	const delta = { role: "assistant", ...(call ? { tool_calls: calls } : { content: DONE }) };
	const choices = [{ delta }, { delta: {}, finish_reason: call ? "tool_calls" : "stop" }];
	return `${unnamed(choices.map((choice) => ({ id: `r${id}`, choices: [{ index: 0, ...choice }] })))}data: [DONE]\n\n`;
}

function gemini(call) {
	const part = call ? { functionCall: { name: call.name, args: call.args } } : { text: DONE };
	return unnamed([{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }]);
}

const DIALECTS = {
	"/messages": anthropic,
	"/responses": responses,
	"/chat/completions": completions,
	":streamGenerateContent": gemini,
};

function toolsIn(tools = [], namespace = undefined) {
	return tools.flatMap((tool) => {
		const inner = tool.functionDeclarations ?? tool.tools;
		return inner ? toolsIn(inner, tool.name) : [{ name: tool.function?.name ?? tool.name ?? "", namespace }];
	});
}

/**
 * Each step is the end of a tool's name and its arguments, which may be a function of the request. It is
 * taken by the first request that offers that tool. Every other request is told that all is done.
 */
export async function scriptedModel(t, steps) {
	const requests = [];
	const server = createServer(async (request, response) => {
		const body = await text(request).catch(() => "");
		const dialect = Object.entries(DIALECTS).find(([path]) => request.url.split("?")[0].endsWith(path))?.[1];
		if (!dialect || !body) return response.writeHead(404).end("{}");
		const [ending, args] = steps[0] ?? [];
		const tool = ending && toolsIn(JSON.parse(body).tools).find(({ name }) => name.endsWith(ending));
		if (tool) steps.shift();
		const call = tool && { ...tool, args: typeof args === "function" ? args(body) : args };
		response.writeHead(200, { "content-type": "text/event-stream" }).end(dialect(call, requests.push(body)));
	});
	await once(server.listen(0, "127.0.0.1"), "listening");
	t.after(() => server.close().closeAllConnections());
	function read(words) {
		// Words that an agent says by itself would be found before the answer has come.
		assert.ok(!requests[0]?.includes(words), `the agent's own prompt holds "${words}"`);
		return requests.findLast((body) => body.includes(words));
	}
	return { url: `http://127.0.0.1:${server.address().port}`, requests, read, steps };
}
