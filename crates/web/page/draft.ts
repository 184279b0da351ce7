/** One form's line to the server. Actions wait in an outbox, which outlives the tab and the server, until they are saved. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Edit, echo, keyOf, type Slot } from "./edits.ts";
import { endedWith } from "./ended.tsx";
import { adopt, keep, TAB, textsIn } from "./keeping.ts";
import { text } from "./text.ts";
import type {
	Action,
	AnswerView,
	EndedView,
	Exchange,
	Numbered,
	Opened,
	Outcome,
	Outline,
	Query,
	Snapshot,
} from "./wire.ts";

const POLL_MS = 300;
/** A server that takes longer is tried again. An image may take any time. */
const PATIENCE_MS = 15_000;
/** No server gives this one out. */
const NO_VERSION = 2 ** 32 - 1;
const GONE = 410;
const TOO_LARGE = 413;
/** The server need not be sent more of an image than shows that it is too large. */
const IMAGE_BYTES = 10 * 2 ** 20 + 1;

const isEnding = ({ action }: Wish): boolean => action === "submit" || action === "chat" || action === "decline";

/** An action as the user makes it. The draft adds what an ending has to say of the screen. */
type Wish = Exclude<Action, { seen: number }> | { action: "submit" } | { action: "chat"; question: number };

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
	#outbox: Numbered[] = [];
	/** The server has these, and could not save them. */
	#unsaved: Numbered[] = [];
	#last = { seq: 0, at: 0 };
	/** The server's clock less this one's. */
	#clockLead = 0;
	/** The version of the last snapshot that the user had with nothing echoed on it. */
	#seen: number;
	/** The secrets as they were when the user ended the form, while that is on its way. */
	#endingSecrets: [number, string][] = [];
	#uploaded = 0;
	/** The last of this tab's actions that may have reached the server. */
	#sentSeq = 0;
	#isBusy = false;
	#isAway = false;
	#isGone = false;
	#timer = 0;
	readonly #uploads: [number, File][] = [];
	/** By question. No draft holds them, so they go along with every exchange. */
	readonly #secrets = new Map<number, string>();

	constructor(id: string, { outline, snapshot, now }: Opened) {
		this.id = id;
		this.outline = outline;
		this.view = this.#snapshot = snapshot;
		this.#clockLead = now - Date.now();
		this.#outbox = adopt(id);
		// The server may have had these actions long ago, so their echo can hide what has been changed since.
		this.#seen = this.#outbox.length > 0 ? NO_VERSION : snapshot.version;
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

	get isSending(): boolean {
		return this.#outbox.some(isEnding);
	}

	/** What the user typed that no server has saved. */
	unsaved(): string[] {
		return this.#isGone ? Object.values(this.view.texts) : textsIn(this.#durable());
	}

	type(slot: Slot, typed: string): void {
		const action: Action = { action: "type", slot, base: this.text(slot), text: typed };
		const secret = this.#secretOf(slot);
		if (secret !== undefined) this.#secrets.set(secret, typed);
		const last = this.#outbox.at(-1);
		if (
			last?.writer === TAB &&
			last.seq > this.#sentSeq &&
			last.action === "type" &&
			keyOf(last.slot) === keyOf(slot)
		) {
			action.base = last.base;
			this.#outbox.pop();
		}
		this.act(action);
	}

	edit(edit: Edit): void {
		this.act({ action: "edit", edit });
	}

	act(wish: Wish): void {
		if (this.isSending && isEnding(wish)) return;
		if (isEnding(wish)) this.#endingSecrets = [...this.#secrets];
		this.#last = { seq: this.#last.seq + 1, at: Math.max(this.#last.at, Date.now() + this.#clockLead) };
		const action: Action = wish.action === "submit" || wish.action === "chat" ? { ...wish, seen: this.#seen } : wish;
		this.#outbox.push({ ...action, ...this.#last, writer: TAB });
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

	async #post<T>(path: string, body: BodyInit, signal?: AbortSignal): Promise<T> {
		const response = await fetch(`${this.id}/${path}`, { method: "POST", body, signal });
		if (!response.ok) throw response.status;
		return response.json();
	}

	async #exchange(): Promise<void> {
		// What was typed as the form ended still goes to the inbox, where it is listed as not sent.
		// A form that has gone may come back, since its asker posts it again if the state folder is deleted.
		if (this.#isBusy || (this.ending && !this.#isGone && this.#durable().length === 0)) return;
		clearTimeout(this.#timer);
		this.#isBusy = true;
		try {
			await this.#send();
		} catch (status) {
			// An ending is a decision of the moment, and must not arrive at some later one.
			this.#outbox = this.#outbox.filter((action) => !isEnding(action));
			this.trouble = text(status === TOO_LARGE ? "page.tooLong" : "page.offline");
			// A request that is too large was not read, so a shorter text may take the long one's place.
			if (status === TOO_LARGE) this.#sentSeq = 0;
			this.#isAway = status !== TOO_LARGE;
			if (status === GONE && !this.ending) [this.#isGone, this.ending] = [true, endedWith(text("page.gone"))];
			// Not kept again: another tab may have taken these actions over by now.
			this.onChange();
		}
		this.#isBusy = false;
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
			const path = `image/${question}/${TAB}/${this.#uploaded + 1}?${encodeURIComponent(file.name.toWellFormed())}`;
			const outcome = await this.#post<Outcome>(path, bytes);
			this.#uploads.shift();
			this.#uploaded++;
			return this.#take(outcome);
		}
		// While the server is away it is only asked whether it is back, so that typing stays one action.
		const isProbe = this.#isAway && !this.isSending;
		const sent = isProbe ? [] : [...this.#outbox];
		if (!isProbe) this.#sentSeq = this.#last.seq;
		const exchange: Exchange = {
			seen: this.#snapshot.version,
			writer: TAB,
			actions: [...this.#unsaved, ...sent],
			secrets: this.isSending ? this.#endingSecrets : [...this.#secrets],
		};
		const wellFormed = (_: string, value: unknown): unknown =>
			typeof value === "string" ? value.toWellFormed() : value;
		const outcome = await this.#post<Outcome>(
			"exchange",
			JSON.stringify(exchange, wellFormed),
			AbortSignal.timeout(PATIENCE_MS),
		);
		const taken = sent.filter((action) => !isEnding(action));
		this.#outbox = this.#outbox.filter((action) => !sent.includes(action));
		this.#unsaved = outcome.isSaved ? [] : [...this.#unsaved, ...taken];
		this.#take(outcome);
	}

	#take({ snapshot, notice, blockedBy, ending, now }: Outcome): void {
		this.#clockLead = now - Date.now();
		if (!snapshot && !ending && !this.trouble) return;
		this.#snapshot = snapshot ?? this.#snapshot;

		if (this.#outbox.length === 0) this.#seen = this.#snapshot.version;
		this.notice = notice ?? this.notice;
		[this.trouble, this.#isAway, this.#isGone, this.ending] = [null, false, false, ending];
		// The user ended the form before they could see that an action was refused.
		if (notice) this.#outbox = this.#outbox.filter((action) => !isEnding(action));
		this.showsProblems ||= blockedBy !== null;
		this.#changed();
		if (blockedBy !== null) this.onBlocked(blockedBy);
	}

	#durable(): Numbered[] {
		const isSecret = (action: Action): boolean => action.action === "type" && this.#secretOf(action.slot) !== undefined;
		return [...this.#unsaved, ...this.#outbox].filter((action) => !isEnding(action) && !isSecret(action));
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
