/** Asks a form through Pi's plain select and input dialogs: in RPC mode, and for screen readers. */
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { isKeyRelease, parseKey } from "@earendil-works/pi-tui";
import type { OpenForm } from "./open-form.ts";
import type { PlainPrompt } from "./wire.ts";

export async function showPrompts(ctx: ExtensionContext, form: OpenForm): Promise<void> {
	const isTerminal = ctx.mode === "tui";
	const { ui } = ctx;
	let replyDelay: number | null = null;
	const stopGuarding = ui.onTerminalInput((data) => {
		if (isKeyRelease(data)) return undefined;
		const update = form.input({ key: parseKey(data) ?? "" });
		replyDelay = update?.wakeIn ?? null;
		return update?.effect === "none" ? { consume: true } : undefined;
	});
	form.open({ dialogue: isTerminal ? [process.stdout.columns, process.stdout.rows] : null });
	form.input("shown");
	try {
		for (;;) {
			const prompt = form.attempt((engine) => engine.call("prompt", null));
			if (!prompt) return;
			const reply = await show(ctx, form, prompt, isTerminal);
			if (replyDelay) await sleep(replyDelay);
			form.input({ reply });
		}
	} finally {
		stopGuarding();
	}
}

async function show(
	ctx: ExtensionContext,
	form: OpenForm,
	prompt: PlainPrompt,
	isTerminal: boolean,
): Promise<string | null> {
	// Pi's own time-out reads as a cancellation and does not stop at a key, so the form keeps its own. An RPC client
	// is still told of it, a moment longer, so that it can show a countdown.
	const timer = prompt.timeout ? setTimeout(() => form.close("timedOut"), prompt.timeout) : undefined;
	const stopListening = ctx.ui.onTerminalInput(() => void clearTimeout(timer));
	const options = { signal: form.signal, timeout: prompt.timeout && !isTerminal ? prompt.timeout + 1 : undefined };
	try {
		const reply = prompt.options
			? await ctx.ui.select(prompt.title, prompt.options, options)
			: await ctx.ui.input(prompt.title, prompt.placeholder, options);
		return typeof reply === "string" ? reply : null;
	} finally {
		clearTimeout(timer);
		stopListening();
	}
}
