/** What has become of a form that can no longer be answered. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { request, statusOf } from "./address.ts";
import { Markup } from "./markup.tsx";
import { text } from "./text.ts";
import type { EndedView } from "./wire.ts";

function Unsaved({ texts }: { texts: string[] }): JSX.Element {
	return (
		<>
			{texts.length > 0 && <h2>{text("inbox.unsent")}</h2>}
			{texts.map((typed) => (
				<p key={typed} class="plain" dir="auto">
					{typed}
				</p>
			))}
		</>
	);
}

function Correct({ id }: { id: string }): JSX.Element {
	const [trouble, setTrouble] = useState("");
	const reopen = (): Promise<void> =>
		request(`${id}/correct`, "").then(
			(correction) => location.assign(JSON.parse(correction)),
			async (failure) => setTrouble(statusOf(failure) === 422 ? await failure.text() : text("page.offline")),
		);
	return (
		<p>
			<button type="button" class="quiet" onClick={reopen}>
				{text("correct.start")}
			</button>{" "}
			{trouble && (
				<span role="alert" class="trouble">
					{trouble}
				</span>
			)}
		</p>
	);
}

export function Ending({ id, ending, unsaved }: { id: string; ending: EndedView; unsaved: string[] }): JSX.Element {
	return (
		<div class="outcome">
			<p role="alert" class={`ending ${ending.isAnswer ? "answered" : ""}`}>
				{ending.message} {ending.delivery && <span>({ending.delivery})</span>}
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
			<Markup html={ending.recap} kind="recap" />
			{ending.canCorrect && <Correct id={id} />}
			<Unsaved texts={unsaved} />
		</div>
	);
}

/** In the place of a form that cannot be opened. */
export function Unavailable({ message, unsaved }: { message: string; unsaved: string[] }): JSX.Element {
	return (
		<main class="sheet">
			<p class="muted">
				<a href="./">{text("inbox.title")}</a>
			</p>
			<h1>askform</h1>
			<p role="alert" class="ending">
				{message}
			</p>
			<Unsaved texts={unsaved} />
		</main>
	);
}
