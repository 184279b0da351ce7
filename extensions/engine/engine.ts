/** The Rust engine, as a WebAssembly instance that is replaced after a trap. */
import { highlightCode, type Theme, type ThemeColor } from "@earendil-works/pi-coding-agent";
import { getCapabilities } from "@earendil-works/pi-tui";
import type { Colors, Config, Environment, Operations } from "../wire.ts";
import { widthOf } from "./clamp.ts";
import { drawDiagram } from "./diagram.ts";
import { reasonOf, system } from "./system.ts";

interface Exports {
	memory: WebAssembly.Memory;
	input(length: number): number;
	run(): void;
}

export interface EditorLayout {
	lines: string[];
	cursorLine: number;
}

const THEME_COLORS: Record<keyof Colors, ThemeColor> = {
	accent: "accent",
	muted: "muted",
	dim: "dim",
	success: "success",
	warning: "warning",
	error: "error",
	border: "border",
	heading: "mdHeading",
	link: "mdLink",
	code: "mdCode",
	codeBlock: "mdCodeBlock",
	quote: "mdQuote",
	bullet: "mdListBullet",
};

/** JSON that Rust can read: `JSON.stringify` writes a lone surrogate as an escape, which Rust refuses. */
function wellFormedJson(value: unknown): string {
	const json = JSON.stringify(value ?? null);
	if (!json.includes("\\ud")) return json;
	return json.replace(/\\(?:\\|ud[89a-f][0-9a-f]{2})/g, (found) => (found.length === 2 ? found : "\ufffd"));
}

/** JSON for a value from a model or another extension, which may be cyclic or nested past the stack. */
export function foreignJson(value: unknown): string {
	try {
		return wellFormedJson(value);
	} catch {
		return "null";
	}
}

export class Engine {
	layOutEditor: (width: number) => EditorLayout = () => ({ lines: [""], cursorLine: 0 });
	/** The lines of the last frame. */
	drawn = "";
	/** Counts the traps, each of which cost the engine its forms. */
	traps = 0;
	readonly #module: WebAssembly.Module;
	#exports: Exports | undefined;
	#view: Buffer = Buffer.alloc(0);
	#response = "";
	#panic: string | undefined;
	#environment: Environment | undefined;
	#colors: [Colors, boolean] | undefined;

	constructor(module: WebAssembly.Module) {
		this.#module = module;
	}

	/** Throws after a trap. The next call then starts a new instance, with the settings and colours but no forms. */
	call<Name extends keyof Operations>(name: Name, argument: Operations[Name][0]): Operations[Name][1] {
		return this.request(name, argument) as Operations[Name][1];
	}

	/** The same, for a module that has other operations. */
	request(name: string, argument: unknown): unknown {
		try {
			const exports = this.#exports ?? this.#start();
			this.#write(`${name}\n${wellFormedJson(argument)}`);
			exports.run();
			return JSON.parse(this.#response);
		} catch (error) {
			const reason = this.#panic ?? reasonOf(error);
			this.#exports = this.#panic = undefined;
			this.traps++;
			throw new Error(reason);
		} finally {
			this.#response = "";
		}
	}

	configure(environment: Environment): Config {
		this.#environment = environment;
		return this.call("configure", environment);
	}

	useTheme(theme: Theme): void {
		const opening = (color: ThemeColor): string => theme.fg(color, "\0").split("\0")[0] ?? "";
		const entries = Object.entries(THEME_COLORS).map(([role, color]) => [role, opening(color)]);
		this.#colors = [Object.fromEntries(entries) as Colors, getCapabilities().hyperlinks === true];
		this.call("colors", this.#colors);
	}

	#start(): Exports {
		const host = {
			respond: (at: number, length: number): void => {
				this.#response = this.#read(at, length);
			},
			panicked: (at: number, length: number): void => {
				this.#panic = this.#read(at, length);
			},
			draw: (at: number, length: number): void => {
				this.drawn = this.#read(at, length);
			},
			width: (at: number, length: number): number => widthOf(this.#read(at, length)),
			highlight: (at: number, length: number): void => {
				const [language, ...code] = this.#read(at, length).split("\n");
				this.#write(highlightCode(code.join("\n"), language).join("\n"));
			},
			diagram: (at: number, length: number): void => this.#write(drawDiagram(this.#read(at, length))),
			system: (at: number, length: number): void => this.#write(system(this.#read(at, length))),
			editor: (width: number): number => {
				const { lines, cursorLine } = this.layOutEditor(width);
				this.#write(lines.join("\n"));
				return cursorLine;
			},
		};
		const exports = new WebAssembly.Instance(this.#module, { host }).exports as unknown as Exports;
		this.#exports = exports;
		this.#view = Buffer.alloc(0);
		if (this.#environment) this.call("configure", this.#environment);
		if (this.#colors) this.call("colors", this.#colors);
		return exports;
	}

	/** The engine's memory. A view of it goes stale when it grows. */
	#memory(): Buffer {
		if (this.#view.length === 0 && this.#exports) this.#view = Buffer.from(this.#exports.memory.buffer);
		return this.#view;
	}

	#read(at: number, length: number): string {
		return this.#memory().toString("utf8", at >>> 0, (at >>> 0) + length);
	}

	#write(text: string): void {
		const length = Buffer.byteLength(text);
		const at = this.#exports?.input(length) ?? 0;
		this.#memory().write(text, at >>> 0, length);
	}
}
