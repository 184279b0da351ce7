/** Compiles the code that a first form needs, in short slices, and none while the user types. */
import { type ExtensionContext, highlightCode } from "@earendil-works/pi-coding-agent";
import { visibleWidth } from "@earendil-works/pi-tui";
import type { Call, Origin } from "../wire.ts";
import type { Engine } from "./engine.ts";
import type { Runtime } from "./runtime.ts";

const PAUSE_MS = 20;
const QUIET_MS = 300;
const LANGUAGES = ["typescript", "sql", "javascript", "python", "json", "bash", "rust"];
const KEY_SLICES = 80;
const KEYS = Array.from({ length: 10 }, () => ["down", "up"]).flat();
const SAMPLE = 'import { a } from "b"; // c\nexport async function f(x: T): R { const y = await g(`x`, [1.5]); }';

const QUESTION = {
	question: "Which **one**?",
	header: "A",
	options: [{ label: "A", description: "B", preview: `# A\n\n- b\n\n\`\`\`ts\n${SAMPLE}\n\`\`\`` }],
};

/** Those that save a first form the most come first, because a call may come at any time. */
function slices(engine: Engine, theme: ExtensionContext["ui"]["theme"]): (() => unknown)[] {
	const highlighting = LANGUAGES.map((language) => () => highlightCode(SAMPLE, language));
	return [
		// Pi compiles its pattern for emoji when it first measures such a symbol.
		() => visibleWidth("❯"),
		...highlighting,
		// The second run of a regular expression is the one that compiles it to machine code.
		() => visibleWidth("★"),
		...highlighting,
		// Compiled code is shared between instances, so the form engine gains without being touched.
		() => {
			// A private form is not put in the inbox.
			const origin: Origin = { agent: "", cwd: "", waiting: "private", session: "" };
			const call: Call = { tool: "ask_rich_questions", args: JSON.stringify({ questions: [QUESTION, QUESTION] }) };
			engine.call("open", { form: 0, subject: { call: { call, origin } }, drafts: [], mirror: [], entry: null });
			engine.call("show", [0, { screen: {} }]);
		},
		() => {
			engine.call("announce", [0, ""]);
			engine.call("view", { form: 0, columns: 120, rows: 40, now: 0 });
		},
		() => engine.call("close", [0, "aborted"]),
		() => {
			engine.useTheme(theme);
			engine.call("open", { form: 0, subject: "demo", drafts: [], mirror: [], entry: null });
			engine.call("show", [0, { screen: {} }]);
		},
		() => engine.call("view", { form: 0, columns: 120, rows: 40, now: 0 }),
		// V8 optimises only code that has run many times.
		...Array.from({ length: KEY_SLICES }, () => () => {
			for (const key of KEYS) engine.call("input", { form: 0, input: { key }, now: 0, size: [120, 40] });
		}),
		() => engine.call("close", [0, "aborted"]),
		() => engine.call("sweep", null),
	];
}

export function warmUp(runtime: Runtime, ctx: ExtensionContext): void {
	const steps = slices(runtime.engine, ctx.ui.theme);
	const timer = setInterval(() => {
		if (runtime.msSinceKey() < QUIET_MS) return;
		try {
			steps.shift()?.();
		} catch {
			steps.length = 0;
		}
		if (steps.length === 0) clearInterval(timer);
	}, PAUSE_MS).unref();
	runtime.pi.on("session_shutdown", () => clearInterval(timer));
}
