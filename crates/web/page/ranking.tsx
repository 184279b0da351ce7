/** A ranking, by buttons or by dragging. */
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useDraft } from "./draft.ts";
import { Item, List, Name, type Part } from "./list.tsx";
import { text } from "./text.ts";
import type { Offered } from "./wire.ts";

export function Ranking({ asked, question }: Part): JSX.Element {
	const draft = useDraft();
	const order = draft.answer(question).choices;
	const dragged = useRef<number | null>(null);
	/** The button that was pressed, and where on the screen that was. */
	const pressed = useRef<[HTMLElement, number] | null>(null);
	useLayoutEffect(() => {
		if (!pressed.current) return;
		const [button, top] = pressed.current;
		// Moving an element takes the focus from it. It also stays under the finger, for the next tap.
		button.focus({ preventScroll: true });
		scrollBy(0, button.getBoundingClientRect().top - top);
		pressed.current = null;
	});
	const move = (choice: number, place: number): void => {
		if (place in order) draft.edit({ rank: { question, choice, place } });
	};
	const item = (choice: number): JSX.Element => {
		const [offered, place] = [asked.choices[choice] as Offered, order.indexOf(choice)];
		const button = (sign: string, key: string, to: number): JSX.Element => (
			<button
				type="button"
				class="quiet"
				aria-label={`${text(key)}: ${offered.label}`}
				aria-disabled={!(to in order)}
				onClick={({ currentTarget }) => {
					if (to in order) pressed.current = [currentTarget, currentTarget.getBoundingClientRect().top];
					move(choice, to);
				}}
			>
				{sign}
			</button>
		);
		return (
			<Item key={choice} asked={asked} question={question} choice={choice} kind="ranked">
				{/* biome-ignore lint/a11y/noStaticElementInteractions: its buttons do the same. */}
				<div
					class="handle"
					draggable={!draft.view.isFinal}
					onDragStart={() => (dragged.current = choice)}
					onDragEnd={() => (dragged.current = null)}
					onDragOver={(event) => event.preventDefault()}
					onDrop={() => dragged.current !== null && move(dragged.current, place)}
				>
					<span class="place">{place + 1}</span>
					<Name question={question} choice={choice} offered={offered} isRecommended={offered.suggested !== undefined} />
					{button("↑", "key.moveUp", place - 1)}
					{button("↓", "key.moveDown", place + 1)}
				</div>
			</Item>
		);
	};
	return <List asked={asked} question={question} order={order} item={item} />;
}
