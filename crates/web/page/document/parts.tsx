/** A diff as its files, a text as what shows of it, and the list to jump by. */

import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useDraft } from "../draft.ts";
import { text } from "../text.ts";
import type { FilePart, Part } from "../wire.ts";
import { CommentsAt } from "./comments.tsx";
import { type Showing, Stretch } from "./lines.tsx";
import { partAt, useReader } from "./reader.ts";

const Counts = ({ added, removed }: Pick<FilePart, "added" | "removed">): JSX.Element | null =>
	added + removed === 0 ? null : (
		<span class="counts">
			<span class="plus">+{added}</span> <span class="minus">−{removed}</span>
		</span>
	);

export function Body({ showing }: { showing: Showing }): JSX.Element {
	const { outline, folded, setFolded } = useReader();
	const pieces: JSX.Element[] = [];
	let next = 0;
	function add(start: number, end: number, piece: JSX.Element | false): void {
		if (next < start) pieces.push(<Stretch key={next} start={next} end={start} showing={showing} />);
		if (piece) pieces.push(<Fragment key={start}>{piece}</Fragment>);
		next = end;
	}
	for (const part of outline.parts)
		if (part.file) add(part.line, part.file.end, <File part={part} file={part.file} showing={showing} />);
	for (const [start, end] of outline.isDiff ? [] : outline.folds) {
		const unfold = (): void => setFolded([...folded].filter((other) => other !== start));
		const fold = (
			<button type="button" class="quiet fold" onClick={unfold}>
				⋯ {text("round.folded", { n: end - start })}
			</button>
		);
		// Unfolded, it keeps its own blocks, so that the lines around it stay as they are.
		add(start, end, folded.has(start) ? fold : <Stretch start={start} end={end} showing={showing} />);
	}
	add(outline.lines, outline.lines, false);
	return <div class="body">{pieces}</div>;
}

function File({ part, file, showing }: { part: Part; file: FilePart; showing: Showing }): JSX.Element {
	const { folded, setFolded, cursor, target, comment } = useReader();
	const element = useRef<HTMLDivElement>(null);
	useLayoutEffect(() => {
		if (target.current !== part.line) return;
		element.current?.scrollIntoView({ block: "start" });
		target.current = undefined;
	}, [cursor]);
	const isFolded = folded.has(file.body);
	const toggle = (): void =>
		setFolded(isFolded ? [...folded].filter((start) => start !== file.body) : [...folded, file.body]);
	return (
		<div class="file" ref={element}>
			<div class="title">
				<button type="button" class="quiet name" aria-expanded={!isFolded} onClick={toggle}>
					<span aria-hidden="true">{isFolded ? "▸" : "▾"}&nbsp;</span>
					{part.title}
				</button>
				<span class="muted">{file.facts.join(" · ")}</span>
				<Counts {...file} />
				<button
					type="button"
					class="quiet"
					aria-label={text("page.commentOn", { n: part.title })}
					onClick={() => comment([part.line, part.line])}
				>
					✎
				</button>
			</div>
			<CommentsAt line={part.line} />
			{!isFolded && file.body < file.end && <Stretch start={file.body} end={file.end} showing={showing} />}
		</div>
	);
}

export function Outline(): JSX.Element | null {
	const [draft, { outline, question, jump }] = [useDraft(), useReader()];
	const list = useRef<HTMLDetailsElement>(null);
	if (outline.parts.length < 2) return null;
	const commented = draft.answer(question).comments.map(({ from }) => partAt(outline, from));
	const sum = (side: "added" | "removed"): number =>
		outline.parts.reduce((total, { file }) => total + (file?.[side] ?? 0), 0);
	function go(line: number): void {
		list.current?.removeAttribute("open");
		jump(line);
	}
	return (
		<details class="outline" ref={list}>
			<summary>
				{text(outline.isDiff ? "page.files" : "page.outline", { n: outline.parts.length })}{" "}
				<Counts added={sum("added")} removed={sum("removed")} />
			</summary>
			<ul>
				{outline.parts.map((part) => (
					<li key={part.line} style={{ paddingLeft: `${part.level - 1}rem` }}>
						<button type="button" class="quiet" onClick={() => go(part.line)}>
							<span class="name" dir="auto">
								{part.title}
							</span>
							{commented.includes(part) && <span>✎{commented.filter((it) => it === part).length}</span>}
							<span class="muted">{part.file?.facts.join(" · ")}</span>
							{part.file && <Counts {...part.file} />}
						</button>
					</li>
				))}
			</ul>
		</details>
	);
}
