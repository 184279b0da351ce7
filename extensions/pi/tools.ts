/** Registers the four tools, and keeps those on that the engine says are wanted. */
import type { ExtensionContext, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { flagValue } from "../engine/command-line.ts";
import { foreignJson } from "../engine/engine.ts";
import type { Runtime } from "../engine/runtime.ts";
import type { Asker } from "../form/asker.ts";
import { contentOf } from "../form/content.ts";
import { originOfCall, parentOf, reasonsOf } from "../form/origin.ts";
import type { Mailbox } from "../inbox/mailbox.ts";
import type { Spec, Tool } from "../wire.ts";
import { remindAfterCompaction } from "./compaction.ts";
import { floorGiver } from "./floor.ts";
import { callEntry, resultEntry, textOf } from "./transcript.ts";

/**
 * Pi validates before `execute`, and echoes every argument in its errors. So a call that needs repair passes
 * through as blank arguments with the original under this key, and the engine reads or refuses that.
 */
const ORIGINAL = "askformOriginal";

function originalJson(params: unknown): string {
	const original = (params as Record<string, unknown> | null)?.[ORIGINAL];
	return typeof original === "string" ? original : foreignJson(params);
}

export class Tools {
	readonly #runtime: Runtime;
	readonly #asker: Asker;
	readonly #mailbox: Mailbox;
	readonly #own = new Set<Tool>();
	readonly #named = new Set<Tool>();
	readonly #failedCalls = new Set<string>();
	readonly #giveFloor: () => void;
	#wanted = new Set<Tool>();

	constructor(runtime: Runtime, asker: Asker, mailbox: Mailbox) {
		const { pi } = runtime;
		this.#runtime = runtime;
		this.#asker = asker;
		this.#mailbox = mailbox;
		this.#giveFloor = floorGiver(pi);
		remindAfterCompaction(runtime, this.#own);
		// Not at load: there, a name that another extension also registers stops Pi from starting.
		pi.on("session_start", (_event, ctx) => this.#register(ctx));
		pi.on("input", ({ text }, ctx) => this.#notice(ctx, text));
		pi.on("before_agent_start", (event, ctx) => {
			const files = event.systemPromptOptions.contextFiles?.map((file) => file.content) ?? [];
			const { customPrompt, appendSystemPrompt } = event.systemPromptOptions;
			this.#notice(ctx, ["prompt" in event ? event.prompt : "", customPrompt, appendSystemPrompt, ...files].join("\n"));
		});
		pi.on("tool_result", (event, ctx) => {
			// A model loads a skill by reading its file.
			if (event.toolName === "read" && String(event.input.path).endsWith("SKILL.md"))
				this.#notice(ctx, textOf(event.content));
			// Older Pi takes `isError` only from here.
			return this.#failedCalls.delete(event.toolCallId) ? { isError: true } : undefined;
		});
	}

	/** Applies only what has changed, so that it never undoes what the user or another extension has set. */
	sync(ctx: ExtensionContext): void {
		const { pi, engine } = this.#runtime;
		this.#runtime.refresh(ctx);
		const defaults = [pi.getSettings?.().defaultTools].flat().filter((entry) => typeof entry === "string");
		const hasUi = ctx.hasUI || parentOf(this.#runtime, ctx) !== undefined;
		const request = { defaults, requested: flagValue("--tools", "-t"), hasUi, named: [...this.#named] };
		const wanted = new Set(engine.call("wanted", request).filter((tool) => this.#own.has(tool)));
		const added = [...wanted].filter((tool) => !this.#wanted.has(tool));
		const removed: string[] = [...this.#wanted].filter((tool) => !wanted.has(tool));
		this.#wanted = wanted;
		if (added.length + removed.length === 0) return;
		pi.setActiveTools([...new Set([...pi.getActiveTools().filter((name) => !removed.includes(name)), ...added])]);
	}

	#notice(ctx: ExtensionContext, text: string): void {
		for (const tool of this.#runtime.engine.call("named", text)) this.#named.add(tool);
		this.sync(ctx);
	}

	#register(ctx: ExtensionContext): void {
		const { pi, engine } = this.#runtime;
		const taken = new Set(pi.getAllTools().map((tool) => tool.name));
		for (const [tool, spec] of engine.call("specs", null)) {
			if (taken.has(tool)) continue;
			this.#own.add(tool);
			pi.registerTool(this.#definition(tool, spec));
		}
		// Older Pi turns on every tool that is registered.
		this.#wanted = new Set([...this.#own].filter((tool) => pi.getActiveTools().includes(tool)));
		const earlierPrompts = ctx.sessionManager
			.getBranch()
			.map((entry) => (entry.type === "message" && entry.message.role === "user" ? textOf(entry.message.content) : ""));
		this.#notice(ctx, earlierPrompts.join("\n"));
	}

	#definition(tool: Tool, spec: Spec): ToolDefinition {
		const { engine } = this.#runtime;
		return {
			name: tool,
			label: tool,
			description: spec.description,
			promptSnippet: spec.snippet,
			promptGuidelines: spec.guidelines,
			parameters: spec.parameters as ToolDefinition["parameters"],
			defaultActive: false,
			exposure: "model-only",
			executionMode: "sequential",
			prepareArguments: (raw) => {
				const args = foreignJson(raw);
				return engine.call("conforms", { tool, args }) ? raw : { ...(spec.blank as object), [ORIGINAL]: args };
			},
			execute: async (callId, params, signal, _onUpdate, ctx) => {
				const call = { tool, args: originalJson(params), reasons: reasonsOf(ctx, callId) };
				const pending = this.#mailbox.defer(ctx, call);
				if (pending) return { content: [{ type: "text", text: pending.text }], details: pending.details };
				const origin = originOfCall(this.#runtime, ctx, callId);
				const { reply, images } = await this.#asker.ask(ctx, { call: { call, origin } }, { signal });
				const isError = reply.status === "error";
				if (reply.terminate) this.#giveFloor();
				if (isError) this.#failedCalls.add(callId);
				return {
					content: await contentOf(reply.text, images),
					details: reply.details,
					isError,
					terminate: reply.terminate,
				};
			},
			renderCall: (args, theme) => callEntry(engine, theme, tool, () => originalJson(args)),
			renderResult: (result, { expanded }, theme) => resultEntry(engine, theme, tool, result, expanded),
		};
	}
}
