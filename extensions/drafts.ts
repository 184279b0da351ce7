/** Draft records in Pi's session. They are entries on the current branch, and never reach the model. */
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { JsonValue } from "./wire.ts";

const ENTRY_TYPE = "askform-draft";

type DraftRecord = JsonValue & { form?: string };

/** The records of the form with this key or, without one, of the latest form. */
export function storedRecords(ctx: ExtensionContext, key?: string): JsonValue[] {
	const records = ctx.sessionManager
		.getBranch()
		.flatMap((entry) => (entry.type === "custom" && entry.customType === ENTRY_TYPE ? [entry.data as DraftRecord] : []))
		.filter((record) => record?.form);
	const wanted = key ?? records.at(-1)?.form;
	return records.filter((record) => record.form === wanted);
}

export function storeRecord(pi: ExtensionAPI, record: JsonValue): void {
	try {
		pi.appendEntry(ENTRY_TYPE, record);
	} catch {
		// The session is gone or its disk is full. The answers still reach the caller, so the form goes on.
	}
}
