/** One session in the engine, from opening to closing. It does the session's IO, and survives one trap. */
import { randomUUID } from "node:crypto";
import type { Engine } from "../engine/engine.ts";
import type { Runtime } from "../engine/runtime.ts";
import { reasonOf } from "../engine/system.ts";
import { watchFolder } from "../engine/watch.ts";
import type {
	Closed,
	Exit,
	JsonValue,
	Notification,
	Opened,
	Origin,
	Presenter,
	Reply,
	Subject,
	Update,
	UserInput,
} from "../wire.ts";
import { DRAFT_ENTRY } from "./drafts.ts";

let formsOpened = 0;

const closedWith = (reply: Reply): Closed => ({
	reply,
	images: [],
	step: null,
	pick: null,
	records: [],
	events: [],
	notice: null,
});

/** The result when the engine cannot even say what went wrong. */
export function engineFailure(error: unknown): Closed {
	const failure = { code: "internal", message: `askform failed: ${reasonOf(error)}. Ask in your reply instead.` };
	const details = { status: "error", cancelled: true, answers: [], error: failure };
	return closedWith({
		status: "error",
		text: `Error: ${failure.message}`,
		details,
		terminate: false,
		tool: "ask_rich_questions",
	});
}

function nothingToOpen(notice: string): Closed {
	const reply: Reply = { status: "aborted", text: notice, details: null, terminate: false, tool: "ask_rich_questions" };
	return { ...closedWith(reply), notice };
}

export class OpenForm {
	readonly number = ++formsOpened;
	readonly eventId: string = randomUUID();
	readonly title: string = "";
	/** Its id in the inbox. */
	readonly id: string | null = null;
	readonly hasSecret: boolean = false;
	readonly closed: Promise<Closed>;
	/** Aborts when the form closes, for whatever reason. */
	readonly signal: AbortSignal;
	/** The terminal's size, while a frame is wanted with each update. */
	size: [number, number] | null = null;
	onUpdate: (update: Update) => void = () => {};
	onRecovery: () => void = () => {};
	onPosted: (notification: Notification) => void = () => {};
	/** The last chance to give it text. */
	onClosing: () => void = () => {};
	readonly #runtime: Runtime;
	readonly #source: { subject: Subject; drafts: JsonValue[] };
	readonly #ended = new AbortController();
	readonly #startedAt = performance.now();
	readonly #resolve: (closed: Closed) => void;
	#presenter: Presenter | undefined;
	#mirror: string[] = [];
	#timer: NodeJS.Timeout | undefined;
	#now: number | undefined;
	#isAnnounced = false;
	#isPosted = false;
	#isWatched = false;
	#hasTrapped = false;
	/** The engine's count of traps when this form was last opened in it. */
	#openedAt = 0;

	/** A form that is refused is closed from the start. */
	constructor(runtime: Runtime, subject: Subject, drafts: JsonValue[]) {
		const { promise, resolve } = Promise.withResolvers<Closed>();
		this.closed = promise;
		this.signal = this.#ended.signal;
		this.#resolve = resolve;
		this.#runtime = runtime;
		this.#source = { subject, drafts };
		const opened = this.#open();
		if ("ready" in opened) {
			({ title: this.title, id: this.id, hasSecret: this.hasSecret } = opened.ready);
		} else {
			this.#ended.abort();
			resolve("refused" in opened ? closedWith(opened.refused) : nothingToOpen(opened.nothing));
		}
	}

