/** The whole form, as one page that scrolls. */
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useReducer } from "preact/hooks";
import { Asides } from "./asides.tsx";
import { type Draft, DraftContext } from "./draft.ts";
import { EndedForm } from "./ended.tsx";
import { Area } from "./fields.tsx";
import { focusQuestion, handleKey } from "./keys.ts";
import { Markup } from "./markup.tsx";
import { Question } from "./question.tsx";
import { text } from "./text.ts";
import type { Asked, Mark } from "./wire.ts";
import { takePaste } from "./words.ts";

const SIGNS: Record<Mark, string> = { answered: "✓", default: "•", open: "○", hidden: "", delegated: "→", asks: "?" };

const sectionOf = (question: number): HTMLElement | null => document.getElementById(`question-${question}`);
const needsWidth = ({ choices, document: shown }: Asked): boolean =>
	shown !== null || choices.some((choice) => choice.preview !== undefined);

/** Files go to the question that they were aimed at, or else to the one in the middle of the window. */
function takeFiles(draft: Draft, event: Event, files: FileList | undefined): void {
	if (!files?.length) return;
	event.preventDefault();
	const inView = [...document.querySelectorAll(".question")].findLast(
		(it) => it.getBoundingClientRect().top < innerHeight / 2,
	);
	const section = (event.target as Element).closest?.(".question") ?? inView ?? document.querySelector(".question");
	draft.attach(Number((section as HTMLElement).dataset.question), files);
	section?.querySelector(".actions")?.scrollIntoView({ block: "nearest" });
}

function listen(draft: Draft): void {
	document.onkeydown = (event) => handleKey(draft, event);
	// A spreadsheet's cells come as text with a picture of it.
	const isText = ({ clipboardData }: ClipboardEvent): boolean =>
		/[\t\n]/.test(clipboardData?.getData("text/plain") ?? "");
	document.addEventListener("paste", (event) => takePaste(draft, event));
	document.addEventListener("paste", (event) => isText(event) || takeFiles(draft, event, event.clipboardData?.files));
	document.ondrop = (event) => takeFiles(draft, event, event.dataTransfer?.files);
	document.ondragover = (event) => void (event.dataTransfer?.types.includes("Files") && event.preventDefault());
}

export function Form({ draft }: { draft: Draft }): JSX.Element {
	const [, redraw] = useReducer((count: number) => count + 1, 0);
	const { outline, view } = draft;
	useLayoutEffect(() => {
		draft.onChange = () => redraw(undefined);
		draft.onBlocked = (question) => focusQuestion(sectionOf(question));
		listen(draft);
		// Nothing takes the focus: a page may open under keys that were meant for a terminal.
	}, []);
	useEffect(() => {
		document.title = `${outline.title} · askform`;
	}, []);
	if (draft.ending) return <EndedForm title={outline.title} ending={draft.ending} unsaved={draft.unsaved()} />;
	const shown = [...outline.questions.entries()].filter(([question]) => draft.answer(question).mark !== "hidden");
	const trouble = draft.trouble ?? view.warning;
	return (
		<DraftContext.Provider value={draft}>
			<div class={`form ${outline.questions.some(needsWidth) ? "wide" : ""}`}>
				<header>
					<p class="muted">
						<a href="./">{text("inbox.title")}</a> / {outline.asker}
					</p>
					<h1 dir="auto">{outline.title}</h1>
					<Markup html={outline.context} kind="context" />
					{outline.source && (
						<details>
							<summary>{text("form.source")}</summary>
							<Markup html={outline.source} kind="context" />
						</details>
					)}
				</header>
				{shown.length > 2 && (
					<nav aria-label={text("page.questions")}>
						{shown.map(([question, { header }]) => (
							<a key={question} href={`#question-${question}`} class={draft.answer(question).mark}>
								<span aria-hidden="true">{SIGNS[draft.answer(question).mark]}</span> {header}
							</a>
						))}
					</nav>
				)}
				<main>
					{shown.map(([question, asked]) => (
						<Question key={question} asked={asked} question={question} />
					))}
					{outline.takesAdditional && (
						<div class="additional">
							<Area slot="additional" label={text("review.additional")} />
							<Asides question={null} />
						</div>
					)}
				</main>
			</div>
			<footer>
				<p role="status" class={trouble && !draft.isSending ? "trouble" : "notice"}>
					{draft.isSending ? text("page.sending") : (trouble ?? draft.notice)}
				</p>
				<div class={`bar ${outline.questions.some(needsWidth) ? "wide" : ""}`}>
					<span class="muted progress">{view.progress}</span>
					<span class="shortcuts">
						{view.canUndo && (
							<button type="button" class="quiet" onClick={() => draft.act({ action: "undo" })}>
								{text("page.undo")}
							</button>
						)}
						{view.canAccept && (
							<button type="button" onClick={() => draft.edit({ edit: "acceptRest" })}>
								★ {text("page.acceptRest")}
							</button>
						)}
						{view.canDelegate && shown.length > 1 && (
							<button type="button" class="quiet" onClick={() => draft.edit({ edit: "delegateRest" })}>
								{text("page.delegateRest")}
							</button>
						)}
					</span>
					<button
						type="button"
						class="quiet"
						onClick={() => confirm(outline.declineQuestion) && draft.act({ action: "decline" })}
					>
						{text("page.decline")}
					</button>
					<button
						type="button"
						id="submit"
						class="primary"
						aria-keyshortcuts="Control+Enter Meta+Enter"
						onClick={() => draft.act({ action: "submit" })}
					>
						{outline.submitLabel}
					</button>
				</div>
			</footer>
		</DraftContext.Provider>
	);
}
