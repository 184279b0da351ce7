/** Tells the user that a form has started to wait. */
import { spawn } from "node:child_process";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { reasonOf } from "../engine/system.ts";
import type { Notification } from "../wire.ts";

export function notify(ctx: ExtensionContext, { sequence, command: [program, ...args] }: Notification): void {
	if (sequence && ctx.mode === "tui") process.stdout.write(sequence);
	if (program === undefined) return;
	const warn = (error: unknown): void => {
		try {
			ctx.ui.notify(`askform: notify: ${reasonOf(error)}`, "warning");
		} catch {
			// The session has been replaced meanwhile.
		}
	};
	try {
		spawn(program, args, { stdio: "ignore", detached: true }).on("error", warn).unref();
	} catch (error) {
		warn(error);
	}
}
