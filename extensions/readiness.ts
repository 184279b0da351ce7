/** Holds a form back while its keys would come from something else that the user is doing. */
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Runtime } from "./runtime.ts";

const QUIET_MS = 700;
const POLL_MS = 50;
const WIDGET = "askform-waiting";

export class Readiness {
	readonly #runtime: Runtime;
	#inDialog = false;

	constructor(runtime: Runtime) {
		this.#runtime = runtime;
		// A custom component may be a panel that never closes, so only Pi's own dialogs are waited for.
		runtime.pi.on("ui_prompt_start", ({ kind }) => {
			this.#inDialog = kind !== "custom";
		});
		runtime.pi.on("ui_prompt_end", () => {
			this.#inDialog = false;
		});
	}

	async wait(ctx: ExtensionContext, signal: AbortSignal): Promise<void> {
		const isTyping = (): boolean => this.#runtime.hadKeyWithin(QUIET_MS) && ctx.ui.getEditorText() !== "";
		const isBusy = (): boolean => !signal.aborted && (this.#inDialog || isTyping());
		if (!isBusy()) return;
		ctx.ui.setWidget(WIDGET, [ctx.ui.theme.fg("accent", `? ${this.#runtime.text("form.waiting")}`)]);
		const { ui } = ctx;
		while (isBusy()) await sleep(POLL_MS);
		ui.setWidget(WIDGET, undefined);
	}
}
