/** Puts the extension together. */
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { flagValue, rpivI18nWillLoad } from "./engine/command-line.ts";
import { Runtime } from "./engine/runtime.ts";
import { warmEngineUp, warmPiUp } from "./engine/warm-up.ts";
import { Asker } from "./form/asker.ts";
import { hostChildren } from "./inbox/children.ts";
import { Mailbox } from "./inbox/mailbox.ts";
import { publishBridges } from "./pi/bridges.ts";
import { registerCommands } from "./pi/commands.ts";
import { Tools } from "./pi/tools.ts";

export function start(pi: ExtensionAPI, module: WebAssembly.Module): void {
	const runtime = new Runtime(pi, module);
	if (flagValue("--locale") !== null && !rpivI18nWillLoad()) {
		pi.registerFlag("locale", { type: "string", description: "The language of forms, such as de or pt-BR" });
	}
	const asker = new Asker(runtime);
	const mailbox = new Mailbox(runtime, asker.mark);
	registerCommands(runtime, asker, new Tools(runtime, asker, mailbox), mailbox);
	hostChildren(runtime, asker);
	publishBridges(pi, asker);
	// The mode is not known yet, and the rest of Pi's start is the best time for this.
	if (process.stdout.isTTY) setImmediate(warmEngineUp, module);
	pi.on("session_start", (_event, ctx) => {
		if (ctx.mode === "tui") warmPiUp(runtime, ctx);
	});
}
