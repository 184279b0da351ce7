/** Gives Pi's keys to one form at a time, when the engine says that it may have them. */
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { isKeyRelease, type KeyId, matchesKey } from "@earendil-works/pi-tui";
import type { Runtime } from "../engine/runtime.ts";
import type { Mark } from "./mark.ts";

export const SHORTCUT = "alt+a";

export interface Waiter {
	ctx: ExtensionContext;
	/** The user has asked to see it. */
	isWanted: boolean;
	/** Called, perhaps often, when it has to wait. */
	hold(): void;
	/** Resolves when it gives the keys back. */
	show(): Promise<void>;
}

export class Queue {
	readonly #runtime: Runtime;
	readonly #mark: Mark;
	readonly #putAway = new Set<() => void>();
	#waiters: Waiter[] = [];
	#hasOpenForm = false;
	#hasDialog = false;
	#timer: NodeJS.Timeout | undefined;

	constructor(runtime: Runtime, mark: Mark) {
		this.#runtime = runtime;
		this.#mark = mark;
		// A custom component may be a panel that never closes, so only Pi's own dialogs are waited for.
		runtime.pi.on("ui_prompt_start", ({ kind }) => {
			this.#hasDialog = kind !== "custom" && !this.#hasOpenForm;
		});
		runtime.pi.on("ui_prompt_end", () => {
			this.#hasDialog = false;
		});
	}

	/** It leaves the queue when `signal` aborts. */
	join(waiter: Waiter, signal: AbortSignal): void {
		this.#waiters.push(waiter);
		signal.addEventListener("abort", () => {
			if (!this.#waiters.includes(waiter)) return;
			this.#waiters = this.#waiters.filter((other) => other !== waiter);
			this.#advance(waiter.ctx);
		});
		this.#advance(waiter.ctx);
	}

	/** Keeps a folded form out of the queue, while the user types in Pi's editor, until one of `keys` brings it back. */
	putAway(waiter: Waiter, { title, keys }: { title: string; keys: string[] }, signal: AbortSignal): void {
		const { ctx } = waiter;
		const name = `put away ${title}`;
		const bringBack = (): void => {
			stopListening();
			signal.removeEventListener("abort", bringBack);
			this.#putAway.delete(bringBack);
			this.#mark.set(ctx, name, undefined);
			if (!signal.aborted) this.join(waiter, signal);
		};
		const stopListening = ctx.ui.onTerminalInput((data) => {
			const isKey = !isKeyRelease(data) && keys.some((key) => matchesKey(data, key as KeyId));
			if (!isKey || this.#hasOpenForm) return undefined;
			bringBack();
			return { consume: true };
		});
		signal.addEventListener("abort", bringBack);
		this.#putAway.add(bringBack);
		this.#mark.set(ctx, name, this.#runtime.text("inbox.markOne", { title, key: keys[0] ?? SHORTCUT }));
	}

	/** Shows the first form that waits for the user to stop typing, or that they have put away. False if there is none. */
	hurry(): boolean {
		const [[first], [bringBack]] = [this.#waiters, this.#putAway];
		if (!first) {
			bringBack?.();
			return bringBack !== undefined;
		}
		first.isWanted = true;
		this.#advance(first.ctx);
		return true;
	}

	#advance(ctx: ExtensionContext): void {
		const runtime = this.#runtime;
		const hasEditor = this.#waiters.length > 0 && !this.#hasOpenForm && ctx.mode === "tui";
		const turn = runtime.engine.call("turn", {
			wanted: this.#waiters.map((waiter) => waiter.isWanted),
			hasOpenForm: this.#hasOpenForm,
			hasDialog: hasEditor && this.#hasDialog,
			draftEnd: (hasEditor && ctx.ui.getEditorText().trimEnd().at(-1)) || null,
			wasPasted: runtime.wasPasted,
			isHolding: this.#timer !== undefined,
			msSinceKey: runtime.msSinceKey(),
		});
		clearTimeout(this.#timer);
		this.#timer = turn !== "rest" && "hold" in turn ? setTimeout(() => this.#advance(ctx), turn.hold) : undefined;
		this.#mark.set(ctx, "held", this.#timer && runtime.text("notice.held", { key: SHORTCUT }));
		const [next] = turn !== "rest" && "show" in turn ? this.#waiters.splice(turn.show, 1) : [];
		if (next) void this.#show(next);
		for (const waiter of this.#waiters) waiter.hold();
	}

	async #show(waiter: Waiter): Promise<void> {
		this.#hasOpenForm = true;
		this.#mark.cover(waiter.ctx, true);
		await waiter.show();
		this.#hasOpenForm = false;
		this.#mark.cover(waiter.ctx, false);
		if (this.#waiters[0]) this.#advance(this.#waiters[0].ctx);
	}
}
