/** The comments under a line, and all of them in brief above the verdict. */

import type { JSX } from "preact";
import { useDraft } from "../draft.ts";
import { Area } from "../fields.tsx";
import { text } from "../text.ts";
import { type Lines, partAt, useReader } from "./reader.ts";

/** An empty one goes only after the click that left it has landed. */
const CLOSING_MS = 200;

export const numbers = ([from, to]: Lines): string => (from === to ? `${from + 1}` : `${from + 1}-${to + 1}`);

/** Those that are written, and the one that is being written. */
export function useComments(): Lines[] {
	const { question, writing } = useReader();
	const written = useDraft()
		.answer(question)
		.comments.map(({ from, to }): Lines => [from, to]);
	return [...new Map([...written, ...(writing ? [writing] : [])].map((lines) => [numbers(lines), lines])).values()];
}

/** `null` stands for the files that this diff no longer has. */
export function EarlierAt({ line }: { line: number | null }): JSX.Element {
	const [draft, { outline, question }] = [useDraft(), useReader()];
	const { sentAgain } = draft.answer(question);
	return (
		<>
			{outline.earlier.map(
				(earlier, comment) =>
					earlier.line === line && (
						<div class="earlier" key={comment}>
							<p class="plain" dir="auto">
								<span class="muted">✎ {earlier.heading}: </span>
								{earlier.text}
							</p>
							{sentAgain[comment] ? (
								<span class="muted">{text("page.willBeSent")}</span>
							) : (
								<button type="button" onClick={() => draft.do({ sendAgain: [question, comment] })}>
									{text("page.sendAgain")}
								</button>
							)}
						</div>
					),
			)}
		</>
	);
}

export function CommentsAt({ line }: { line: number }): JSX.Element {
	const [draft, { outline, question, writing, setWriting }] = [useDraft(), useReader()];
	const { comments } = draft.answer(question);
	const leave = (): void =>
		void setTimeout(
			() => setWriting((now) => (document.activeElement?.closest(".document .remark") ? now : undefined)),
			CLOSING_MS,
		);
	const field = (lines: Lines): JSX.Element => {
		const known = comments.find(({ from, to }) => from === lines[0] && to === lines[1])?.label;
		const file = partAt(outline, line);
		return (
			<div class="remark" key={numbers(lines)}>
				<span aria-hidden="true">✎ {outline.isDiff ? known?.replace(/^.*:|.*/, "") : numbers(lines)}</span>
				<Area
					slot={{ comment: [question, ...lines] }}
					label={text("page.commentOn", { n: file?.file ? (known ?? file.title) : numbers(lines) })}
					takesFocus={writing !== undefined && numbers(writing) === numbers(lines)}
					onFocus={() => setWriting(lines)}
					onLeave={leave}
				/>
			</div>
		);
	};
	return (
		<>
			<EarlierAt line={line} />
			{useComments()
				.filter(([, last]) => last === line)
				.map(field)}
		</>
	);
}

/** The same among the tools that stay in view, to jump by. */
export function CommentMenu(): JSX.Element | null {
	const { length } = useDraft().answer(useReader().question).comments;
	if (length === 0) return null;
	return (
		// biome-ignore lint/a11y: the click is on a button inside it.
		<details
			class="outline"
			onClick={({ target, currentTarget }) =>
				(target as Element).closest("button") && currentTarget.removeAttribute("open")
			}
		>
			<summary aria-label={`${text("page.comments")}: ${length}`}>✎ {length}</summary>
			<CommentList />
		</details>
	);
}

export function CommentList(): JSX.Element | null {
	const [draft, { question, jump }] = [useDraft(), useReader()];
	const { comments } = draft.answer(question);
	if (comments.length === 0) return null;
	return (
		<ul class="comments" aria-label={text("page.comments")}>
			{comments.map(({ from, to, label, quote }) => (
				<li key={`${from} ${to}`}>
					<button type="button" class="quiet" onClick={() => jump(to)}>
						✎ {label}
					</button>
					<span dir="auto">{draft.text({ comment: [question, from, to] })}</span>
					{quote && <code class="muted">{quote}</code>}
				</li>
			))}
		</ul>
	);
}
