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
	const tick = (choices: number[], on: boolean): void => draft.edit({ edit: "tick", question, choices, on });
	const item = (choice: number): JSX.Element => {
		const offered = asked.choices[choice] as Offered;
		// A click, unlike a change, also confirms a default.
		const press = (): void =>
			isRadio ? draft.edit({ edit: "choose", question, choices: [choice] }) : tick([choice], !picked.has(choice));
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
						onClick={press}
					/>
					<Name offered={offered} isRecommended={offered.suggested !== undefined} />
				</label>
			</Item>
		);
	};
	const bulk = (choices: number[]): JSX.Element => (
		<>
			<button type="button" class="quiet" onClick={() => tick(choices, true)}>
				{text("page.all")}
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

function Other({ asked, question }: Part): JSX.Element {
	const draft = useDraft();
	const { textCounts } = draft.answer(question);
	const isRemark = asked.shape === "radio" && !textCounts && draft.text({ answer: question }).trim() !== "";
	return (
		<div class={`item other ${textCounts ? "picked" : ""}`}>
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
				<button type="button" class="quiet" onClick={() => draft.edit({ edit: "preferText", question })}>
					{text("row.answer")}
				</button>
			)}
		</div>
	);
}
