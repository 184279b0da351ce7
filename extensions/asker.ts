/** Shows forms one after another, in whatever way the current mode allows. */
import { randomUUID } from "node:crypto";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { AutocompleteProvider } from "@earendil-works/pi-tui";
import { storedRecords } from "./drafts.ts";
import { foreignJson } from "./engine.ts";
import { showScreen } from "./form-component.ts";
import { engineFailure, OpenForm } from "./open-form.ts";
import { showPrompts } from "./prompts.ts";
import { Readiness } from "./readiness.ts";
import type { Runtime } from "./runtime.ts";
import type { AnswerEvent, RejectedEvent } from "./types.ts";
import type { Closed, Subject } from "./wire.ts";

export interface AskOptions {
	signal?: AbortSignal;
	/** Reopens the form as it was left, even if it was submitted. */
	resume?: boolean;
}

const BELL = "\x07";

export class Asker {
	readonly #runtime: Runtime;
	readonly #readiness: Readiness;
	#completions: AutocompleteProvider | undefined;
	#queue: Promise<unknown> = Promise.resolve();
	/** Aborts every form that is open or waiting. */
	#interrupt = new AbortController();
	#current: { formId: string; form: OpenForm } | undefined;

	constructor(runtime: Runtime) {
		const { pi } = runtime;
		this.#runtime = runtime;
		this.#readiness = new Readiness(runtime);
		pi.on("session_start", (_event, ctx) => {
			ctx.ui.addAutocompleteProvider((provider) => (this.#completions = provider));
		});
		pi.on("session_shutdown", () => this.#abortAll());
		// A draft's records build on each other, so they must stay on one branch.
		pi.on("session_before_tree", () => this.#abortAll());
		pi.events.on("askform:answer", (data) => this.#answer(data as Partial<AnswerEvent> | undefined));
	}

	/** Never rejects. */
	ask(ctx: ExtensionContext, subject: Subject, options: AskOptions = {}): Promise<Closed> {
		const signal = AbortSignal.any([this.#interrupt.signal, ...(options.signal ? [options.signal] : [])]);
		const previous = this.#queue;
		const asked = (async () => {
			await turnOrAbort(previous, signal);
			return signal.aborted ? this.#neverShown(subject) : this.#show(ctx, subject, signal, options.resume ?? false);
		})().catch(engineFailure);
		this.#queue = previous.then(() => asked).then(() => {});
		return asked;
	}

	async #show(ctx: ExtensionContext, subject: Subject, signal: AbortSignal, resume: boolean): Promise<Closed> {
		const config = this.#runtime.refresh(ctx);
		const loaded = this.#runtime.formEngine.call("load", subject);
		if ("refused" in loaded) return { reply: loaded.refused, step: null, record: null, events: [] };
		const { key, title } = loaded.ready;
		const formId = randomUUID();
		const form = new OpenForm(this.#runtime, { subject, saved: key ? storedRecords(ctx, key) : [], resume }, formId);
		const abort = (): void => form.close("aborted");
		signal.addEventListener("abort", abort);
		try {
			if (!ctx.hasUI) form.close("noUi");
			if (ctx.mode === "tui") await this.#readiness.wait(ctx, form.signal);
			if (form.signal.aborted) return await form.closed;
			this.#current = { formId, form };
			const isMenu = typeof subject === "object" && "menu" in subject;
			if (ctx.mode === "tui" && config.bell && !isMenu) process.stdout.write(BELL);
			if (ctx.mode !== "tui" || config.accessible) await showPrompts(ctx, form);
			else await showScreen(this.#runtime, ctx, form, { title, completions: this.#completions });
		} catch (error) {
			form.close({ crashed: String(error) });
		} finally {
			signal.removeEventListener("abort", abort);
			this.#current = undefined;
		}
		return form.closed;
	}

	/** The form engine may be busy with the form that this one was waiting behind. */
	#neverShown(subject: Subject): Closed {
		const { engine } = this.#runtime;
		const loaded = engine.call("load", subject);
		if ("refused" in loaded) return { reply: loaded.refused, step: null, record: null, events: [] };
		return engine.call("close", "aborted");
	}

	#abortAll(): void {
		this.#interrupt.abort();
		this.#interrupt = new AbortController();
	}

	#answer(event: Partial<AnswerEvent> | undefined): void {
		const form = this.#current?.formId === event?.formId ? this.#current?.form : undefined;
		const message = form?.attempt((engine) => engine.call("answer", foreignJson(event?.answers)));
		if (message === null) {
			form?.close("finished");
			return;
		}
		const rejected: RejectedEvent = {
			formId: String(event?.formId),
			message: message ?? "No open form has this formId.",
		};
		this.#runtime.pi.events.emit("askform:rejected", rejected);
	}
}

function turnOrAbort(turn: Promise<unknown>, signal: AbortSignal): Promise<void> {
	return new Promise((resolve) => {
		const proceed = (): void => {
			signal.removeEventListener("abort", proceed);
			resolve();
		};
		signal.addEventListener("abort", proceed);
		if (signal.aborted) proceed();
		void turn.then(proceed);
	});
}
