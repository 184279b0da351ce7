/** The objects through which other extensions ask, without importing askform. */
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { foreignJson } from "../engine/engine.ts";
import type { Asker } from "../form/asker.ts";
import { originOfBridge } from "../form/origin.ts";
import type { Answers, AskformBridge, ChoicesBridge } from "../types.ts";
import type { Details, Reply, Tool } from "../wire.ts";

const globals = globalThis as Record<symbol, unknown>;

export function publishBridges(pi: ExtensionAPI, asker: Asker): void {
	async function ask(
		ctx: ExtensionContext,
		tool: Tool,
		args: unknown,
		signal: AbortSignal | undefined,
	): Promise<Reply> {
		const subject = {
			call: { call: { tool, args: foreignJson(args) }, origin: ctx.hasUI ? originOfBridge(ctx) : null },
		};
		return (await asker.ask(ctx, subject, { signal: signal ?? ctx.signal })).reply;
	}
	const askform: AskformBridge = {
		ask: async (ctx, args, options) => (await ask(ctx, "ask_rich_questions", args, options?.signal)).details as Details,
	};
	const choices: ChoicesBridge = {
		ask: async (ctx, questions, options) => {
			const reply = await ask(ctx, "pi_choices", { title: options?.title, questions }, options?.signal);
			if (reply.status === "error" && ctx.hasUI) throw new Error(reply.text);
			return reply.status === "submitted" ? (reply.details as { answers: Answers }).answers : undefined;
		},
	};
	for (const [name, bridge] of Object.entries({ "askform.v1": askform, "pi-choices.bridge.v1": choices })) {
		const key = Symbol.for(name);
		// The real pi-choices keeps its own. One from an earlier load of askform is stale, and is replaced.
		if (globals[key] && !Object.hasOwn(globals[key], "isAskform")) continue;
		globals[key] = Object.assign(bridge, { isAskform: true });
		pi.on("session_shutdown", () => {
			if (globals[key] === bridge) delete globals[key];
		});
	}
}
