/** Forms that wait while no call does, and the one message that brings the answers of each. */
import type { ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Runtime } from "../engine/runtime.ts";
import { watchFolder } from "../engine/watch.ts";
import { type Content, contentOf } from "../form/content.ts";
import { DRAFT_ENTRY, draftsOf, recordsFor } from "../form/drafts.ts";
import type { Mark } from "../form/mark.ts";
import { notify } from "../form/notify.ts";
import { originOf } from "../form/origin.ts";
import { SHORTCUT } from "../form/queue.ts";
import type { Call, Letter, Mail, Receipt, Reply } from "../wire.ts";

export const MESSAGE_TYPE = "rich-answers";
/** Lets a prompt from the command line start its run first. */
const AFTER_START_MS = 300;
/** Pi may be busy with something that ends in no event, such as a compaction. */
const RETRY_MS = 500;

/** Spares the engine a second reading of every call that cannot have the parameter. */
const MENTIONS_WAIT = /(?<![a-z])wait[\\"'\s]*:/i;

const NO_MAIL: Mail = { watched: [], waiting: [], mark: null, due: [] };

function receiptsIn(entry: SessionEntry): Receipt[] {
	if (entry.type === "custom_message" && entry.customType === MESSAGE_TYPE)
		return [{ message: String((entry.details as { id?: unknown } | undefined)?.id) }];
	if (entry.type !== "message" || entry.message.role !== "toolResult") return [];
	return [{ toolResult: { id: String(entry.message.toolCallId), at: Math.max(0, Date.parse(entry.timestamp) || 0) } }];
}

function pendingIn(entry: SessionEntry): string[] {
	if (entry.type !== "message" || entry.message.role !== "toolResult") return [];
	const { status, id } = (entry.message.details ?? {}) as { status?: unknown; id?: unknown };
	return status === "pending" && typeof id === "string" ? [id] : [];
}

export class Mailbox {
	/** The ids of this session's forms that wait. */
	waiting: string[] = [];
	readonly #runtime: Runtime;
	readonly #mark: Mark;
	readonly #watches = new Map<string, () => void>();
	/** The letter that Pi has been given, and that its session does not show yet. */
	#inFlight: string | undefined;
	/** A letter with its images read. */
	#prepared: { id: string; content: Content } | undefined;
	#preparing: string | undefined;
	#timer: NodeJS.Timeout | undefined;
	#stopWatchingAsker: (() => void) | undefined;
	#wasStopped = false;
	#isClosed = false;

	constructor(runtime: Runtime, mark: Mark) {
		const { pi } = runtime;
		this.#runtime = runtime;
		this.#mark = mark;
		pi.on("session_start", (_event, ctx) => {
			// A fork or a clone goes on with the forms that its history has left waiting.
			if (ctx.sessionManager.getHeader()?.parentSession)
				runtime.engine.call("adoptForms", [
					originOf(ctx, "deferred"),
					ctx.sessionManager.getBranch().flatMap(pendingIn),
				]);
			if (ctx.hasUI) this.#lookIn(ctx, AFTER_START_MS);
			else this.look(ctx);
		});
		// Pi takes a steering message right after this event, so none lies in its queue for an abort to drop.
		pi.on("turn_end", ({ message }, ctx) => {
			this.#wasStopped = "stopReason" in message && ["aborted", "error"].includes(message.stopReason);
			this.look(ctx, !this.#wasStopped && !ctx.signal?.aborted && !ctx.hasPendingMessages());
		});
		pi.on("agent_settled", (_event, ctx) => {
			this.#inFlight = undefined;
			this.look(ctx);
			this.#wasStopped = false;
		});
		pi.on("session_shutdown", () => {
			this.#isClosed = true;
			clearTimeout(this.#timer);
			this.#watch([], () => {});
			this.#stopWatchingAsker?.();
		});
	}

	/** Leaves the form in the inbox, if its call asks for that and it can be done. */
	defer(ctx: ExtensionContext, call: Call): Reply | undefined {
		const runtime = this.#runtime;
		if (!ctx.hasUI || !MENTIONS_WAIT.test(call.args)) return undefined;
		runtime.refresh(ctx);
		const origin = originOf(ctx, "deferred");
		const deferred = runtime.engine.call("defer", {
			call,
			origin,
			drafts: recordsFor(runtime, ctx, { call: { call, origin } }),
		});
		if (!deferred) return undefined;
		this.#append(deferred.records);
		notify(ctx, deferred.notification);
		this.look(ctx);
		return deferred.pending;
	}

	/** Brings the mark up to date, and delivers what is due if Pi can take it now. */
	look(ctx: ExtensionContext, canSteer = false): void {
		if (this.#isClosed) return;
		const [{ engine }, origin] = [this.#runtime, originOf(ctx, "deferred")];
		// A long session is not walked at every turn for nothing.
		const receipts = engine.call("hasForms", origin) ? ctx.sessionManager.getEntries().flatMap(receiptsIn) : null;
		const mail = receipts ? engine.call("mail", { origin, receipts, key: SHORTCUT }) : NO_MAIL;
		this.waiting = mail.waiting;
		this.#mark.set(ctx, "waiting", mail.mark ?? undefined);
		this.#watch(mail.watched, () => this.look(ctx));
		// A correction comes unasked. While the agent runs, the end of each turn finds it.
		const folder = ctx.hasUI && !this.#stopWatchingAsker && engine.call("folderOfAsker", origin);
		if (folder) this.#stopWatchingAsker = watchFolder(folder, () => ctx.isIdle() && this.look(ctx));
		const [letter] = mail.due;
		if (!letter || mail.due.some(({ id }) => id === this.#inFlight)) return;
		if (letter.images.length > 0 && this.#prepared?.id !== letter.id) void this.#prepare(ctx, letter);
		else if (canSteer || ctx.isIdle()) this.#deliver(ctx, letter, canSteer);
		else this.#lookIn(ctx, RETRY_MS);
	}

	async #prepare(ctx: ExtensionContext, { id, text, images }: Letter): Promise<void> {
		if (this.#preparing === id) return;
		this.#preparing = id;
		this.#prepared = { id, content: await contentOf(text, images) };
		this.look(ctx);
	}

	#deliver(ctx: ExtensionContext, { id, text, details, isAnswer, record }: Letter, steers: boolean): void {
		this.#inFlight = id;
		// Someone who has just stopped the agent does not want it to start again.
		const triggerTurn = isAnswer && ctx.hasUI && !this.#wasStopped;
		const message = {
			customType: MESSAGE_TYPE,
			content: this.#prepared?.id === id ? this.#prepared.content : text,
			display: true,
			details,
		};
		this.#runtime.pi.sendMessage(message, { triggerTurn, deliverAs: "steer" });
		if (record) this.#append([record]);
		if (draftsOf(this.#runtime, ctx).unfinished.length === 0) this.#mark.set(ctx, "unfinished", undefined);
		if (!triggerTurn && !steers) this.look(ctx);
	}

	#append(records: unknown[]): void {
		try {
			for (const record of records) this.#runtime.pi.appendEntry(DRAFT_ENTRY, record);
		} catch {
			// They only say that a draft has gone on elsewhere. Without them it is offered once more.
		}
	}

	#lookIn(ctx: ExtensionContext, delay: number): void {
		clearTimeout(this.#timer);
		this.#timer = setTimeout(() => this.look(ctx), delay).unref();
	}

	#watch(folders: string[], onChange: () => void): void {
		for (const [folder, stop] of this.#watches) {
			if (folders.includes(folder)) continue;
			stop();
			this.#watches.delete(folder);
		}
		for (const folder of folders)
			if (!this.#watches.has(folder)) this.#watches.set(folder, watchFolder(folder, onChange));
	}
}
