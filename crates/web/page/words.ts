/** Words that are typed where the focus is on no field. They go to the nearest place for text, and choose nothing. */
import type { Draft } from "./draft.ts";
import type { Slot } from "./edits.ts";

const CONTROLS = "button, [type=radio], [type=checkbox]";

/** The keys so far. Digits and spaces choose, but may prove to be the start of "2 replicas". */
let line = { keys: "", at: -Infinity, section: null as HTMLElement | null, slot: "additional" as Slot };

function slotFor(draft: Draft, section: HTMLElement | null): Slot {
	return section ? draft.answer(Number(section.dataset.question)).wordsGo : "additional";
}

/** The slot's field, or the button that opens it. */
function wayTo(slot: Slot, section: HTMLElement | null): HTMLElement | null {
	if (!section) return document.querySelector(".additional textarea");
	const isAnswer = typeof slot === "object" && "answer" in slot;
	return section.querySelector(
		isAnswer ? "fieldset > :is(textarea, input), .other :is(textarea, input)" : ".open-note",
	);
}

/** True if the key has become text. */
export function takeWords(draft: Draft, { key, target, timeStamp }: KeyboardEvent): boolean {
	const control = (target as Element).closest<HTMLElement>(CONTROLS);
	if (!control?.closest("main, footer") || !/^.$/u.test(key)) {
		if (key !== "Shift") line.at = -Infinity;
		return false;
	}
	const section = control.closest<HTMLElement>(".question");
	const chooses = /[\d ]/.test(key);
	// No sentence starts with a space, or with the answers to a series of rows.
	const wasAimed = line.keys === " " || (line.keys.length > 3 && control.closest(".row") !== null);
	const isSecret = section?.querySelector("input.secret") != null;
	const { fluent, slow } = draft.outline.pace;
	const couldSpell = isSecret || key === " " || line.keys.endsWith(" ");
	if (timeStamp - line.at > (couldSpell ? slow : fluent) || section !== line.section || wasAimed) {
		line = { keys: "", at: timeStamp, section, slot: slotFor(draft, section) };
		if (chooses) draft.act({ action: "startLine" });
	}
	[line.keys, line.at] = [line.keys + key, timeStamp];
	if (chooses) return false;
	line.at = -Infinity;
	if (control.matches(".number")) {
		// That opens a comment on the line, which then gets this key.
		control.click();
		return false;
	}
	const way = wayTo(line.slot, section);
	if (!way) return false;
	if (line.keys !== key) draft.act({ action: "takeBackLine" });
	put(draft, line.slot, way, line.keys);
	return true;
}

/** A paste goes where typed words would. */
export function takePaste(draft: Draft, event: ClipboardEvent): void {
	const control = document.activeElement?.closest<HTMLElement>(CONTROLS);
	const pasted = event.clipboardData?.getData("text/plain");
	if (!pasted || !control?.closest("main, footer")) return;
	const section = control.closest<HTMLElement>(".question");
	const slot = slotFor(draft, section);
	const way = wayTo(slot, section);
	if (!way) return;
	event.preventDefault();
	put(draft, slot, way, pasted);
}

function put(draft: Draft, slot: Slot, way: HTMLElement, words: string): void {
	const earlier = way.matches(".secret") ? "" : draft.text(slot);
	draft.type(slot, [earlier, words].filter(Boolean).join(" "));
	if (way.matches("button")) way.click();
	else way.focus();
}
