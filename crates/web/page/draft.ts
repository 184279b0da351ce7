/** One form's line to the server. Actions wait in an outbox, which outlives the tab and the server, until they are saved. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Edit, echo, keyOf, type Slot } from "./edits.ts";
import { adopt, keep, textsIn } from "./keeping.ts";
import { text } from "./text.ts";
import type { Action, AnswerView, EndedView, Exchange, Opened, Outcome, Outline, Query, Snapshot } from "./wire.ts";

const POLL_MS = 300;
const GONE = 410;
const TOO_LARGE = 413;
/** The server need not be sent more of an image than shows that it is too large. */
const IMAGE_BYTES = 10 * 2 ** 20 + 1;

const isEnding = ({ action }: Action): boolean => action === "submit" || action === "chat" || action === "decline";

export class Draft {
	readonly id: string;
	readonly outline: Outline;
	/** The last snapshot, with the outbox echoed on it. */
	view: Snapshot;
	notice: string | null = null;
	trouble: string | null = null;
	ending: EndedView | null = null;
	/** Problems are shown once they have kept the form from being submitted. */
	showsProblems = false;
	onChange: () => void = () => {};
	onBlocked: (question: number) => void = () => {};
	#snapshot: Snapshot;
	#outbox: Action[] = [];
	/** How many of the outbox's actions are on their way. */
	#sent = 0;
	#isBusy = false;
	#timer = 0;
	readonly #uploads: [number, File][] = [];
	/** By question. No draft holds them, so they go along with every exchange. */
	readonly #secrets = new Map<number, string>();

	constructor(id: string, { outline, snapshot }: Opened) {
		this.id = id;
		this.outline = outline;
		this.view = this.#snapshot = snapshot;
		this.#outbox = adopt(id);
		this.view = this.#outbox.reduce(echo, snapshot);
		void this.#exchange();
	}

	answer(question: number): AnswerView {
		return this.view.questions[question] as AnswerView;
	}

	text(slot: Slot): string {
		const secret = this.#secretOf(slot);
		return (secret === undefined ? this.view.texts[keyOf(slot)] : this.#secrets.get(secret)) ?? "";
	}

	/** The question, if this is the slot of its secret. */
	#secretOf(slot: Slot): number | undefined {
		const question = typeof slot === "object" && "answer" in slot ? slot.answer : -1;
		return this.outline.questions[question]?.format === "secret" ? question : undefined;
	}

	/** What the user typed that no server has saved. */
	unsaved(): string[] {
		return textsIn(this.#durable());
	}

	type(slot: Slot, typed: string): void {
		const action: Action = { action: "type", slot, base: this.text(slot), text: typed };
		const secret = this.#secretOf(slot);
		if (secret !== undefined) this.#secrets.set(secret, typed);
		const last = this.#outbox.at(-1);
		if (this.#outbox.length > this.#sent && last?.action === "type" && keyOf(last.slot) === keyOf(slot)) {
			action.base = last.base;
			this.#outbox.pop();
		}
		this.act(action);
	}

	edit(edit: Edit): void {
		this.act({ action: "edit", edit });
	}

	act(action: Action): void {
		this.#outbox.push(action);
		this.notice = null;
		this.#changed();
		void this.#exchange();
	}

	attach(question: number, files: Iterable<File>): void {
		for (const file of files) this.#uploads.push([question, file]);
		this.notice = null;
		void this.#exchange();
	}

	/** Resolves once the server has had its say on everything so far, and that has been drawn. */
	async settled(): Promise<void> {
		while (this.#outbox.length > 0 && !this.trouble && !this.ending)
			await new Promise((resolve) => setTimeout(resolve));
	}

	/** `undefined` while the server is away. */
	async query<T>(query: Query): Promise<T | undefined> {
		return this.#post<T>("query", JSON.stringify(query)).catch(() => undefined);
	}

	async #post<T>(path: string, body: BodyInit): Promise<T> {
		const response = await fetch(`${this.id}/${path}`, { method: "POST", body });
		if (!response.ok) throw response.status;
		return response.json();
	}

	async #exchange(): Promise<void> {
		if (this.#isBusy || this.ending) return;
		clearTimeout(this.#timer);
		this.#isBusy = true;
		try {
			await this.#send();
		} catch (status) {
			// An ending is a decision of the moment, and must not arrive at some later one.
			this.#outbox = this.#outbox.filter((action) => !isEnding(action));
			this.trouble = text(status === TOO_LARGE ? "page.tooLong" : "page.offline");
			if (status === GONE) this.ending = { message: text("page.gone"), isAnswer: false, recap: "", waiting: 0 };
			// Not kept again: another tab may have taken these actions over by now.
			this.onChange();
		}
		[this.#isBusy, this.#sent] = [false, 0];
		const hasMore = this.#outbox.length + this.#uploads.length > 0;
		if (hasMore && !this.trouble) return this.#exchange();
		this.#timer = window.setTimeout(() => this.#exchange(), POLL_MS);
	}

	async #send(): Promise<void> {
		const [upload] = this.#uploads;
		if (upload) {
			const [question, file] = upload;
			// A dropped folder cannot be read, and is then refused like any other file that is no image.
			const bytes = await file
				.slice(0, IMAGE_BYTES)
				.arrayBuffer()
				.catch(() => "");
			const path = `image/${question}/${this.#snapshot.version}?${encodeURIComponent(file.name.toWellFormed())}`;
			const outcome = await this.#post<Outcome>(path, bytes);
			this.#uploads.shift();
			return this.#take(outcome);
		}
		this.#sent = this.#outbox.length;
		const exchange: Exchange = { seen: this.#snapshot.version, actions: this.#outbox, secrets: [...this.#secrets] };
		const wellFormed = (_: string, value: unknown): unknown =>
			typeof value === "string" ? value.toWellFormed() : value;
		const outcome = await this.#post<Outcome>("exchange", JSON.stringify(exchange, wellFormed));
		this.#outbox.splice(0, this.#sent);
		this.#take(outcome);
	}

	#take({ snapshot, notice, blockedBy, wasStale, ending }: Outcome): void {
		if (!snapshot && !ending && !this.trouble) return;
		this.#snapshot = snapshot ?? this.#snapshot;
		this.notice = notice ?? this.notice;
		[this.trouble, this.ending] = [null, ending];
		// The user pressed Submit before they could see this snapshot.
		if ((wasStale || notice) && this.#outbox.some(isEnding)) {
			this.#outbox = this.#outbox.filter((action) => !isEnding(action));
			this.notice = notice ?? text("page.changed");
		}
		this.showsProblems ||= blockedBy !== null;
		this.#changed();
		if (blockedBy !== null) this.onBlocked(blockedBy);
	}

	#durable(): Action[] {
		const isSecret = (action: Action): boolean => action.action === "type" && this.#secretOf(action.slot) !== undefined;
		return this.#outbox.filter((action) => !isEnding(action) && !isSecret(action));
	}

	#changed(): void {
		this.view = this.#outbox.reduce(echo, this.#snapshot);
		const isKept = keep(this.id, this.#durable());
		const wouldLose = !isKept || this.#uploads.length > 0 || this.#snapshot.warning !== null;
		window.onbeforeunload = wouldLose && !this.ending ? (event) => event.preventDefault() : null;
		this.onChange();
	}
}

export const DraftContext = createContext<Draft>(null as never);
export const useDraft = (): Draft => useContext(DraftContext);
