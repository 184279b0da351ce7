/** Opens forms, and shows each in its turn, in whatever way the current mode allows. */
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { AutocompleteProvider } from "@earendil-works/pi-tui";
import { foreignJson } from "../engine/engine.ts";
import type { Runtime } from "../engine/runtime.ts";
import type { AnswerEvent, RejectedEvent } from "../types.ts";
import type { Closed, Origin, Subject, Waiting } from "../wire.ts";
import { recordsFor } from "./drafts.ts";
import { showScreen } from "./form-component.ts";
import { Mark } from "./mark.ts";
import { engineFailure, OpenForm } from "./open-form.ts";
import { showPrompts } from "./prompts.ts";
import { Queue } from "./queue.ts";

export interface AskOptions {
	signal?: AbortSignal;
	/** The user has asked for it, so it need not wait for them to stop typing. */
	isWanted?: boolean;
}

const BELL = "\x07";

export function originOf(ctx: ExtensionContext, waiting: Waiting, callId?: string): Origin | null {
	return ctx.hasUI ? { agent: "Pi", cwd: ctx.cwd, waiting, session: ctx.sessionManager.getSessionId(), callId } : null;
}

export class Asker {
	readonly mark = new Mark();
	readonly queue: Queue;
	readonly #runtime: Runtime;
	readonly #open = new Set<OpenForm>();
	#completions: AutocompleteProvider | undefined;

	constructor(runtime: Runtime) {
		const { pi } = runtime;
		this.#runtime = runtime;
		this.queue = new Queue(runtime, this.mark);
		pi.on("session_start", (_event, ctx) => {
			ctx.ui.addAutocompleteProvider((provider) => (this.#completions = provider));
		});
		pi.on("session_shutdown", () => this.#abortAll());
		// A draft's records build on each other, so they must stay on one branch.
		pi.on("session_before_tree", () => this.#abortAll());
		pi.events.on("askform:answer", (data) => this.#answer(data as Partial<AnswerEvent> | undefined));
	}

	/** Never rejects. */
	async ask(ctx: ExtensionContext, subject: Subject, { signal, isWanted = false }: AskOptions = {}): Promise<Closed> {
		try {
			const config = this.#runtime.refresh(ctx);
			const form = new OpenForm(this.#runtime, subject, recordsFor(this.#runtime, ctx, subject));
			const abort = (): void => form.close("aborted");
			signal?.addEventListener("abort", abort, { signal: form.signal });
			if (signal?.aborted) abort();
			if (!ctx.hasUI) form.close("noUi");
			if (form.signal.aborted) return await form.closed;

			this.#open.add(form);
			let rings = ctx.mode === "tui" && config.bell && !(typeof subject === "object" && "menu" in subject);
			const ring = (): void => {
				if (rings) process.stdout.write(BELL);
				rings = false;
			};
			const hold = (): void => {
				ring();
				form.post();
			};
			const show = (): Promise<void> => {
				ring();
				return this.#show(ctx, form);
			};
			this.queue.join({ ctx, isWanted, hold, show }, form.signal);
			const closed = await form.closed;
			this.#open.delete(form);
			if (closed.notice) ctx.ui.notify(closed.notice, "info");
			return closed;
		} catch (error) {
			return engineFailure(error);
		}
	}

	async #show(ctx: ExtensionContext, form: OpenForm): Promise<void> {
		try {
			if (ctx.mode !== "tui" || this.#runtime.config.accessible) await showPrompts(ctx, form);
			else await showScreen(this.#runtime, ctx, form, this.#completions);
		} catch (error) {
			form.close({ crashed: String(error) });
		}
	}

	#abortAll(): void {
		for (const form of [...this.#open].reverse()) form.close("aborted");
	}

	#answer(event: Partial<AnswerEvent> | undefined): void {
		const form = [...this.#open].find(({ eventId }) => eventId === event?.formId);
		const message = form?.attempt((engine) => engine.call("answer", [form.number, foreignJson(event?.answers)]));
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
