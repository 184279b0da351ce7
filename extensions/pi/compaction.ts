/** Gives the model the decisions that a compaction has summarised away. Nothing of it is stored in the session. */
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { foreignJson } from "../engine/engine.ts";
import type { Runtime } from "../engine/runtime.ts";
import { originOf } from "../form/origin.ts";
import { MESSAGE_TYPE } from "../inbox/mailbox.ts";
import type { StoredResult, Tool } from "../wire.ts";
import { textOf } from "./transcript.ts";

/** No more than these can fit. */
const NEWEST = 100;

function resultsIn(entry: SessionEntry, tools: ReadonlySet<string>): StoredResult[] {
	if (entry.type === "custom_message" && entry.customType === MESSAGE_TYPE) {
		const tool = String((entry.details as { tool?: unknown } | undefined)?.tool);
		return [{ tool, text: textOf(entry.content), details: foreignJson(entry.details) }];
	}
	if (entry.type !== "message" || entry.message.role !== "toolResult" || !tools.has(entry.message.toolName)) return [];
	return [
		{ tool: entry.message.toolName, text: textOf(entry.message.content), details: foreignJson(entry.message.details) },
	];
}

export function remindAfterCompaction({ pi, engine }: Runtime, tools: ReadonlySet<Tool>): void {
	pi.on("context", ({ messages }, ctx) => {
		const summary = messages.findIndex((message) => message.role === "compactionSummary");
		if (summary < 0) return undefined;
		const branch = ctx.sessionManager.getBranch();
		const compaction = branch.findLast((entry) => entry.type === "compaction");
		const kept = branch.findIndex((entry) => entry.id === compaction?.firstKeptEntryId || entry === compaction);
		const results = branch
			.slice(0, kept)
			.flatMap((entry) => resultsIn(entry, tools))
			.slice(-NEWEST);
		const content = engine.call("reminder", [results, originOf(ctx, "deferred")]);
		if (!content) return undefined;
		const timestamp = messages[summary]?.timestamp ?? 0;
		return {
			messages: messages.toSpliced(summary + 1, 0, {
				role: "custom",
				customType: "askform-decisions",
				content,
				display: false,
				timestamp,
			}),
		};
	});
}
