/** The terminal's habits, on top of what the controls do by themselves. */
import type { Draft } from "./draft.ts";
import { takeWords } from "./words.ts";

let lastEnterAt = -Infinity;

const FIRST_CONTROL =
	"fieldset :is(.item input:checked, .item input, .handle button, textarea, input:not([type=search]))";

/** Its answer, or else its first control. */
export function focusQuestion(section: Element | null | undefined): void {
	const control =
		section?.querySelector<HTMLElement>(
			".option input[type=radio]:checked, .other.picked:has(.radio) :is(textarea, input)",
		) ?? section?.querySelector<HTMLElement>(FIRST_CONTROL);
	control?.focus({ preventScroll: true });
	section?.scrollIntoView({ block: "start" });
}

function step(from: Element, by: number): void {
	const items = [...(from.closest("fieldset")?.querySelectorAll(".item:not(.other)") ?? [])];
	const item = items[items.indexOf(from.closest(".item") as Element) + by];
	(item?.querySelector<HTMLElement>("input:checked") ?? item?.querySelector("input"))?.focus();
}

/** The next question may be a follow-up that only the server knows of yet. */
async function advance(draft: Draft, section: Element): Promise<void> {
	await draft.settled();
	let next = section.nextElementSibling;
	// The next Enter would take it back from the agent.
	while (next?.matches(".delegated")) next = next.nextElementSibling;
	if (next?.matches(".question")) focusQuestion(next);
	else document.getElementById("submit")?.focus();
}

export function handleKey(draft: Draft, event: KeyboardEvent): void {
	const { key, target, ctrlKey, metaKey, altKey, repeat, isComposing, timeStamp } = event;
	if (key === "Enter" && repeat && !(target instanceof HTMLTextAreaElement)) {
		event.preventDefault();
		return;
	}
	if (key === "Enter" && (ctrlKey || metaKey) && !repeat) {
		// In a comment it is a habit from code hosts, where it saves that comment.
		if ((target as Element).matches(".document textarea")) (target as HTMLElement).blur();
		else draft.act({ action: "submit" });
		return;
	}
	const isHasty = key === "Enter" && timeStamp - lastEnterAt < draft.outline.pace.unread;
	lastEnterAt = key === "Enter" ? timeStamp : -Infinity;
	// AltGr is reported as Ctrl and Alt on Windows.
	const isShortcut = (ctrlKey || metaKey) && !event.getModifierState("AltGraph");
	if (
		(isHasty && (target as Element).matches("input:not([type=search]), #submit")) ||
		(!isShortcut && takeWords(draft, event))
	) {
		event.preventDefault();
		return;
	}
	const section = (target as Element).closest(".question");
	if (!(target instanceof HTMLInputElement) || !section || ctrlKey || metaKey || altKey || isComposing) return;
	const [isChoice, row] = [target.type === "radio" || target.type === "checkbox", target.closest(".row")];
	const numbered =
		isChoice &&
		/^[1-9]$/.test(key) &&
		(row ?? section).querySelectorAll<HTMLElement>(".cells input, .option input")[Number(key) - 1];
	if (numbered) {
		numbered.click();
		numbered.focus();
		if (row) step(row, 1);
	} else if (key === "Enter" && target.type !== "search") {
		if (target.type === "radio" && !row) target.click();
		else draft.edit({ edit: "confirm", question: Number((section as HTMLElement).dataset.question) });
		void advance(draft, section);
	} else if ((key === "ArrowUp" || key === "ArrowDown") && (row || target.type === "checkbox")) {
		step(target, key === "ArrowUp" ? -1 : 1);
	} else {
		return;
	}
	event.preventDefault();
}