	/** Milliseconds on the form's own clock. Keys that were read together have one time, however long each takes. */
	now(): number {
		if (this.#now === undefined)
			void Promise.resolve().then(() => {
				this.#now = undefined;
			});
		this.#now ??= Math.floor(performance.now() - this.#startedAt) % 2 ** 32;
		return this.#now;
	}

	show(presenter: Presenter): void {
		this.#take(this.attempt((engine) => engine.call("show", [this.number, presenter])));
		this.#presenter = presenter;
	}

	/** Tells other extensions of it. That is for after its first frame: a listener may be slow, or may answer at once. */
	announce(): void {
		if (this.#isAnnounced) return;
		this.#isAnnounced = true;
		this.#emit(this.attempt((engine) => engine.call("announce", [this.number, this.eventId])) ?? []);
	}

	/** Saves it for the first time. That waits for its first frame, unless it has to wait itself. True once it is in the inbox. */
	post(): boolean {
		if (this.#isPosted) return true;
		this.#isPosted = true;
		const folder = this.input("save")?.folder;
		if (!folder || this.signal.aborted) return false;
		this.#watch(folder);
		const notification = this.attempt((engine) => engine.call("notification", this.number));
		if (notification) this.onPosted(notification);
		return true;
	}

	/** Goes on in a browser too. Resolves to whether one has opened. */
	async browse(origin: Origin): Promise<boolean> {
		const { id, folder } = this.input({ share: origin }) ?? {};
		if (!id || !folder) return false;
		this.#watch(folder);
		const { lines, opened } = await (await this.#runtime.page()).open(id);
		this.input({ address: lines });
		return opened;
	}

	/** Gives an input to the form, and closes it if that ends it. */
	input(input: UserInput): Update | undefined {
		// A key that made the engine trap would do so again. Anything else is tried again, so that it is not lost.
		const retries = !(typeof input === "object" && "key" in input);
		const send = (engine: Engine): Update =>
			engine.call("input", { form: this.number, input, now: this.now(), size: this.size });
		const update = this.attempt(send, retries);
		this.#take(update);
		return update;
	}

	/** Runs `use` unless the form is closed. Never throws: a first trap restores the form, and a second ends it. */
	attempt<T>(use: (engine: Engine) => T, retries = true): T | undefined {
		if (this.signal.aborted) return undefined;
		try {
			return use(this.#engine());
		} catch (error) {
			if (this.#hasTrapped) this.close({ crashed: reasonOf(error) });
			this.#hasTrapped = true;
			if (retries) return this.attempt(use);
			return this.attempt(() => undefined);
		}
	}

	close(exit: Exit): void {
		this.onClosing();
		if (this.signal.aborted) return;
		const closed = this.#result(exit);
		clearTimeout(this.#timer);
		this.#ended.abort();
		const failure = this.#append(closed.records);
		if (failure && closed.reply.status !== "submitted")
			closed.notice = this.#runtime.text("status.notSaved", { reason: failure });
		this.#resolve(closed);
		this.#emit(closed.events);
	}

	#watch(folder: string): void {
		if (this.#isWatched) return;
		this.#isWatched = true;
		this.signal.addEventListener(
			"abort",
			watchFolder(folder, () => this.input("refresh")),
		);
	}

	#take(update: Update | undefined): void {
		if (!update) return;
		if (update.mirror) this.#mirror.push(update.mirror);
		clearTimeout(this.#timer);
		if (update.wakeIn !== undefined) this.#timer = setTimeout(() => this.input("tick"), update.wakeIn);
		const failure = this.#append(update.records ?? []);
		if (update.effect === "finish") this.close("finished");
		else this.onUpdate(update);
		if (failure) this.input({ notSaved: failure });
	}

	#result(exit: Exit, retries = true): Closed {
		try {
			return this.#engine().call("close", [this.number, exit]);
		} catch (error) {
			return retries ? this.#result({ crashed: reasonOf(error) }, false) : engineFailure(error);
		}
	}

	#open(): Opened {
		const engine = this.#runtime.formEngine;
		this.#openedAt = engine.traps;
		return engine.call("open", { form: this.number, ...this.#source, mirror: this.#mirror, entry: this.id });
	}

	/** The engine, in which the form is opened again if a trap has cost it its instance. */
	#engine(): Engine {
		const engine = this.#runtime.formEngine;
		if (this.#openedAt === engine.traps) return engine;
		this.#open();
		if (!this.#presenter) return engine;
		this.#take(engine.call("show", [this.number, this.#presenter]));
		// The events have gone out already, but the new instance has to know that the closing ones are due.
		engine.call("announce", [this.number, this.eventId]);
		this.onRecovery();
		return engine;
	}

	/** Gives the reason if the session does not take them. */
	#append(records: JsonValue[]): string | undefined {
		try {
			for (const record of records) this.#runtime.pi.appendEntry(DRAFT_ENTRY, record);
			return undefined;
		} catch (error) {
			return reasonOf(error);
		}
	}

	#emit(events: Closed["events"]): void {
		try {
			for (const { name, data } of events) this.#runtime.pi.events.emit(name, data);
		} catch {
			// Pi has replaced this extension, and its listeners with it.
		}
	}
}
