/** Turns the browser's keys, pastes and clicks into the engine's gestures. */
import type { Draft } from "./draft.ts";
import { controlIn, keepInView } from "./focus.ts";
import type { Aim, Control } from "./wire.ts";

type Place = Omit<Aim, "control">;

const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock", "Dead"];

/** For each document, by its question: the lines that the user is on, if they are on any. */
export const LINES_AIMED_AT = new Map<number, (target: Element) => [number, number] | undefined>();

/** A button that has gone, or that Safari does not focus, leaves the focus on nothing. This is where the user was. */
let lastPlace: Place | undefined;
let lastClicked: Element | null = null;

/** The question in the middle of the window. */
function questionInView(): Element {
	const all = [...document.querySelectorAll(".question")];
	const first = scrollY === 0 ? undefined : all.findLast((it) => it.getBoundingClientRect().top < innerHeight / 2);
	return first ?? all[0] ?? document.body;
}

function placeOf(target: Element): Place {
	const number = (name: string): number | null => {
		const found = target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
		return found ? Number(found) : null;
	};
	return { question: number("question"), choice: number("choice") };
}

function controlOf(target: Element): Control {
	if (target.matches("[type=radio], [type=checkbox]")) return "option";
	if (target.matches("input[data-slot]")) return "line";
	if (target.matches("input, textarea")) return "field";
	return target.matches("button, a, summary") ? "button" : "none";
}

function aimOf(target: Element): Aim {
	const control = controlOf(target);
	for (const [question, linesAt] of control === "line" || control === "field" ? [] : LINES_AIMED_AT) {
		const lines = linesAt(target);
		if (lines) return { question, choice: null, control: { lines } };
	}
	if (target !== document.body) return { ...placeOf(target), control };
	const start = questionInView();
	return { ...(lastPlace ?? placeOf(start.querySelector("[data-choice]") ?? start)), control };
}

/** Radio buttons have arrows of their own. */
function stepsByArrow(target: Element, key: string): boolean {
	const by = { ArrowUp: -1, ArrowDown: 1 }[key];
	if (!by || !target.matches(".row input, [type=checkbox], .list [type=search]")) return false;
	const items = [...(target.closest("fieldset")?.querySelectorAll(".item:not(.other)") ?? [])];
	controlIn(items[items.indexOf(target.closest(".item") as Element) + by])?.focus();
	return true;
}

/** True if the browser must not act on it. */
function takesKey(draft: Draft, event: KeyboardEvent, target: Element): boolean {
	const { key, timeStamp } = event;
	const aim = aimOf(target);
	// Windows reports AltGr as Ctrl and Alt, and on a Mac Alt types signs.
	const hasControl = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
	const isShortcut = hasControl || (event.altKey && /^\w$/.test(key));
	if (key === "Enter" && event.repeat) return aim.control !== "field";
	if (key === "Enter" && hasControl) {
		// In a comment it is a habit from code hosts, where it saves that comment.
		if (target.matches(".document textarea")) (target as HTMLElement).blur();
		else draft.do("submit");
		return true;
	}
	if (key === "Enter") return draft.do({ enter: aim }, timeStamp);
	if (/^.$/u.test(key) && !isShortcut) return draft.do({ print: [key, aim] }, timeStamp);
	draft.do(
		hasControl && key === "z" && aim.control !== "line" && aim.control !== "field" ? "undo" : "otherKey",
		timeStamp,
	);
	return stepsByArrow(target, key);
}

/** Files go to the question that they were aimed at, or else to the one in the middle of the window. */
function takeFiles(draft: Draft, event: Event, files: FileList | undefined): void {
	if (!files?.length) return;
	event.preventDefault();
	const section = (event.target as Element).closest?.(".question") ?? questionInView();
	draft.attach(Number((section as HTMLElement).dataset.question), files);
	section.querySelector(".actions")?.scrollIntoView({ block: "nearest" });
}

function takePaste(draft: Draft, event: ClipboardEvent): void {
	const { files } = event.clipboardData ?? {};
	const pasted = event.clipboardData?.getData("text/plain") ?? "";
	// A spreadsheet's cells come as text with a picture of it, and a file with its name as text.
	if (files?.length && !/[\t\n]/.test(pasted)) takeFiles(draft, event, files);
	else if (pasted && draft.do({ paste: [pasted, aimOf(document.activeElement ?? document.body)] }))
		event.preventDefault();
}

/** The second click of a double click would undo the first, or land on whatever has taken its control's place. */
function dropSecondClick(event: MouseEvent): void {
	const control = (event.target as Element).closest("button, .option, .cells label");
	const mayRepeat = control === lastClicked && control?.matches(".handle button");
	lastClicked = control;
	if (event.detail < 2 || !control || mayRepeat || (event.target as Element).matches("textarea")) return;
	event.preventDefault();
	event.stopPropagation();
}

export function listen(draft: Draft): void {
	addEventListener("keydown", (event) => {
		const target = event.target as Element;
		if (MODIFIERS.includes(event.key) || event.isComposing || event.defaultPrevented || target.closest("dialog"))
			return;
		if (takesKey(draft, event, target)) event.preventDefault();
	});
	for (const type of ["pointerdown", "focusin"])
		addEventListener(type, ({ target }) => {
			if (target instanceof Element)
				lastPlace = target.closest(".question, .additional, footer") ? placeOf(target) : undefined;
		});
	addEventListener("pointerdown", ({ timeStamp }) => draft.do("point", timeStamp));
	// A browser has one history for all fields, and would undo in one that is out of sight.
	addEventListener("beforeinput", (event) => {
		if (event.inputType.startsWith("history") && event.target !== document.activeElement) event.preventDefault();
	});
	addEventListener("click", dropSecondClick, { capture: true });
	addEventListener("paste", (event) => takePaste(draft, event));
	addEventListener("drop", (event) => takeFiles(draft, event, event.dataTransfer?.files));
	addEventListener("dragover", (event) => void (event.dataTransfer?.types.includes("Files") && event.preventDefault()));

	const followField = (): void => void (document.activeElement?.matches("[data-slot]") && keepInView());
	addEventListener("input", () => requestAnimationFrame(followField));
	visualViewport?.addEventListener("resize", followField);
}
