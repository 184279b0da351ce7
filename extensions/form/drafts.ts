/** Draft records in Pi's session. They are entries on the current branch, and never reach the model. */
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Runtime } from "../engine/runtime.ts";
import type { Drafts, JsonValue, Subject } from "../wire.ts";

export const DRAFT_ENTRY = "askform-draft";

type DraftRecord = { [field: string]: JsonValue };

function records(ctx: ExtensionContext): DraftRecord[] {
	return ctx.sessionManager
		.getBranch()
		.flatMap((entry) =>
			entry.type === "custom" && entry.customType === DRAFT_ENTRY ? [{ ...(entry.data as object) }] : [],
		);
}

/** The calls are left out, because they are most of the bytes and the engine needs none of them for this. */
export function draftsOf(runtime: Runtime, ctx: ExtensionContext): Drafts {
	return runtime.engine.call(
		"drafts",
		records(ctx).map(({ asked: _asked, call: _call, ...outline }) => outline),
	);
}

/** The records that the engine may need to open this subject. */
export function recordsFor(runtime: Runtime, ctx: ExtensionContext, subject: Subject): JsonValue[] {
	if (typeof subject !== "object" || "menu" in subject || "entry" in subject) return [];
	const keys: JsonValue[] =
		"draft" in subject ? [subject.draft] : draftsOf(runtime, ctx)["inbox" in subject ? "unfinished" : "searched"];
	// One that names no form is damaged, and the engine has to see that.
	return keys.length === 0 ? [] : records(ctx).filter(({ form }) => form === undefined || keys.includes(form));
}
