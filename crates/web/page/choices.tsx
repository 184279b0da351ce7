/** Radio and checkbox questions. */
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useDraft } from "./draft.ts";
import { Answer } from "./fields.tsx";
import { Item, List, Name, type Part } from "./list.tsx";
import { text } from "./text.ts";
import type { Offered } from "./wire.ts";

export function Choices({ asked, question }: Part): JSX.Element {
	const draft = useDraft();
	const { choices } = draft.answer(question);
	const picked = useMemo(() => new Set(choices), [choices]);
	const isRadio = asked.shape === "radio";
	const tick = (choices: number[], on: boolean): void => draft.edit({ tick: { question, choices, on } });
	const item = (choice: number): JSX.Element => {
		const offered = asked.choices[choice] as Offered;
		return (
			<Item
				key={choice}
				asked={asked}
				question={question}
				choice={choice}
				kind={picked.has(choice) ? "option picked" : "option"}
			>
				<label>
					<input
						type={asked.shape as "radio"}
						name={`question-${question}`}
						checked={picked.has(choice)}
						aria-describedby={offered.description && `about-${question}-${choice}`}
						disabled={draft.view.isFinal}
						// A click, unlike a change, also confirms a default.
						onClick={({ currentTarget }) => {
							// Safari does not focus it by itself.
							currentTarget.focus({ preventScroll: true });
							draft.do({ press: [question, choice] });
							// A tick that is refused twice changes nothing in the view.
							currentTarget.checked = draft.answer(question).choices.includes(choice);
						}}
					/>
					<Name question={question} choice={choice} offered={offered} isRecommended={offered.suggested !== undefined} />
				</label>
			</Item>
		);
	};
	const bulk = (choices: number[], which: string): JSX.Element => (
		<>
			<button type="button" class="quiet" onClick={() => tick(choices, true)}>
				{which}
			</button>
			<button type="button" class="quiet" onClick={() => tick(choices, false)}>
				{text("page.clear")}
			</button>
		</>
	);
	return (
		<>
			<List asked={asked} question={question} item={item} bulk={isRadio ? undefined : bulk} />
			{asked.hasOther && <Other asked={asked} question={question} />}
		</>
	);
}

function Other({ asked, question }: Part): JSX.Element | null {
	const draft = useDraft();
	const { textCounts } = draft.answer(question);
	if (draft.view.isFinal && draft.text({ answer: question }) === "") return null;
	const isRemark = asked.shape === "radio" && !textCounts && draft.text({ answer: question }).trim() !== "";
	return (
		// biome-ignore lint/a11y/noLabelWithoutControl: `Answer` is its control.
		<label class={`item other ${textCounts ? "picked" : ""}`}>
			<span class={`sign ${asked.shape}`} aria-hidden="true" />
			<span class="name" aria-hidden="true">
				{text(isRemark ? "row.remark" : "row.other")}
			</span>
			<Answer
				asked={{ ...asked, placeholder: asked.placeholder || text("row.typeSomething") }}
				question={question}
				label={`${text("row.other")}: ${asked.header}`}
			/>
			{isRemark && (
				<button type="button" class="quiet" onClick={() => draft.edit({ preferText: { question } })}>
					{text("page.useAsAnswer")}
				</button>
			)}
		</label>
	);
}
