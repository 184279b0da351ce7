/** Calls and results in Pi's transcript. */
import type { Theme } from "@earendil-works/pi-coding-agent";
import type { Component } from "@earendil-works/pi-tui";
import { clamp } from "../engine/clamp.ts";
import { type Engine, foreignJson } from "../engine/engine.ts";
import type { Tool } from "../wire.ts";

type Content = string | ({ type: "text"; text: string } | { type: string })[];

export function textOf(content: Content | undefined): string {
	if (typeof content === "string") return content;
	return (content ?? []).flatMap((part) => (part.type === "text" && "text" in part ? [part.text] : [])).join("\n");
}

/** A component that is drawn once for each width and theme, and that never throws. */
function drawn(engine: Engine, theme: Theme, draw: (width: number) => string[]): Component {
	let cached: { width: number; lines: string[] } | undefined;
	return {
		invalidate: () => {
			cached = undefined;
		},
		render: (width) => {
			if (cached?.width === width) return cached.lines;
			try {
				engine.useTheme(theme);
				cached = { width, lines: draw(Math.max(0, width)).map((line) => clamp(line, width)) };
			} catch {
				cached = { width, lines: [] };
			}
			return cached.lines;
		},
	};
}

export function callEntry(engine: Engine, theme: Theme, tool: Tool, args: () => string): Component {
	return drawn(engine, theme, (width) => engine.call("call", { tool, args: args(), width }));
}

export function resultEntry(
	engine: Engine,
	theme: Theme,
	tool: string,
	result: { content?: Content; details?: unknown },
	expanded: boolean,
): Component {
	return drawn(engine, theme, (width) =>
		engine.call("result", {
			tool,
			text: textOf(result.content),
			details: foreignJson(result.details),
			expanded,
			width,
		}),
	);
}
