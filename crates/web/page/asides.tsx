/** Texts that another window's have replaced. They are not sent unless they are put back. */

import type { JSX } from "preact";
import { useDraft } from "./draft.ts";
import { keyOf } from "./edits.ts";
import { text } from "./text.ts";

export function Asides({ question }: { question: number | null }): JSX.Element {
	const draft = useDraft();
	const asides = draft.view.asides.filter((aside) => aside.question === question);
	return (
		<>
			{asides.map(({ slot, id, text: typed }) => (
				<div key={`${keyOf(slot)} ${id}`} class="aside">
					<strong>{text("aside.title")}</strong> <span class="muted">{text("aside.why")}</span>
					<p class="plain" dir="auto">
						{typed}
					</p>
					<button type="button" onClick={() => draft.edit({ putBack: { slot, id } })}>
						{text("page.putBack")}
					</button>
				</div>
			))}
		</>
	);
}
