/** The lines beside Pi's editor that say what waits for the user. */
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";

const WIDGET = "askform-waiting";

export class Mark {
	readonly #lines = new Map<string, string>();
	#shown = "";
	#isCovered = false;

	has(name: string): boolean {
		return this.#lines.has(name);
	}

	set(ctx: ExtensionContext, name: string, text: string | undefined): void {
		if (text) this.#lines.set(name, text);
		else this.#lines.delete(name);
		this.#draw(ctx);
	}

	/** An open form has the user's attention, and needs the rows. */
	cover(ctx: ExtensionContext, isCovered: boolean): void {
		this.#isCovered = isCovered;
		this.#draw(ctx);
	}

	#draw(ctx: ExtensionContext): void {
		const entries = this.#isCovered ? [] : [...this.#lines];
		const lines = entries.map(([, text]) => `? ${text}`);
		if (lines.join("\n") === this.#shown) return;
		this.#shown = lines.join("\n");
		try {
			const painted =
				ctx.mode === "tui"
					? entries.map(([name, text]) => ctx.ui.theme.fg(name === "hint" ? "dim" : "accent", `? ${text}`))
					: lines;
			ctx.ui.setWidget(WIDGET, lines.length > 0 ? painted : undefined);
		} catch {
			// The session has been replaced, and its widgets have gone with it.
		}
	}
}
