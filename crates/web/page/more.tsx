/** Buttons that a narrow screen shows only when asked to. */
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { text } from "./text.ts";

export function More({ children, sign = "⋯" }: { children: ComponentChildren; sign?: string }): JSX.Element {
	const [isOpen, setOpen] = useState(false);
	return (
		<>
			<button
				type="button"
				class="quiet more"
				aria-label={text("page.more")}
				aria-expanded={isOpen}
				onClick={() => setOpen(!isOpen)}
			>
				{sign}
			</button>
			<span class="rest">{children}</span>
		</>
	);
}
