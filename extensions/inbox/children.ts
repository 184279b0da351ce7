/** Shows the forms of the agents that run under an interactive Pi. */
import { existsSync } from "node:fs";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Runtime } from "../engine/runtime.ts";
import { watchFolder } from "../engine/watch.ts";
import type { Asker } from "../form/asker.ts";

/** A child that is killed leaves no trace in the folder. */
const CHILD_CHECK_MS = 1000;

export function hostChildren(runtime: Runtime, asker: Asker): void {
	const { pi, engine } = runtime;
	const shown = new Map<string, AbortController>();
	let stop = (): void => {};
	let folder: string | undefined;

	function look(ctx: ExtensionContext): void {
		const waiting = engine.call("children", null);
		for (const [id, form] of shown) if (!waiting.includes(id)) form.abort();
		for (const id of waiting.filter((id) => !shown.has(id))) {
			const form = new AbortController();
			shown.set(id, form);
			const timer = setInterval(() => look(ctx), CHILD_CHECK_MS).unref();
			void asker.ask(ctx, { entry: { id, viewer: null } }, { signal: form.signal }).finally(() => clearInterval(timer));
		}
	}

	function adopt(ctx: ExtensionContext): void {
		const parenthood = engine.call("adopt", null);
		if (!parenthood) return;
		process.env.ASKFORM_PARENT = parenthood.name;
		folder = parenthood.folder;
		stop = watchFolder(folder, () => look(ctx));
	}

	pi.on("session_start", (_event, ctx) => {
		if (ctx.mode !== "tui") return;
		// Pi's first frame need not wait for the disk. No tool can have run by then.
		const adopting = setImmediate(adopt, ctx);
		stop = () => clearImmediate(adopting);
	});
	// The state folder may have been deleted, and only a tool can start a child.
	pi.on("tool_execution_start", (_event, ctx) => {
		if (!folder || existsSync(folder)) return;
		stop();
		adopt(ctx);
	});
	pi.on("session_shutdown", ({ reason }, ctx) => {
		stop();
		// After any other reason, the next session goes on showing them.
		if (reason === "quit" && ctx.mode === "tui") engine.call("disown", null);
	});
}
