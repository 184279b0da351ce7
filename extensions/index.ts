/** Loads the engine and the rest of the extension side by side. */
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/** Every file costs Pi's start a little, so a build that has esbuild joins them into this one. */
const BUNDLE = "./engine/bundle.ts";

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const compile = async (): Promise<WebAssembly.Module> => WebAssembly.compile(readFileSync(beside("askform.wasm")));

export default async function askform(pi: ExtensionAPI): Promise<void> {
	try {
		const compiling = compile();
		const loading: Promise<typeof import("./main.ts")> = import(existsSync(beside(BUNDLE)) ? BUNDLE : "./main.ts");
		const [module, { start }] = await Promise.all([compiling, loading]);
		start(pi, module);
	} catch (error) {
		// A throw from here would stop Pi from starting.
		explainMissingEngine(pi, String(error));
	}
}

function explainMissingEngine(pi: ExtensionAPI, reason: string): void {
	const folder = beside("..");
	const notice = `askform is off, because its engine did not load (${reason}). Reinstall it, or run \`npm run build\` in ${folder}, then /reload.`;
	pi.on("session_start", (_event, ctx) => ctx.ui.notify(notice, "error"));
	pi.registerCommand("rich-questions", {
		description: "askform is off",
		handler: async (_args, ctx) => ctx.ui.notify(notice, "error"),
	});
}
