/** Moves the focus where the engine says, and keeps what has it clear of the bar and of a phone's keyboard. */
import { keyOf } from "./edits.ts";
import type { Focus } from "./wire.ts";

const MARGIN = 12;
const ANSWER = ".option input[type=radio]:checked, .other.picked:has(.radio) [data-slot]";
const FIRST_CONTROL = "fieldset :is(.item input, .handle button, [data-slot])";

const sectionOf = (question: number): HTMLElement | null => document.getElementById(`question-${question}`);

export function controlIn(item: Element | null | undefined): HTMLElement | null | undefined {
	return item?.querySelector<HTMLElement>("input:checked") ?? item?.querySelector<HTMLElement>("input, .handle button");
}

function controlOf(question: number, choice: number | null): HTMLElement | null | undefined {
	const section = sectionOf(question);
	if (choice !== null) return controlIn(section?.querySelector(`[data-choice="${choice}"]`));
	const first = section?.querySelector<HTMLElement>(ANSWER) ?? section?.querySelector<HTMLElement>(FIRST_CONTROL);
	return first?.closest(".row") ? controlIn(first.closest(".row")) : first;
}

export function moveFocus(focus: Focus): void {
	if (focus === "submit") {
		document.getElementById("submit")?.focus();
	} else if ("question" in focus) {
		controlOf(focus.question, null)?.focus({ preventScroll: true });
		sectionOf(focus.question)?.scrollIntoView({ block: "start" });
	} else if ("problem" in focus) {
		const [question, row] = focus.problem;
		controlOf(question, row)?.focus({ preventScroll: true });
		sectionOf(question)?.scrollIntoView({ block: "start" });
		keepInView();
	} else if ("choice" in focus) {
		controlOf(...focus.choice)?.focus();
	} else {
		const field = document.querySelector<HTMLInputElement>(`[data-slot='${keyOf(focus.field)}']`);
		field?.focus();
		field?.setSelectionRange(field.value.length, field.value.length);
	}
}

/** Safari's keyboard covers the page without making it smaller, and no browser allows for the bar as a text grows. */
export function keepInView(): void {
	const control = document.activeElement?.closest("main *");
	if (!control || !visualViewport) return;
	const { top, bottom } = (control.closest(".row, .option") ?? control).getBoundingClientRect();
	const bar = document.querySelector("footer")?.getBoundingClientRect().top ?? Infinity;
	const hidden = bottom + MARGIN - Math.min(visualViewport.offsetTop + visualViewport.height, bar);
	if (hidden > 0) scrollBy(0, Math.min(hidden, Math.max(0, top - visualViewport.offsetTop - MARGIN)));
}
