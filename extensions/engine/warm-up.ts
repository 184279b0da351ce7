/** Compiles the code that a first form needs: the engine's in another thread, and Pi's in slices between keys. */
import { type ExtensionContext, highlightCode } from "@earendil-works/pi-coding-agent";
import { visibleWidth } from "@earendil-works/pi-tui";
import { clamp } from "./clamp.ts";
import type { Runtime } from "./runtime.ts";

const PAUSE_MS = 20;
const QUIET_MS = 300;
const CALL_SLICES = 30;
const LANGUAGES = ["typescript", "sql", "javascript", "python", "json", "bash", "rust"];
const SAMPLE = 'import { a } from "b"; // c\nexport async function f(x: T): R { const y = await g(`x`, [1.5]); }';

/** It is the source of a worker, so it refers to nothing outside itself. Its engine can reach no file. */
function rehearse(): void {
	const { workerData: module } = process.getBuiltinModule("node:worker_threads");
	const nothing = (): number => 0;
	const host = {
		respond: nothing,
		panicked: nothing,
		draw: nothing,
		width: () => 1,
		highlight: nothing,
		diagram: nothing,
		editor: nothing,
		system: nothing,
	};
	const engine = new WebAssembly.Instance(module, { host }).exports as {
		memory: WebAssembly.Memory;
		input(length: number): number;
		run(): void;
	};
	function run(request: string): void {
		const at = engine.input(request.length);
		Buffer.from(engine.memory.buffer).write(request, at);
		engine.run();
	}
	run("rehearse\nfalse");
	// The longer part waits until Pi has started, and needs the processor no more.
	setTimeout(run, 1500, "rehearse\ntrue");
}

/** V8 compiles a function when it is first called, and optimises it after many calls, for all threads at once. */
export function warmEngineUp(module: WebAssembly.Module): void {
	try {
		const { Worker } = process.getBuiltinModule("node:worker_threads");
		new Worker(`(${rehearse})()`, { eval: true, workerData: module, execArgv: [], env: {} })
			.on("error", () => {})
			.unref();
	} catch {
		// The first form is only slower.
	}
}

export function warmPiUp(runtime: Runtime, ctx: ExtensionContext): void {
	const highlighting = LANGUAGES.map((language) => () => highlightCode(SAMPLE, language));
	// Those that save a first form the most come first, because a call may come at any time.
	const slices: (() => unknown)[] = [
		// Pi compiles its pattern for emoji when it first measures such a symbol.
		() => visibleWidth("❯"),
		...highlighting,
		// The second run of a regular expression is the one that compiles it to machine code.
		() => visibleWidth("★"),
		() => runtime.formEngine.useTheme(ctx.ui.theme),
		...highlighting,
		// Each key passes through this code, which V8 optimises only once it has run many times.
		...Array.from({ length: CALL_SLICES }, () => () => {
			for (let call = 0; call < 100; call++) clamp(`\x1b[1m─${runtime.text("hint.help")}`, process.stdout.columns);
		}),
		() => runtime.engine.call("sweep", null),
	];
	const timer = setInterval(() => {
		if (runtime.msSinceKey() < QUIET_MS) return;
		try {
			slices.shift()?.();
		} catch {
			slices.length = 0;
		}
		if (slices.length === 0) clearInterval(timer);
	}, PAUSE_MS).unref();
	runtime.pi.on("session_shutdown", () => clearInterval(timer));
}
