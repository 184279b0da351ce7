/** Opens forms, and shows each in its turn, in whatever way the current mode allows. */
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { AutocompleteProvider } from "@earendil-works/pi-tui";
import { foreignJson } from "../engine/engine.ts";
import type { Runtime } from "../engine/runtime.ts";
import type { AnswerEvent, RejectedEvent } from "../types.ts";
import type { Closed, Origin, Subject } from "../wire.ts";
import { recordsFor } from "./drafts.ts";
import { showScreen } from "./form-component.ts";
import { Mark } from "./mark.ts";
import { notify } from "./notify.ts";
import { engineFailure, OpenForm } from "./open-form.ts";
import { showPrompts } from "./prompts.ts";
import { Queue } from "./queue.ts";

export interface AskOptions {
	signal?: AbortSignal;
	/** The user has asked for it, so it need not wait for them to stop typing. */
	isWanted?: boolean;
}

const BELL = "\x07";
const PARENT_CHECK_MS = 500;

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
			const origin = typeof subject === "object" && "call" in subject ? subject.call.origin : null;
			if (!ctx.hasUI && !origin?.parent) form.close("noUi");
			if (!form.signal.aborted) {
				this.#open.add(form);
				// A child has run the `notify` program for its own form.
				if (!isWanted)
					form.onPosted = (notification) => notify(ctx, origin ? notification : { ...notification, command: [] });
				const isMenu = typeof subject === "object" && ("menu" in subject || "inbox" in subject);
				if (origin?.parent) this.#awaitParent(form, origin);
				else this.#enqueue(ctx, form, isWanted, ctx.mode === "tui" && config.bell && !isMenu);
			}
			const closed = await form.closed;
			this.#open.delete(form);
			if (closed.notice) ctx.ui.notify(closed.notice, "info");
			return closed;
		} catch (error) {
			return engineFailure(error);
		}
	}

	#enqueue(ctx: ExtensionContext, form: OpenForm, isWanted: boolean, hasBell: boolean): void {
		let rings = hasBell;
		const ring = (): void => {
			if (rings) process.stdout.write(BELL);
			rings = false;
		};
		const hold = (): void => {
			ring();
			form.post();
		};
		const show = async (): Promise<void> => {
			ring();
			const keys = await this.#show(ctx, form);
			if (keys) this.queue.putAway({ ctx, isWanted: true, hold, show }, { title: form.title, keys }, form.signal);
		};
		this.queue.join({ ctx, isWanted, hold, show }, form.signal);
	}

	/** The timer also keeps the process alive, which has nothing else to wait for. */
	#awaitParent(form: OpenForm, origin: Origin): void {
		const timer = setInterval(() => {
			if (!this.#runtime.engine.call("attended", origin)) form.close("aborted");
		}, PARENT_CHECK_MS);
		form.signal.addEventListener("abort", () => clearInterval(timer));
		if (!form.post()) form.close("noUi");
	}

	async #show(ctx: ExtensionContext, form: OpenForm): Promise<string[] | undefined> {
		try {
			if (ctx.mode !== "tui" || this.#runtime.config.accessible) await showPrompts(this.#runtime, ctx, form);
			else return await showScreen(this.#runtime, ctx, form, this.#completions);
		} catch (error) {
			form.close({ crashed: String(error) });
		}
		return undefined;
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
