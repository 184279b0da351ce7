import { fileURLToPath } from "node:url";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { flagValue, rpivI18nWillLoad } from "./engine/command-line.ts";
import { compileEngine, wasmUrl } from "./engine/engine.ts";
import { Runtime } from "./engine/runtime.ts";
import { reasonOf } from "./engine/system.ts";
import { warmUp } from "./engine/warm-up.ts";
import { Asker } from "./form/asker.ts";
import { hostChildren } from "./inbox/children.ts";
import { Mailbox } from "./inbox/mailbox.ts";
import { publishBridges } from "./pi/bridges.ts";
import { registerCommands } from "./pi/commands.ts";
import { Tools } from "./pi/tools.ts";

export default function askform(pi: ExtensionAPI): void {
	if (flagValue("--locale") !== null && !rpivI18nWillLoad()) {
		pi.registerFlag("locale", { type: "string", description: "The language of forms, such as de or pt-BR" });
	}
	let runtime: Runtime;
	try {
		runtime = new Runtime(pi, compileEngine());
	} catch (error) {
		// A throw from here would stop Pi from starting.
		explainMissingEngine(pi, reasonOf(error));
		return;
	}
	const asker = new Asker(runtime);
	const mailbox = new Mailbox(runtime, asker.mark);
	registerCommands(runtime, asker, new Tools(runtime, asker, mailbox), mailbox);
	hostChildren(runtime, asker);
	publishBridges(pi, asker);
	pi.on("session_start", (_event, ctx) => {
		if (ctx.mode === "tui") warmUp(runtime, ctx);
	});
}

function explainMissingEngine(pi: ExtensionAPI, reason: string): void {
	const folder = fileURLToPath(new URL("..", wasmUrl));
	const notice = `askform is off, because its engine did not load (${reason}). Reinstall it, or run \`npm run build\` in ${folder}, then /reload.`;
	pi.on("session_start", (_event, ctx) => ctx.ui.notify(notice, "error"));
	pi.registerCommand("rich-questions", {
		description: "askform is off",
		handler: async (_args, ctx) => ctx.ui.notify(notice, "error"),
	});
}
