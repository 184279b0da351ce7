/** Runs `crates/tab`, which decides everything that the page does to a form. */
import type { MESSAGES } from "./text.ts";
import type { Effect, Gesture, View } from "./wire.ts";

interface Operations {
	open: [[start: unknown, tab: number, lang: string, messages: typeof MESSAGES, now: number], null];
	handle: [[Gesture, now: number], Effect];
	view: [[], View];
	/** The body of the next exchange. */
	request: [[], unknown];
	take: [[synced: unknown, now: number], null];
	fail: [[status: number], null];
	refuse: [[notice: string], null];
	kept: [[], unknown];
	markedLabel: [[question: number, choice: number], [string, boolean][] | null];
	find: [[question: number, text: string], number[]];
	plainPreview: [[question: number, choice: number], string | null];
	plainLines: [[question: number, start: number, end: number], string[]];
}

interface Exports {
	memory: WebAssembly.Memory;
	buffer(length: number): number;
	run(): number;
}

const wellFormed = (_: string, value: unknown): unknown => (typeof value === "string" ? value.toWellFormed() : value);

export class Engine {
	readonly #exports: Exports;

	private constructor(exports: Exports) {
		this.#exports = exports;
	}

	static async load(): Promise<Engine> {
		const { href } = document.getElementById("engine") as HTMLLinkElement;
		const { instance } = await WebAssembly.instantiateStreaming(fetch(href));
		return new Engine(instance.exports as unknown as Exports);
	}

	/** The result as JSON. */
	json<Name extends keyof Operations>(name: Name, ...argument: Operations[Name][0]): string {
		const { memory, buffer, run } = this.#exports;
		const bytes = (length: number): Uint8Array => {
			// The memory may grow, so it is looked at only after that.
			const start = buffer(length);
			return new Uint8Array(memory.buffer, start, length);
		};
		const request = new TextEncoder().encode(`${name}\n${JSON.stringify(argument, wellFormed)}`);
		bytes(request.length).set(request);
		return new TextDecoder().decode(bytes(run()));
	}

	call<Name extends keyof Operations>(name: Name, ...argument: Operations[Name][0]): Operations[Name][1] {
		return JSON.parse(this.json(name, ...argument));
	}
}
