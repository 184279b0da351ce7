/** Words that are typed where the focus is on no field. They go to the nearest place for text, and choose nothing. */
import type { Draft } from "./draft.ts";
import type { Slot } from "./edits.ts";

/** A key that comes sooner than this after the last one belongs with it. */
const FLUENT_MS = 600;
/** So does one that comes sooner than this, unless it is a letter straight after a choice. */
const SLOW_MS = 1100;

const CONTROLS = "button, [type=radio], [type=checkbox]";

/** Digits and spaces choose, but may prove to be the start of "2 replicas". */
let run = { keys: "", at: -Infinity, section: null as HTMLElement | null, hadPick: false };

function hasOwnPick(draft: Draft, question: number): boolean {
	const { mark, choices } = draft.standing(question);
	const { shape, format } = draft.outline.questions[question] ?? {};
	return shape === "radio" && format !== "secret" && mark === "answered" && choices.length > 0;
}

/** The slot, and what leads to its field. Words beside the user's one choice are a note on it. */
function placeFor(section: HTMLElement | null): [Slot, HTMLElement | null] {
	if (!section) return ["additional", document.querySelector(".additional textarea")];
	const question = Number(section.dataset.question);
	const field = section.querySelector<HTMLElement>("fieldset > :is(textarea, input), .other :is(textarea, input)");
	if (field && !run.hadPick) return [{ answer: question }, field];
	return [{ questionNote: question }, section.querySelector(".open-note")];
}

/** True if the key has become text. */
export function takeWords(draft: Draft, { key, target, timeStamp }: KeyboardEvent): boolean {
	const control = (target as Element).closest<HTMLElement>(CONTROLS);
	if (!control?.closest("main, footer") || !/^.$/u.test(key)) {
		if (key !== "Shift") run.at = -Infinity;
		return false;
	}
	const section = control.closest<HTMLElement>(".question");
	const chooses = /[\d ]/.test(key);
	// No sentence starts with a space, or with the answers to a series of rows.
	const wasAimed = run.keys === " " || (run.keys.length > 3 && control.closest(".row") !== null);
	const isSecret = section?.querySelector("input.secret") != null;
	const couldSpell = isSecret || key === " " || run.keys.endsWith(" ");
	if (timeStamp - run.at > (couldSpell ? SLOW_MS : FLUENT_MS) || section !== run.section || wasAimed) {
		const hadPick = section !== null && hasOwnPick(draft, Number(section.dataset.question));
		run = { keys: "", at: timeStamp, section, hadPick };
		if (chooses) draft.act({ action: "startRun" });
	}
	[run.keys, run.at] = [run.keys + key, timeStamp];
	if (chooses) return false;
	run.at = -Infinity;
	if (control.matches(".number")) {
		// That opens a comment on the line, which then gets this key.
		control.click();
		return false;
	}
	const [slot, way] = placeFor(section);
	if (!way) return false;
	if (run.keys !== key) draft.act({ action: "takeBackRun" });
	put(draft, [slot, way], run.keys);
	return true;
}

/** A paste goes where typed words would. */
export function takePaste(draft: Draft, event: ClipboardEvent): void {
	const control = document.activeElement?.closest<HTMLElement>(CONTROLS);
	const pasted = event.clipboardData?.getData("text/plain");
	if (!pasted || !control?.closest("main, footer")) return;
	const section = control.closest<HTMLElement>(".question");
	run.hadPick = section !== null && hasOwnPick(draft, Number(section.dataset.question));
	const [slot, way] = placeFor(section);
	if (!way) return;
	event.preventDefault();
	put(draft, [slot, way], pasted);
}

function put(draft: Draft, [slot, way]: [Slot, HTMLElement], words: string): void {
	const earlier = way.matches(".secret") ? "" : draft.text(slot);
	draft.type(slot, [earlier, words].filter(Boolean).join(" "));
	if (way.matches("button")) way.click();
	else way.focus();
}
