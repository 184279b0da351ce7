/** Calls the models that the engine names, until it has a form for the assistant's last message. */
import type { AssistantMessage, ThinkingLevel } from "@earendil-works/pi-ai";
import { BorderedLoader, type ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Runtime } from "../engine/runtime.ts";
import { reasonOf } from "../engine/system.ts";
import type { Attempt, Call, ExtractionStep, ModelMessage } from "../wire.ts";
import { modelId, sessionModelOf } from "./menus.ts";
import { textOf } from "./transcript.ts";

type Request = Extract<ExtractionStep, { kind: "ask" }>;

export function toWire(message: AssistantMessage): ModelMessage {
	return { stopReason: message.stopReason, text: textOf(message.content), error: message.errorMessage };
}

export function lastAssistantText(runtime: Runtime, ctx: ExtensionContext): string | null {
	const messages = ctx.sessionManager
		.getBranch()
		.flatMap((entry) =>
			entry.type === "message" && entry.message.role === "assistant" ? [toWire(entry.message)] : [],
		);
	return runtime.engine.call("source", messages);
}

/** `undefined` if the user cancelled, or `signal` did. */
export async function extract(
	runtime: Runtime,
	ctx: ExtensionContext,
	source: string,
	{ signal, isLocal }: { signal: AbortSignal; isLocal: boolean },
): Promise<Call | undefined> {
	const sessionModel = sessionModelOf(ctx) ?? null;
	const attempts: Attempt[] = [];
	for (;;) {
		const step = isLocal
			? runtime.engine.call("extractLocally", source)
			: runtime.engine.call("extract", { source, sessionModel, attempts });
		if (step.kind === "open") {
			if (step.notice) ctx.ui.notify(step.notice, "warning");
			return step.call;
		}
		const attempt = await withProgress(ctx, step, signal);
		if (!attempt) return undefined;
		attempts.push(attempt);
	}
}

async function withProgress(
	ctx: ExtensionContext,
	request: Request,
	signal: AbortSignal,
): Promise<Attempt | undefined> {
	const stop = new AbortController();
	const { promise, resolve } = Promise.withResolvers<Attempt | undefined>();
	const cancel = (): void => resolve(undefined);
	const timer = setTimeout(() => resolve({ kind: "timedOut" }), request.timeoutSeconds * 1000);
	signal.addEventListener("abort", cancel);
	if (ctx.mode === "tui") {
		void ctx.ui.custom<void>((tui, theme, _keybindings, done) => {
			const loader = new BorderedLoader(tui, theme, request.progress);
			loader.onAbort = cancel;
			stop.signal.addEventListener("abort", () => {
				loader.dispose();
				done();
			});
			return loader;
		});
	} else {
		ctx.ui.notify(request.progress, "info");
	}
	callModel(ctx, request, stop.signal).then(resolve, (error) =>
		resolve({ kind: "replied", message: { stopReason: "error", text: "", error: reasonOf(error) } }),
	);
	const attempt = await promise;
	clearTimeout(timer);
	signal.removeEventListener("abort", cancel);
	stop.abort();
	return attempt;
}

async function callModel(ctx: ExtensionContext, request: Request, signal: AbortSignal): Promise<Attempt> {
	const registry = ctx.modelRegistry;
	const model = [ctx.model, ...registry.getAll()].find(
		(candidate) => candidate && modelId(candidate) === request.model,
	);
	if (!model) return { kind: "unknownModel" };
	if (!registry.hasConfiguredAuth(model)) return { kind: "noKey" };
	const context = {
		systemPrompt: request.system,
		messages: [{ role: "user" as const, content: request.prompt, timestamp: Date.now() }],
	};
	const options = { signal, sessionId: ctx.sessionManager.getSessionId() };
	// Older Pi has only `complete`, which takes no thinking level.
	const message = registry.streamSimple
		? await registry
				.streamSimple(model, context, { ...options, reasoning: (request.thinking ?? undefined) as ThinkingLevel })
				.result()
		: await registry.complete(model, context, options);
	return { kind: "replied", message: toWire(message) };
}
