/** Pi, as the asker of a form. */
import { existsSync } from "node:fs";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Runtime } from "../engine/runtime.ts";
import type { Origin, Waiting } from "../wire.ts";

export function originOf(ctx: ExtensionContext, waiting: Waiting): Origin {
	return { agent: "Pi", cwd: ctx.cwd, waiting, session: ctx.sessionManager.getSessionId() };
}

/** Pi writes no session file before the first message, so until then the draft of a bridge's form is kept in the inbox. */
export function originOfBridge(ctx: ExtensionContext): Origin {
	const origin = originOf(ctx, "private");
	return existsSync(ctx.sessionManager.getSessionFile() ?? "") ? origin : { ...origin, session: undefined };
}

/** The interactive Pi that shows this one's forms, if this one cannot. */
export function parentOf(runtime: Runtime, ctx: ExtensionContext): string | undefined {
	const parent = process.env.ASKFORM_PARENT;
	return !ctx.hasUI && parent && runtime.engine.call("hosts", parent) ? parent : undefined;
}

/** `null` if nobody can be asked. */
export function originOfCall(runtime: Runtime, ctx: ExtensionContext, callId: string): Origin | null {
	const origin = { ...originOf(ctx, "blocking"), callId };
	if (ctx.hasUI) return origin;
	const parent = parentOf(runtime, ctx);
	return parent ? { ...origin, agent: runtime.pi.getSessionName() || "Pi subagent", parent } : null;
}

/** The text of the message that has made this call. */
export function reasonsOf(ctx: ExtensionContext, callId: string): string | undefined {
	let entry = ctx.sessionManager.getLeafEntry();
	while (entry && (entry.type !== "message" || entry.message.role === "toolResult"))
		entry = entry.parentId ? ctx.sessionManager.getEntry(entry.parentId) : undefined;
	const parts = entry?.type === "message" && entry.message.role === "assistant" ? entry.message.content : [];
	if (!parts.some((part) => part.type === "toolCall" && part.id === callId)) return undefined;
	return parts.flatMap((part) => (part.type === "text" ? [part.text.toWellFormed()] : [])).join("\n\n");
}
