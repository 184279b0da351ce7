/** Asks a form through Pi's plain select and input dialogs: in RPC mode, and for screen readers. */
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { decodeKittyPrintable, Input, isKeyRelease } from "@earendil-works/pi-tui";
import { PASTE_START, type Runtime } from "../engine/runtime.ts";
import type { PlainPrompt } from "../wire.ts";
import { inputOf } from "./keys.ts";
import type { OpenForm } from "./open-form.ts";
import { originOf } from "./origin.ts";

export async function showPrompts(runtime: Runtime, ctx: ExtensionContext, form: OpenForm): Promise<void> {
	const isTerminal = ctx.mode === "tui";
	let replyIn: number | null = null;
	// Pi's dialog keeps half-typed text to itself, so a copy of its input gets the same keys.
	let copy: Input | undefined;
	let isSecret = false;
	const stopGuarding = ctx.ui.onTerminalInput((data) => {
		if (isKeyRelease(data)) return undefined;
		const update = form.input(inputOf(data));
		replyIn = update?.replyIn ?? null;
		if (update?.effect === "none") return { consume: true };
		copy?.handleInput(data);
		if (copy && isSecret) return masked(data);
		if (copy) form.input({ typing: copy.getValue() });
		return undefined;
	});
	form.show({ prompts: isTerminal ? [process.stdout.columns, process.stdout.rows] : null });
	setImmediate(() => form.announce());
	form.post();
	try {
		if (!isTerminal && form.hasSecret && (await showElsewhere(runtime, ctx, form))) form.input("elsewhere");
		for (;;) {
			const prompt = form.attempt((engine) => engine.call("prompt", [form.number, form.now()]));
			if (!prompt) return;
			// The prompt may have started the time-out.
			form.input("tick");
			copy = prompt.options ? undefined : new Input();
			isSecret = prompt.isSecret && isTerminal && !prompt.options;
			const shown = await show(ctx, form, prompt, isTerminal);
			const reply = isSecret && shown !== null ? (copy?.getValue() ?? "") : shown;
			copy = undefined;
			if (replyIn) await sleep(replyIn);
			form.input({ reply });
		}
	} finally {
		stopGuarding();
	}
}

/** An RPC client draws its own input, and cannot mask a secret. False if no open inbox or browser can take the form. */
async function showElsewhere(runtime: Runtime, ctx: ExtensionContext, form: OpenForm): Promise<boolean> {
	const origin = originOf(ctx, "private");
	const isInInbox = form.id !== null && runtime.engine.call("attended", origin);
	return isInInbox || form.browse(origin).catch(() => false);
}

/** Pi's dialog gets a star for each character of a secret, and only the copy has the characters. */
function masked(data: string): { data: string } | undefined {
	if (data.startsWith(PASTE_START)) return { data: "********" };
	const text = decodeKittyPrintable(data) ?? data;
	return /^\P{Cc}+$/u.test(text) ? { data: "*".repeat([...text].length) } : undefined;
}

async function show(
	ctx: ExtensionContext,
	form: OpenForm,
	prompt: PlainPrompt,
	isTerminal: boolean,
): Promise<string | null> {
	// Pi's own time-out reads as a cancellation and does not stop at a key, so the form keeps its own. An RPC client
	// is still told of it, a moment longer, so that it can show a countdown.
	const options = { signal: form.signal, timeout: prompt.timeout && !isTerminal ? prompt.timeout + 50 : undefined };
	const reply = prompt.options
		? await ctx.ui.select(prompt.title, prompt.options, options)
		: await ctx.ui.input(prompt.title, prompt.placeholder, options);
	return typeof reply === "string" ? reply : null;
}
