/** Logs what the extension before it added to Pi's start, and measures memory over many forms. */
import { setTimeout as sleep } from "node:timers/promises";
import { log } from "./probe.ts";

export default function (pi) {
	const { probe } = globalThis;
	const loadMs = performance.now() - probe.loadAt;
	const engineMb = () => Math.max(0, ...probe.memories.map((memory) => memory.buffer.byteLength)) / 2 ** 20;
	pi.on("session_start", () => log("start", loadMs + performance.now() - probe.sessionAt));
	pi.on("tool_result", () => log("engineMb", engineMb()));

	pi.registerCommand("many-forms", {
		handler: async (json, ctx) => {
			for (let count = 1; count <= 200; count++) {
				const stop = new AbortController();
				const asked = globalThis[Symbol.for("askform.v1")].ask(
					ctx,
					{ ...JSON.parse(json), title: `Form ${count}` },
					stop,
				);
				await sleep(40);
				stop.abort();
				await asked;
				if (count !== 20 && count !== 200) continue;
				globalThis.gc();
				log("memory", { engine: engineMb(), heap: process.memoryUsage().heapUsed / 2 ** 20 });
			}
		},
	});
}
