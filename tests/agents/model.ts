/** One scripted model on loopback, in the dialects of the agents. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const DONE = "All done here.";
const named = (events) =>
	events.map(([type, rest]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`).join("");
const unnamed = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");

function anthropic({ text, call }, id) {
	const usage = { input_tokens: 1, output_tokens: 1 };
	const blocks = [
		text && [
			{ type: "text", text: "" },
			{ type: "text_delta", text },
		],
		call && [
			{ type: "tool_use", id: `toolu_${id}`, name: call.name, input: {} },
			{ type: "input_json_delta", partial_json: JSON.stringify(call.args) },
		],
	].filter(Boolean);
	return named([
		["message_start", { message: { id: `m${id}`, role: "assistant", model: "m", content: [], usage } }],
		...blocks.flatMap(([content_block, delta], index) => [
			["content_block_start", { index, content_block }],
			["content_block_delta", { index, delta }],
			["content_block_stop", { index }],
		]),
		["message_delta", { delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage }],
		["message_stop", {}],
	]);
}

function responses({ text, call }, id) {
	const items = [
		text && { type: "message", role: "assistant", content: [{ type: "output_text", text }] },
		call && {
			type: "function_call",
			call_id: `c${id}`,
			name: call.name,
			namespace: call.namespace,
			arguments: JSON.stringify(call.args),
		},
	].filter(Boolean);
	const response = { id: `r${id}` };
	return named([
		["response.created", { response }],
		...items.map((item) => ["response.output_item.done", { item }]),
		["response.completed", { response }],
	]);
}

function completions({ text, call }, id) {
	const calls = call && [
		{ index: 0, id: `c${id}`, type: "function", function: { name: call.name, arguments: JSON.stringify(call.args) } },
	];
	const choices = [
		{ delta: { role: "assistant", content: text, tool_calls: calls } },
		{ delta: {}, finish_reason: call ? "tool_calls" : "stop" },
	];
	return `${unnamed(choices.map((choice) => ({ id: `r${id}`, choices: [{ index: 0, ...choice }] })))}data: [DONE]\n\n`;
}

function gemini({ text, call }) {
	const parts = [text && { text }, call && { functionCall: { name: call.name, args: call.args } }].filter(Boolean);
	return unnamed([{ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] }]);
}

const ROUTE = { complexity_reasoning: "", complexity_score: 90, reasoning: "", model_choice: "pro" };
const ROUTING = {
	candidates: [{ content: { role: "model", parts: [{ text: JSON.stringify(ROUTE) }] }, finishReason: "STOP" }],
};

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

/** Codex lists its default model's tools among the input. */
const offeredIn = ({ tools, input }) => toolsIn(tools ?? input?.flatMap?.((item) => item.tools ?? []));

/**
 * Each step is the end of a tool's name, its arguments, which may be a function of the request, and what is said before
 * the call. It is taken by the first request that offers that tool. A step that is only a text is taken by the first that
 * offers any. Every other request is told that all is done.
 */
export async function scriptedModel(t, steps) {
	const requests = [];
	const server = createServer(async (request, response) => {
		const body = await text(request).catch(() => "");
		const dialect = Object.entries(DIALECTS).find(([path]) => request.url.split("?")[0].endsWith(path))?.[1];
		// Gemini CLI's default is to ask a small model which one is to answer.
		if (request.url.includes(":generateContent")) return response.end(JSON.stringify(ROUTING));
		if (!dialect || !body) return response.writeHead(404).end("{}");
		const [ending, args, said] = typeof steps[0] === "string" ? ["", null, steps[0]] : (steps[0] ?? []);
		const tool = steps.length > 0 && offeredIn(JSON.parse(body)).find(({ name }) => name.endsWith(ending));
		if (tool) steps.shift();
		const call = tool && args ? { ...tool, args: typeof args === "function" ? await args(body) : args } : undefined;
		const turn = { text: tool ? said : DONE, call };
		response.writeHead(200, { "content-type": "text/event-stream" }).end(dialect(turn, requests.push(body)));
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
