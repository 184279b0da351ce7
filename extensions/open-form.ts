/** One form in the engine, from opening to closing. It saves drafts, and survives one trap. */
import { storeRecord } from "./drafts.ts";
import { type Engine, reasonOf } from "./engine.ts";
import type { Runtime } from "./runtime.ts";
import type { Closed, Closing, JsonValue, Presenter, Subject, Update, UserInput } from "./wire.ts";

const SAVE_DELAY_MS = 600;

export interface FormSource {
	subject: Subject;
	saved: JsonValue[];
	resume: boolean;
}

/** The result when the engine cannot even say what went wrong. */
export function engineFailure(error: unknown): Closed {
	const failure = { code: "internal", message: `askform failed: ${reasonOf(error)}. Ask in your reply instead.` };
	const details = { status: "error", cancelled: true, answers: [], error: failure };
	const reply = { status: "error", text: `Error: ${failure.message}`, details, terminate: false } as const;
	return { reply, step: null, record: null, events: [] };
}

export class OpenForm {
	readonly closed: Promise<Closed>;
	/** Aborts when the form closes, for whatever reason. */
	readonly signal: AbortSignal;
	/** Called when the engine has opened the form: at first, and again after a trap. */
	onOpen: (update: Update, isRecovery: boolean) => void = () => {};
	readonly #runtime: Runtime;
	readonly #source: FormSource;
	readonly #formId: string;
	readonly #ended = new AbortController();
	readonly #startedAt = performance.now();
	readonly #resolve: (closed: Closed) => void;
	#presenter: Presenter | undefined;
	#unsaved: JsonValue[] = [];
	#saveTimer: NodeJS.Timeout | undefined;
	#hasTrapped = false;

	/** The form must be the one that is loaded in the runtime's form engine. */
	constructor(runtime: Runtime, source: FormSource, formId: string) {
		const { promise, resolve } = Promise.withResolvers<Closed>();
		this.closed = promise;
		this.signal = this.#ended.signal;
		this.#resolve = resolve;
		this.#runtime = runtime;
		this.#source = source;
		this.#formId = formId;
	}

	/** Milliseconds on the form's own clock. */
	now(): number {
		return Math.floor(performance.now() - this.#startedAt) % 2 ** 32;
	}

	open(presenter: Presenter): void {
		const { saved, resume } = this.#source;
		const opened = this.attempt((engine) => engine.call("open", { presenter, saved, unsaved: [], resume }));
		if (!opened) return;
		this.#presenter = presenter;
		this.#store(opened.record);
		this.onOpen(opened.update, false);
		// After the first frame: a listener may be slow, or may answer at once.
		setImmediate(() => this.#emit(this.attempt((engine) => engine.call("announce", this.#formId)) ?? []));
	}

	/** Gives an input to the form, and closes it if that ends it. */
	input(input: UserInput, size: [number, number] | null = null): Update | undefined {
		// A key that made the engine trap would do so again. Text is tried again, because it must not be lost.
		const retries = typeof input === "object" && ("text" in input || "reply" in input);
		const update = this.attempt((engine) => engine.call("input", { input, now: this.now(), size }), retries);
		if (update?.record) this.#unsaved.push(update.record);
		if (update?.needsSave) this.#saveTimer ??= setTimeout(() => this.#save(), SAVE_DELAY_MS);
		if (update?.effect === "finish") this.close("finished");
		return update;
	}

	/** Runs `use` unless the form is closed. Never throws: a first trap restores the form, and a second ends it. */
	attempt<T>(use: (engine: Engine) => T, retries = true): T | undefined {
		if (this.signal.aborted) return undefined;
		try {
			return use(this.#runtime.formEngine);
		} catch (error) {
			const hadTrapped = this.#hasTrapped;
			this.#hasTrapped = true;
			if (!this.#restore() || hadTrapped) this.close({ crashed: reasonOf(error) });
			return retries ? this.attempt(use) : undefined;
		}
	}

	close(closing: Closing): void {
		if (this.signal.aborted) return;
		clearTimeout(this.#saveTimer);
		const closed = this.#result(closing);
		this.#ended.abort();
		this.#store(closed.record);
		this.#resolve(closed);
		this.#emit(closed.events);
	}

	#result(closing: Closing, retries = true): Closed {
		try {
			return this.#runtime.formEngine.call("close", closing);
		} catch (error) {
			return retries && this.#restore() ? this.#result({ crashed: reasonOf(error) }, false) : engineFailure(error);
		}
	}

	#restore(): boolean {
		const { formEngine } = this.#runtime;
		const [presenter, { subject, saved }] = [this.#presenter, this.#source];
		try {
			formEngine.call("load", subject);
			if (!presenter) return true;
			const { update } = formEngine.call("open", { presenter, saved, unsaved: this.#unsaved, resume: true });
			// The events have gone out already, but the new instance has to know that the closing ones are due.
			formEngine.call("announce", this.#formId);
			this.onOpen(update, true);
			return true;
		} catch {
			return false;
		}
	}

	#save(): void {
		this.#saveTimer = undefined;
		this.#store(this.attempt((engine) => engine.call("save", null)) ?? null);
	}

	#store(record: JsonValue): void {
		if (record === null) return;
		this.#source.saved.push(record);
		this.#unsaved = [];
		storeRecord(this.#runtime.pi, record);
	}

	#emit(events: Closed["events"]): void {
		try {
			for (const { name, data } of events) this.#runtime.pi.events.emit(name, data);
		} catch {
			// Pi has replaced this extension, and its listeners with it.
		}
	}
}
