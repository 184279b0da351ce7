/** The form as a Pi component: keys and clicks go to the engine, and its frames come back. */
import type { ExtensionContext, KeybindingsManager, Theme } from "@earendil-works/pi-coding-agent";
import type {
	AutocompleteProvider,
	Component,
	Focusable,
	Keybinding,
	OverlayHandle,
	TUI,
	TuiMouseEvent,
	TuiMouseEventResult,
} from "@earendil-works/pi-tui";
import { clamp } from "../engine/clamp.ts";
import type { Runtime } from "../engine/runtime.ts";
import { reasonOf } from "../engine/system.ts";
import type { PaintedFrame, Update } from "../wire.ts";
import { Editors } from "./editors.ts";
import { editExternally } from "./external-editor.ts";
import { gatheringPastes, inputOf, textOf } from "./keys.ts";
import type { OpenForm } from "./open-form.ts";
import { originOf } from "./origin.ts";

/** Pi's bindings for the form's commands of the same meaning. */
const BINDINGS: Record<string, Keybinding> = {
	up: "tui.select.up",
	down: "tui.select.down",
	pageUp: "tui.select.pageUp",
	pageDown: "tui.select.pageDown",
	confirm: "tui.select.confirm",
	back: "tui.select.cancel",
	editorSave: "tui.input.submit",
	editorExternal: "app.editor.external",
};
const IDLE_MS = 10;
const FOCUS_IN = "\x1b[I";
const FOCUS_OUT = "\x1b[O";

interface Terminal {
	tui: TUI;
	theme: Theme;
	keybindings: KeybindingsManager;
}

/** Resolves when the form gives the keys back. If it has only been put away, it gives the keys that bring it back. */
export async function showScreen(
	runtime: Runtime,
	ctx: ExtensionContext,
	form: OpenForm,
	completions: AutocompleteProvider | undefined,
): Promise<string[] | undefined> {
	const { ui } = ctx;
	const draft = ui.getEditorText();
	// The spinner would repaint the screen for as long as the form waits.
	ui.setWorkingVisible(false);
	const shown = ui.custom<string[] | undefined>(
		(tui, theme, keybindings, done) => {
			const leave = (keys?: string[]): void => {
				form.signal.removeEventListener("abort", onClose);
				done(keys);
				ui.setWorkingVisible(true);
				// Older Pi puts back only the markers of what was pasted into the draft.
				if (ui.getEditorText() !== draft) ui.setEditorText(draft);
			};
			const onClose = (): void => leave();
			form.signal.addEventListener("abort", onClose);
			const editors = new Editors(tui, theme, keybindings, completions);
			const component = new FormComponent(runtime, ui, form, { tui, theme, keybindings }, editors);
			component.onPutAway = leave;
			component.onBrowser = () =>
				void form
					.browse(originOf(ctx, "private"))
					.catch((error) => ui.notify(runtime.text("status.noBrowser", { reason: reasonOf(error) }), "error"));
			const keys = Object.entries(BINDINGS).map(([command, binding]) => [command, keybindings.getKeys(binding)]);
			form.show({ screen: Object.fromEntries(keys) });
			return component;
		},
		{ blocked: { kind: "question", message: form.title } },
	);
	return Promise.race([shown, form.closed.then(() => undefined)]);
}

class FormComponent implements Component, Focusable {
	/** Page keys are the form's only while it has something to page; otherwise they scroll the transcript. */
	capturesViewportInput = false;
	readonly wantsKeyRelease = true;
	onBrowser: () => void = () => {};
	onPutAway: (keys: string[]) => void = () => {};
	readonly #keybindings: KeybindingsManager;
	readonly #runtime: Runtime;
	readonly #ui: ExtensionContext["ui"];
	readonly #form: OpenForm;
	readonly #tui: TUI;
	readonly #theme: Theme;
	readonly #editors: Editors;
	readonly #overlay: OverlayHandle | undefined;
	#frame = { columns: 0, rows: 0, lines: [] as string[] };
	readonly #idle = setTimeout(() => this.#prepare(), IDLE_MS).unref();
	#isStale = true;
	#isFocused = false;
	#isInKey = false;
	#isPutAway = false;

