/** Compiles the code that a first form needs, in short slices, and none while the user types. */
import { type ExtensionContext, highlightCode } from "@earendil-works/pi-coding-agent";
import { visibleWidth } from "@earendil-works/pi-tui";
import type { Runtime } from "./runtime.ts";

const PAUSE_MS = 30;
const QUIET_MS = 300;
/** Pi compiles its pattern for emoji when it first measures one of these. */
const SYMBOLS = ["○", "★", "❯"];
const LANGUAGES = ["sql", "typescript", "javascript", "python", "json", "bash", "rust"];
const KEY_SLICES = 80;
const KEYS = Array.from({ length: 10 }, () => ["down", "up"]).flat();
const SAMPLE = 'import { a } from "b"; // c\nexport async function f(x: T): R { const y = await g(`x`, [1.5]); }';

export function warmUp({ pi, engine }: Runtime, ctx: ExtensionContext): void {
	const { theme } = ctx.ui;
	// Compiled code is shared between instances, so the form engine gains without being touched.
	const steps: (() => unknown)[] = [
		() => {
			engine.useTheme(theme);
			engine.call("load", "demo");
			engine.call("open", { presenter: { screen: {} }, saved: [], unsaved: [], resume: false });
		},
		...SYMBOLS.map((symbol) => () => visibleWidth(symbol)),
		// The second run of a regular expression is the one that compiles it to machine code.
		...LANGUAGES.flatMap((language) => Array.from({ length: 2 }, () => () => highlightCode(SAMPLE, language))),
		() => engine.call("view", { columns: 120, rows: 40, now: 0 }),
		// V8 optimises only code that has run many times.
		...Array.from({ length: KEY_SLICES }, () => () => {
			for (const key of KEYS) engine.call("input", { input: { key }, now: 0, size: [120, 40] });
		}),
		() => engine.call("close", "aborted"),
	];
	let quietAt = 0;
	const stopListening = ctx.ui.onTerminalInput(() => {
		quietAt = performance.now() + QUIET_MS;
		return undefined;
	});
	const timer = setInterval(() => {
		if (performance.now() < quietAt) return;
		try {
			steps.shift()?.();
		} catch {
			steps.length = 0;
		}
		if (steps.length > 0) return;
		clearInterval(timer);
		stopListening();
	}, PAUSE_MS).unref();
	pi.on("session_shutdown", () => clearInterval(timer));
}
