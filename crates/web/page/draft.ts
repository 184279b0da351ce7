/** One form: gestures go to the engine, and its requests to the server. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { request, statusOf } from "./address.ts";
import { type Edit, keyOf, type Slot } from "./edits.ts";
import type { Engine } from "./engine.ts";
import { keep, TAB } from "./keeping.ts";
import { MESSAGES, text } from "./text.ts";
import type { AnswerView, EndedView, Focus, Gesture, Opened, Outcome, Outline, Query, View } from "./wire.ts";

const POLL_MS = 300;
/** A server that takes longer is tried again. */
const PATIENCE_MS = 15_000;
/** An image gets as much more time as it takes on a very slow link. */
const SLOWEST_BYTES_PER_MS = 20;
/** The server need not be sent more of an image than shows that it is too large. */
const IMAGE_BYTES = 10 * 2 ** 20 + 1;

export class Draft {
	readonly id: string;
	readonly opened: Opened;
	readonly outline: Outline;
	view: View;
	ending: EndedView | null;
	/** The form can be read while this is loading. */
	engine: Engine | undefined;
	/** Where the focus is to go once the form has been drawn. */
	focus: Focus | null = null;
	readonly uploads: [number, File][] = [];
	onChange: () => void = () => {};

	#texts: Map<string, string>;
	readonly #openedAt = Date.now();
	#drawn = "";
	#uploaded = 0;
	#isBusy = false;
	#timer = 0;

	constructor(id: string, opened: Opened) {
		[this.id, this.opened, this.outline, this.view, this.ending] = [
			id,
			opened,
			opened.outline,
			opened.view,
			opened.ending,
		];
		this.#texts = new Map(this.view.texts);
	}

	start(engine: Engine): void {
		engine.call("open", this.opened.start, TAB, document.documentElement.lang, MESSAGES, this.#openedAt);
		this.engine = engine;
		if (this.ending) this.do("showEnding");
		else this.#timer = window.setTimeout(() => this.#exchange(), POLL_MS);
		this.#redraw();
	}

	answer(question: number): AnswerView {
		return this.view.questions[question] as AnswerView;
	}

	text(slot: Slot): string {
		return this.#texts.get(keyOf(slot)) ?? "";
	}

	/** True if the browser must not act on it as well. `at` is when the user made it, on a page that may have been busy. */
	do(gesture: Gesture, at = performance.now()): boolean {
		if (!this.engine) return false;
		const { isTaken, focus } = this.engine.call("handle", gesture, Math.round(Date.now() - (performance.now() - at)));
		this.focus = focus ?? this.focus;
		this.#redraw(focus !== null);
		if (this.#hasNews()) void this.#exchange();
		return isTaken;
	}

	edit(edit: Edit): void {
		this.do({ edit });
	}

	type(slot: Slot, typed: string): void {
		this.do({ type: [slot, typed] });
	}

	attach(question: number, files: Iterable<File>): void {
		if (this.view.isFinal) return;
		for (const file of files) this.uploads.push([question, file]);
		this.#redraw(true);
		void this.#exchange();
	}

	/** `undefined` while the server is away. */
	query<T>(query: Query): Promise<T | undefined> {
		return request(`${this.id}/query`, JSON.stringify(query).toWellFormed()).then(JSON.parse, () => undefined);
	}

	#hasNews(): boolean {
		return this.view.connection === "saving" || this.view.connection === "sending" || this.uploads.length > 0;
	}

	async #exchange(): Promise<void> {
		const { engine } = this;
		if (this.#isBusy || !engine) return;
		clearTimeout(this.#timer);
		this.#isBusy = true;
		const [upload] = this.uploads;
		await (upload ? this.#upload(engine, ...upload) : this.#send(engine));
		this.#isBusy = false;
		if (this.#hasNews()) return this.#exchange();
		// What was typed as the form ended still goes to the inbox, where it is listed as not sent.
		if (!this.ending || engine.call("kept")) this.#timer = window.setTimeout(() => this.#exchange(), POLL_MS);
	}

	async #send(engine: Engine): Promise<void> {
		try {
			const response = await request(`${this.id}/exchange`, engine.json("request"), AbortSignal.timeout(PATIENCE_MS));
			const { synced, ending }: Outcome = JSON.parse(response);
			engine.call("take", synced, Date.now());
			const isNew = ending !== null && this.ending === null;
			this.ending = ending ?? this.ending;
			// A field must not vanish under someone who is typing in it.
			if (isNew && (ending.isOwn || !document.activeElement?.matches("[data-slot]"))) this.do("showEnding");
			this.#redraw(ending !== null);
		} catch (failure) {
			engine.call("fail", statusOf(failure));
			this.#redraw();
		}
	}

	/** A reload would lose an image that waited, so one that cannot be sent is refused at once. */
	async #upload(engine: Engine, question: number, file: File): Promise<void> {
		const part = file.slice(0, IMAGE_BYTES);
		// A dropped folder cannot be read, and is then refused like any other file that is no image.
		const bytes = await part.arrayBuffer().catch(() => "");
		const path = `image/${question}/${TAB}/${++this.#uploaded}?${encodeURIComponent(file.name.toWellFormed())}`;
		try {
			const patience = AbortSignal.timeout(Math.ceil(PATIENCE_MS + part.size / SLOWEST_BYTES_PER_MS));
			const { synced }: Outcome = JSON.parse(await request(`${this.id}/${path}`, bytes, patience));
			engine.call("take", synced, Date.now());
			this.uploads.shift();
		} catch {
			const names = this.uploads.splice(0).map(([, { name }]) => name);
			engine.call("refuse", text("page.imageOffline", { name: names.join(", ") }));
		}
		this.#redraw(true);
	}

	#redraw(isDue = false): void {
		const view = this.engine?.json("view");
		if (!this.engine || !view || (view === this.#drawn && !isDue)) return;
		[this.#drawn, this.view] = [view, JSON.parse(view)];
		this.#texts = new Map(this.view.texts);
		const isKept = keep(this.id, this.engine.json("kept"));
		const wouldLose = !isKept || this.uploads.length > 0 || this.view.warning !== null;
		window.onbeforeunload = wouldLose && !this.ending ? (event) => event.preventDefault() : null;
		this.onChange();
	}
}

export const DraftContext = createContext<Draft>(null as never);
export const useDraft = (): Draft => useContext(DraftContext);
