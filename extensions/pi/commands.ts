/** `/rich-questions` and `/languages`. */
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { Box, Text } from "@earendil-works/pi-tui";
import type { Runtime } from "../engine/runtime.ts";
import type { Asker } from "../form/asker.ts";
import { contentOf } from "../form/content.ts";
import { draftsOf } from "../form/drafts.ts";
import { originOf } from "../form/origin.ts";
import { SHORTCUT } from "../form/queue.ts";
import { type Mailbox, MESSAGE_TYPE } from "../inbox/mailbox.ts";
import type { Subject } from "../wire.ts";
import { extract, lastAssistantText, toWire } from "./extract.ts";
import { walkMenus } from "./menus.ts";
import type { Tools } from "./tools.ts";
import { resultEntry } from "./transcript.ts";

const RESUME = { command: "/rich-questions resume" };

type Handler = (ctx: ExtensionContext, argument?: string) => Promise<void>;

export function registerCommands(runtime: Runtime, asker: Asker, tools: Tools, mailbox: Mailbox): void {
	const { pi, engine } = runtime;
	const shutdown = new AbortController();
	const tell = (ctx: ExtensionContext, key: string): void => ctx.ui.notify(runtime.text(key, RESUME), "info");

	async function askAndSend(ctx: ExtensionContext, subject: Subject): Promise<void> {
		asker.mark.set(ctx, "unfinished", undefined);
		const { reply, images } = await asker.ask(ctx, subject, { isWanted: true });
		if (reply.status === "aborted") return;
		if (reply.status === "error") return ctx.ui.notify(reply.text, "error");
		if (reply.status === "cancelled" || reply.status === "timed_out") return tell(ctx, "notice.draftKept");
		if (!ctx.isIdle()) tell(ctx, "notice.queued");
		const details = { ...(reply.details as object), tool: reply.tool };
		pi.sendMessage(
			{
				customType: MESSAGE_TYPE,
				content: images.length > 0 ? await contentOf(reply.text, images) : reply.text,
				display: true,
				details,
			},
			{ triggerTurn: true, deliverAs: "followUp" },
		);
	}

	const demo: Handler = async (ctx) => {
		const { reply } = await asker.ask(ctx, "demo", { isWanted: true });
		if (reply.status === "aborted") return;
		const sample = reply.status === "submitted" || reply.status === "chat" ? `${reply.text}\n\n` : "";
		ctx.ui.notify(`${sample}${runtime.text("notice.demoDone")}`, "info");
	};

	const resume: Handler = async (ctx) => {
		const { toResume: draft, submitted } = draftsOf(runtime, ctx);
		const correction = submitted && engine.call("reopen", submitted);
		if (correction) return visit(ctx, correction).then(() => mailbox.look(ctx));
		return draft ? askAndSend(ctx, { draft }) : tell(ctx, "notice.nothingToResume");
	};

	async function visit(ctx: ExtensionContext, id: string): Promise<void> {
		await asker.ask(ctx, { entry: { id, viewer: originOf(ctx, "private") } }, { isWanted: true });
	}

	async function inbox(ctx: ExtensionContext, declining = false): Promise<void> {
		const { pick } = await asker.ask(
			ctx,
			{ inbox: { viewer: originOf(ctx, "private"), declining } },
			{ isWanted: true },
		);
		if (!pick) return;
		if (pick === "declining") return inbox(ctx, true);
		if ("form" in pick) return visit(ctx, pick.form);
		if ("draft" in pick) return askAndSend(ctx, pick);
		const notice = engine.call("decline", pick.decline);
		if (notice) ctx.ui.notify(notice, "info");
	}

	const openWhatWaits: Handler = async (ctx) => {
		if (asker.queue.hurry()) return;
		const [only, ...others] = mailbox.waiting;
		if (!only && asker.mark.has("hint")) return local(ctx);
		await (only && others.length === 0 ? visit(ctx, only) : inbox(ctx));
	};

	const settings: Handler = async (ctx) => {
		while (["submitted", "cancelled"].includes(await walkMenus(runtime, asker, ctx, "main"))) tools.sync(ctx);
	};

	async function fromProse(ctx: ExtensionContext, isLocal = false): Promise<void> {
		const source = lastAssistantText(runtime, ctx);
		if (source === null) {
			if ((await walkMenus(runtime, asker, ctx, "offerDemo")) === "submitted") await demo(ctx);
			return;
		}
		const hasModel = isLocal || runtime.config.hasExtractionModel;
		if (!hasModel && (await walkMenus(runtime, asker, ctx, "model")) !== "submitted") return;
		const call = await extract(runtime, ctx, source, { signal: shutdown.signal, isLocal });
		if (call) await askAndSend(ctx, { call: { call, origin: originOf(ctx, "private") } });
	}

	const local: Handler = (ctx) => fromProse(ctx, true);

	const review: Handler = (ctx, target = "") => {
		const reply = target === "last" ? lastAssistantText(runtime, ctx) : null;
		return askAndSend(ctx, { review: { target, reply, origin: originOf(ctx, "private") } });
	};
	const subcommands = new Map<string, Handler>(
		Object.entries({ demo, inbox: (ctx: ExtensionContext) => inbox(ctx), local, resume, review, settings }),
	);
	pi.registerCommand("rich-questions", {
		description: runtime.text("command.main"),
		getArgumentCompletions: (prefix) =>
			[...subcommands.keys()]
				// With nothing left to complete there is no list, so Enter runs the command.
				.filter((name) => name.startsWith(prefix.trim()) && name !== prefix.trim())
				.map((name) => ({ value: name, label: name, description: runtime.text(`command.${name}`) })),
		handler: async (args, ctx) => {
			if (!ctx.hasUI) throw new Error("/rich-questions needs Pi's interactive or RPC mode.");
			runtime.refresh(ctx);
			const [, name = "", argument = ""] = /^(\S*)\s*(.*)$/s.exec(args.trim()) ?? [];
			const handler: Handler | undefined = name === "" ? (ctx) => fromProse(ctx) : subcommands.get(name);
			if (handler && (argument === "" || handler === review)) await handler(ctx, argument);
			else ctx.ui.notify(runtime.text("notice.usage", { names: [...subcommands.keys()].join(", ") }), "warning");
		},
	});

	pi.registerMessageRenderer<{ tool?: string }>(MESSAGE_TYPE, (message, { expanded }, theme) => {
		const box = new Box(1, 1, (text) => theme.bg("customMessageBg", text));
		box.addChild(new Text(theme.bold(theme.fg("customMessageLabel", runtime.text("transcript.answers"))), 0, 0));
		box.addChild(resultEntry(engine, theme, String(message.details?.tool), message, expanded));
		return box;
	});

	pi.on("session_start", (_event, ctx) => {
		if (draftsOf(runtime, ctx).unfinished.length > 0)
			asker.mark.set(ctx, "unfinished", runtime.text("notice.unfinished", RESUME));
		// rpiv-i18n has a command of this name, and two would both be renamed.
		if (pi.getCommands().some((command) => command.name === "languages")) return;
		pi.registerCommand("languages", {
			description: runtime.text("command.languages"),
			handler: async (_args, commandCtx) => void (await walkMenus(runtime, asker, commandCtx, "locale")),
		});
	});
	// The model may have asked it again, and the user finished it that way.
	pi.on("turn_end", (_event, ctx) => {
		if (asker.mark.has("unfinished") && draftsOf(runtime, ctx).unfinished.length === 0)
			asker.mark.set(ctx, "unfinished", undefined);
	});
	pi.on("agent_end", ({ messages }, ctx) => {
		const reply = messages.at(-1);
		// The shortcut is for a form that waits, while there is one.
		if (ctx.mode !== "tui" || reply?.role !== "assistant" || mailbox.waiting.length > 0) return;
		runtime.refresh(ctx);
		asker.mark.set(ctx, "hint", engine.call("hint", [toWire(reply), SHORTCUT]) ?? undefined);
	});
	pi.on("agent_start", (_event, ctx) => asker.mark.set(ctx, "hint", undefined));
	pi.on("session_tree", (_event, ctx) => asker.mark.set(ctx, "hint", undefined));
	pi.registerShortcut(SHORTCUT, { description: runtime.text("form.waiting"), handler: openWhatWaits });
	pi.on("session_shutdown", () => shutdown.abort());
}
