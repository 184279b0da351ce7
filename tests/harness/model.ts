/** An OpenAI-compatible endpoint on loopback that plays its replies in order, and then says DONE. */
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export const call = (name, args) => ({ calls: [[name, args]] });
export const say = (text) => ({ text });
export const fail = (status) => ({ status });

/**
 * A reply may also have `after` (a promise to wait for before answering), `finish` (the finish reason), and
 * `pieces` (how many chunks the arguments arrive in).
 */
export async function scriptedModel(script) {
	const model = { replies: [...script], requests: [], dropped: 0 };
	const server = createServer(async (request, response) => {
		// Pi may be killed halfway through a request.
		const body = await json(request).catch(() => undefined);
		if (!body) return;
		model.requests.push(body);
		const reply = model.replies.shift() ?? say("DONE");
		response.on("close", () => {
			if (!response.writableEnded) model.dropped++;
		});
		await reply.after;
		if (reply.status) {
			response.writeHead(reply.status, { "content-type": "application/json" });
			return response.end(JSON.stringify({ error: { message: "scripted failure" } }));
		}
		response.writeHead(200, { "content-type": "text/event-stream" });
		const send = (choice) =>
			response.write(`data: ${JSON.stringify({ id: "r", choices: [{ index: 0, ...choice }] })}\n\n`);
		send({ delta: { role: "assistant", content: reply.text } });
		for (const [index, [name, args]] of (reply.calls ?? []).entries()) {
			const text = typeof args === "string" ? args : JSON.stringify(args);
			const size = Math.ceil(text.length / (reply.pieces ?? 1));
			const id = `call_${model.requests.length}_${index}`;
			for (let start = 0; start < text.length; start += size) {
				const head = start === 0 ? { id, type: "function" } : {};
				const piece = { ...(start === 0 && { name }), arguments: text.slice(start, start + size) };
				send({ delta: { tool_calls: [{ index, ...head, function: piece }] } });
				if (reply.pieces) await sleep(20);
			}
		}
		send({ delta: {}, finish_reason: reply.finish ?? (reply.calls ? "tool_calls" : "stop") });
		response.end("data: [DONE]\n\n");
	});
	await once(server.listen(0, "127.0.0.1"), "listening");
	model.url = `http://127.0.0.1:${server.address().port}/v1`;
	model.close = () => {
		server.closeAllConnections();
		server.close();
	};
	return model;
}
