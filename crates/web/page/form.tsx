/** The whole form, as one page that scrolls. */
import type { JSX } from "preact";
import { useLayoutEffect, useReducer } from "preact/hooks";
import { Asides } from "./asides.tsx";
import { Bar } from "./bar.tsx";
import { type Draft, DraftContext } from "./draft.ts";
import { Ending } from "./ended.tsx";
import { listen } from "./events.ts";
import { Area } from "./fields.tsx";
import { moveFocus } from "./focus.ts";
import { keptTexts } from "./keeping.ts";
import { Markup } from "./markup.tsx";
import { Question } from "./question.tsx";
import { text } from "./text.ts";
import type { Asked, Mark } from "./wire.ts";

const SIGNS: Record<Mark, string> = { answered: "✓", default: "•", open: "○", hidden: "", delegated: "→", asks: "?" };

const needsWidth = ({ choices, document: shown }: Asked): boolean =>
	shown !== null || choices.some((choice) => choice.preview !== undefined);

export function Form({ draft }: { draft: Draft }): JSX.Element {
	const [, redraw] = useReducer((count: number) => count + 1, 0);
	const { outline, opened, view, ending } = draft;
	useLayoutEffect(() => {
		draft.onChange = () => redraw(undefined);
		document.title = `${outline.title} · askform`;
		// Nothing takes the focus: a page may open under keys that were meant for a terminal.
		listen(draft);
	}, []);
	useLayoutEffect(() => {
		if (draft.focus) moveFocus(draft.focus);
		draft.focus = null;
	});
	useLayoutEffect(() => {
		if (!view.isFinal) return;
		scrollTo(0, 0);
		document.querySelector("h1")?.focus();
	}, [view.isFinal]);

	const shown = [...outline.questions.entries()].filter(([question]) => draft.answer(question).mark !== "hidden");
	const kinds = `${outline.questions.some(needsWidth) ? "wide" : ""} ${view.isFinal ? "final" : ""}`;
	return (
		<DraftContext.Provider value={draft}>
			<div class={`page ${kinds}`} inert={!draft.engine}>
				<div class="form">
					<header>
						<p class="muted">
							<a href="./">{text("inbox.title")}</a> / {opened.asker}
						</p>
						<h1
							class={outline.isTitleMadeUp && !view.isFinal ? "unseen" : ""}
							dir={outline.isRightToLeft ? "rtl" : "ltr"}
							tabIndex={-1}
						>
							{outline.title}
						</h1>
						{view.isFinal && ending && <Ending id={draft.id} ending={ending} unsaved={keptTexts(draft.id)} />}
						{!ending && opened.remarks.length > 0 && <p class="notice">{opened.remarks.join(" · ")}</p>}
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
						{outline.takesAdditional && (!view.isFinal || draft.text("additional")) && (
							<div class="additional">
								<Area slot="additional" label={text("review.additional")} />
								<Asides question={null} />
								{outline.takesReply && !view.isFinal && draft.text("additional").trim() !== "" && (
									<button type="button" class="quiet" onClick={() => draft.do({ chat: null })}>
										{text("review.reply")}
									</button>
								)}
							</div>
						)}
						{!view.isFinal && (
							<button
								type="button"
								class="quiet decline"
								onClick={() => confirm(opened.declineQuestion) && draft.do("decline")}
							>
								{text("page.decline")}
							</button>
						)}
					</main>
				</div>
				{!view.isFinal && <Bar />}
			</div>
		</DraftContext.Provider>
	);
}
