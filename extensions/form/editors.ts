/** One of Pi's editors for each field, so that each keeps its cursor, its undo history and its pastes. */
import { getSelectListTheme, type KeybindingsManager, type Theme } from "@earendil-works/pi-coding-agent";
import {
	type AutocompleteProvider,
	CURSOR_MARKER,
	Editor,
	type Keybinding,
	matchesKey,
	type TUI,
} from "@earendil-works/pi-tui";
import type { EditorLayout } from "../engine/engine.ts";
import type { OpenEditor } from "../wire.ts";

const COMPLETION_KEYS: Keybinding[] = [
	"tui.input.tab",
	"tui.select.up",
	"tui.select.down",
	"tui.select.confirm",
	"tui.select.cancel",
];

export class Editors {
	focused = false;
	readonly #create: (isSecret: boolean) => Editor;
	readonly #keybindings: KeybindingsManager;
	readonly #byField = new Map<string, Editor>();
	#open: Editor | undefined;

	constructor(tui: TUI, theme: Theme, keybindings: KeybindingsManager, completions: AutocompleteProvider | undefined) {
		this.#keybindings = keybindings;
		// The form draws no box around an editor. A border is kept only where it counts lines that are out of view.
		const borderColor = (border: string): string => (/[↑↓]/.test(border) ? theme.fg("dim", border) : "");
		this.#create = (isSecret) => {
			const editor = new Editor(tui, { borderColor, selectList: getSelectListTheme() });
			// Submitting is the form's business. If the editor ever does it, it has just cleared itself.
			editor.onSubmit = (text) => editor.setText(text);
			// Completing would hand a secret to another program.
			if (completions && !isSecret) editor.setAutocompleteProvider(withoutCommands(completions));
			return editor;
		};
	}

	get isOpen(): boolean {
		return this.#open !== undefined;
	}

	get isCompleting(): boolean {
		return this.#open?.isShowingAutocomplete() ?? false;
	}

	show(field: OpenEditor | undefined): void {
		this.#open = field ? (this.#byField.get(field.id) ?? this.#create(field.id.startsWith("Secret"))) : undefined;
		if (!field || !this.#open) return;
		this.#byField.set(field.id, this.#open);
		if (field.text !== null && field.text !== this.text()) this.#open.setText(field.text);
	}

	/** Whether the editor has a use for this key that comes before the form's: completing, or `\` then Enter. */
	claims(data: string): boolean {
		if (!this.#open || matchesKey(data, "ctrl+c")) return false;
		if (this.isCompleting && COMPLETION_KEYS.some((binding) => this.#keybindings.matches(data, binding))) return true;
		const { line, col } = this.#open.getCursor();
		return this.#keybindings.matches(data, "tui.input.submit") && this.#open.getLines()[line]?.[col - 1] === "\\";
	}

	/** Gives input to the open editor, and returns its text. */
	type(data: string): string {
		// The editor would turn a pasted tab into spaces. The engine reads this sign as a tab.
		this.#open?.handleInput(data.length > 1 ? data.replaceAll("\t", "⇥") : data);
		return this.text();
	}

	text(): string {
		return this.#open?.getExpandedText() ?? "";
	}

	layOut(width: number): EditorLayout {
		if (!this.#open) return { lines: [""], cursorLine: 0 };
		this.#open.focused = this.focused;
		const lines = this.#open.render(width).filter((line) => line !== "");
		return {
			lines,
			cursorLine: Math.max(
				0,
				lines.findIndex((line) => line.includes(CURSOR_MARKER)),
			),
		};
	}
}

/** An answer that starts with `/` is a path, not one of Pi's commands. */
function withoutCommands(provider: AutocompleteProvider): AutocompleteProvider {
	return {
		getSuggestions: async (lines, line, col, options) =>
			/^\s*\/\S*$/.test(lines[line]?.slice(0, col) ?? "") ? null : provider.getSuggestions(lines, line, col, options),
		applyCompletion: (...args) => provider.applyCompletion(...args),
	};
}
