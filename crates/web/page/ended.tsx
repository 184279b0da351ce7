/** A form that has ended, here or anywhere else. */
import type { JSX } from "preact";
import { Markup } from "./markup.tsx";
import { text } from "./text.ts";
import type { EndedView } from "./wire.ts";

export const endedWith = (message: string): EndedView => ({
	message,
	isAnswer: false,
	delivery: null,
	recap: "",
	waiting: 0,
	next: null,
});

export function EndedForm({
	title,
	ending,
	unsaved,
}: {
	title: string;
	ending: EndedView;
	unsaved: string[];
}): JSX.Element {
	return (
		<main class="sheet">
			<p class="muted">
				<a href="./">{text("inbox.title")}</a>
			</p>
			<h1 dir="auto">{title}</h1>
			<p role="alert" class={`ending ${ending.isAnswer ? "answered" : ""}`}>
				{ending.message}
			</p>
			{ending.next && (
				<p>
					<a href={ending.next.id} class="next" dir="auto">
						{text("page.next", { title: ending.next.title })} →
					</a>{" "}
					<a href="./" class="muted">
						{text("inbox.count", { n: ending.waiting })}
					</a>
				</p>
			)}
			{ending.delivery && <p class="muted">{ending.delivery}</p>}
			<Markup html={ending.recap} kind="recap" />
			{unsaved.length > 0 && <h2>{text("inbox.unsent")}</h2>}
			{unsaved.map((typed) => (
				<p key={typed} class="plain">
					{typed}
				</p>
			))}
		</main>
	);
}