	constructor(
		runtime: Runtime,
		ui: ExtensionContext["ui"],
		form: OpenForm,
		{ tui, theme, keybindings }: Terminal,
		editors: Editors,
	) {
		this.#keybindings = keybindings;
		this.#runtime = runtime;
		this.#ui = ui;
		this.#form = form;
		this.#tui = tui;
		this.#theme = theme;
		this.#editors = editors;
		runtime.formEngine.layOutEditor = (width) => editors.layOut(width);
		form.onUpdate = (update) => this.#apply(update);
		form.onRecovery = () => {
			this.invalidate();
			ui.notify(runtime.text("notice.recovered"), "warning");
		};
		// The component itself stays inline and keeps the keys, so Pi stacks other dialogs over it safely. The overlay
		// only paints it, and only while it has them.
		if (runtime.config.fullScreen) {
			const painter: Component = {
				render: (width) => this.#draw(width),
				handleMouse: (event) => this.handleMouse(event),
				invalidate: () => this.invalidate(),
			};
			const options = {
				width: "100%",
				anchor: "top-left",
				nonCapturing: true,
				visible: () => this.#isFocused,
			} as const;
			this.#overlay = tui.showOverlay(painter, options);
		}
		// Pi consumes the terminal's focus reports before any extension's listener sees them.
		process.stdin.prependListener("data", this.#watchFocus);
		form.signal.addEventListener("abort", () => this.dispose());
	}

	get focused(): boolean {
		return this.#isFocused;
	}

	set focused(focused: boolean) {
		this.#isFocused = this.#editors.focused = focused;
		if (!focused) return;
		this.#form.input("shown");
		// Pi would wait for its next frame, up to 16 ms from now. Older Pi has no other way.
		if (this.#frame.columns === 0) queueMicrotask(() => this.#form.signal.aborted || this.#tui.renderNow?.());
	}

	render(width: number): string[] {
		return this.#overlay ? [""] : this.#draw(width);
	}

	invalidate(): void {
		this.#form.size = null;
		this.#isStale = true;
	}

	handleInput = gatheringPastes((data) => {
		this.#isInKey = true;
		try {
			this.#handle(data);
		} catch (error) {
			this.#form.close({ crashed: reasonOf(error) });
		}
		this.#isInKey = false;
	});

	#handle(data: string): void {
		const input = inputOf(data);
		const isRelease = typeof input === "object" && "release" in input;
		const effect = !isRelease && this.#editors.claims(data) ? "toEditor" : this.#form.input(input)?.effect;
		if ((effect === "ignored" || effect === "toEditor") && this.#keybindings.matches(data, "app.tools.expand")) {
			// What is being asked about may be folded in the transcript.
			this.#ui.setToolsExpanded(!this.#ui.getToolsExpanded());
		} else if (effect === "toEditor") {
			this.#form.input({ text: this.#editors.type(data) });
		} else if (typeof effect === "object" && "toPi" in effect) {
			this.#isPutAway = true;
			this.onPutAway(effect.toPi);
			this.#ui.pasteToEditor(textOf(data));
		} else if (typeof effect === "object") {
			void this.#editExternally(effect.externalEditor);
		}
	}

	handleMouse(event: TuiMouseEvent): TuiMouseEventResult | undefined {
		const [x, y] = [Math.max(0, event.x), Math.max(0, event.y)];
		if (event.type === "wheel") {
			const update = this.#form.input({ wheel: { x, y, lines: Math.trunc(event.wheelDelta ?? 0) } });
			return update?.effect === "ignored" ? undefined : { handled: true };
		}
		if (event.type !== "press" || event.button !== "left" || !this.#isFocused) return undefined;
		this.#form.input({ click: { x, y } });
		return { handled: true };
	}

	/** Pi also calls this, and nothing else, when `/reload` removes the form. */
	dispose(): void {
		if (!this.#isPutAway) this.#form.close("aborted");
		clearTimeout(this.#idle);
		process.stdin.off("data", this.#watchFocus);
		this.#overlay?.hide();
	}

	readonly #watchFocus = (chunk: string | Buffer): void => {
		const data = chunk.toString();
		const [gained, lost] = [data.lastIndexOf(FOCUS_IN), data.lastIndexOf(FOCUS_OUT)];
		if (gained !== lost) this.#form.input({ focus: gained > lost });
	};

	#apply(update: Update): void {
		if (this.#isPutAway) return;
		this.#isStale = true;
		this.#editors.show(update.editor);
		if (update.effect === "browser") queueMicrotask(this.onBrowser);
		if (update.frame) this.#accept(update.frame, this.#frame.columns, this.#frame.rows);
		// Pi draws after a key by itself, but not after a timer or a change from elsewhere.
		if (!this.#isInKey || update.editor?.text) this.#tui.requestRender();
	}

	#draw(columns: number): string[] {
		const { rows } = this.#tui.terminal;
		const isSameSize = this.#frame.columns === columns && this.#frame.rows === rows;
		// An open editor can change by itself, when its completions arrive.
		if (isSameSize && !this.#isStale && !this.#editors.isOpen) return this.#frame.lines;
		if (this.#frame.columns === 0)
			setImmediate(() => {
				this.#form.announce();
				this.#form.post();
				// The first frame has its code plain.
				this.#isStale = true;
				this.#tui.requestRender();
			});
		const frame = this.#form.attempt((engine) => {
			// This also makes the engine send every line again.
			if (!this.#form.size || !isSameSize) engine.useTheme(this.#theme);
			this.#form.size = [columns, rows];
			return engine.call("view", { form: this.#form.number, columns, rows, now: this.#form.now() });
		});
		this.#accept(frame, columns, rows);
		return this.#frame.lines;
	}

	#accept(frame: PaintedFrame | undefined, columns: number, rows: number): void {
		const previous = this.#frame.lines;
		const drawn = frame ? this.#runtime.formEngine.drawn.split("\n").slice(0, -1) : [];
		const lines = drawn.map((line, y) => (line ? clamp(line.slice(1), columns) : (previous[y] ?? "")));
		this.capturesViewportInput = frame?.pages || this.#editors.isCompleting;
		this.#frame = { columns, rows, lines };
		this.#isStale = false;
		if (frame?.canPrepare) this.#idle.refresh();
	}

	/** Between keys, the other options' previews are highlighted one by one. */
	#prepare(): void {
		if (this.#form.attempt((engine) => engine.call("prepare", this.#form.number), false)) this.#idle.refresh();
	}

	async #editExternally(before: string): Promise<void> {
		try {
			const { text, unread } = await editExternally(this.#runtime.pi, this.#tui, this.#form, before);
			if (unread) this.#ui.notify(unread, "error");
			// The form may have closed meanwhile, and the text must go somewhere.
			if (this.#form.signal.aborted) this.#ui.pasteToEditor(text);
		} catch (error) {
			this.#ui.notify(this.#runtime.text("notice.editorFailed", { reason: reasonOf(error) }), "error");
		}
	}
}
