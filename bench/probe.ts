/**
 * Times any extension from outside. Load it before that extension, and `probe-end.ts` after it.
 *
 * `open` runs from the tool call to the end of the first frame, and `key` is one key with the frame after it.
 */
import { appendFileSync } from "node:fs";

export const log = (kind, value) => appendFileSync("probe.jsonl", `${JSON.stringify({ kind, value })}\n`);

function watch(component, calledAt) {
	const [render, handleInput] = [component.render.bind(component), component.handleInput.bind(component)];
	const state = { isOpen: false, inputMs: undefined };
	component.handleInput = (data) => {
		const start = performance.now();
		handleInput(data);
		state.inputMs = (state.inputMs ?? 0) + performance.now() - start;
	};
	component.render = (width) => {
		const start = performance.now();
		const lines = render(width);
		const end = performance.now();
		if (!state.isOpen) log("open", end - calledAt);
		else if (state.inputMs !== undefined) log("key", state.inputMs + end - start);
		Object.assign(state, { isOpen: true, inputMs: undefined });
		return lines;
	};
	return component;
}

export default function (pi) {
	const shared = { memories: [], calledAt: 0 };
	globalThis.probe = shared;
	WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
		construct(Instance, [module, imports]) {
			const instance = new Instance(module, imports);
			if (imports?.host) shared.memories.push(instance.exports.memory);
			return instance;
		},
	});
	const wrapped = new WeakSet();
	pi.on("tool_call", (_event, { ui }) => {
		shared.calledAt = performance.now();
		if (wrapped.has(ui)) return;
		wrapped.add(ui);
		const custom = ui.custom.bind(ui);
		ui.custom = (factory, options) =>
			custom(async (...args) => watch(await factory(...args), shared.calledAt), options);
	});
	pi.on("session_start", () => {
		shared.sessionAt = performance.now();
	});
	shared.loadAt = performance.now();
}
