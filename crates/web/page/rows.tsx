/** A question that is asked once for each row. */
import type { JSX } from "preact";
import { useDraft } from "./draft.ts";
import { Item, List, Name, type Part } from "./list.tsx";
import { Markup } from "./markup.tsx";
import { text } from "./text.ts";
import type { Offered } from "./wire.ts";

export function Rows({ asked, question }: Part): JSX.Element {
	const draft = useDraft();
	const { cells } = draft.answer(question);
	const assign = (rows: number[], option: number | null): void => draft.edit({ assign: { question, rows, option } });
	const item = (row: number): JSX.Element => {
		const offered = asked.choices[row] as Offered;
		return (
			<Item key={row} asked={asked} question={question} choice={row} kind="row">
				<Name question={question} choice={row} offered={offered} isRecommended={false} />
				<div class="cells" role="radiogroup" aria-label={offered.label}>
					{asked.columns.map(({ label }, option) => (
						<label key={label}>
							<input
								type="radio"
								name={`row-${question}-${row}`}
								checked={cells[row] === option}
								disabled={draft.view.isFinal}
								onClick={({ currentTarget }) => {
									// Safari does not focus it by itself.
									currentTarget.focus({ preventScroll: true });
									assign([row], option);
								}}
							/>
							{label}
							<span
								class="star"
								role="img"
								aria-label={text("row.recommended")}
								aria-hidden={offered.suggested !== option}
							>
								★
							</span>
						</label>
					))}
				</div>
			</Item>
		);
	};
	const bulk = (rows: number[], which: string): JSX.Element[] =>
		asked.columns.map(({ label }, option) => (
			<button key={label} type="button" class="quiet" onClick={() => assign(rows, option)}>
				{which}: {label}
			</button>
		));
	const explained = asked.columns.filter((column) => column.description || column.preview);
	return (
		<>
			{explained.map(({ label, description = "", preview = "" }) => (
				<div class="legend" key={label}>
					<strong>{label}</strong>
					<Markup html={description + preview} />
				</div>
			))}
			<List asked={asked} question={question} item={item} bulk={bulk} />
		</>
	);
}
