/** A document, with comments on the lines that the user selects. */

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useDraft } from "../draft.ts";
import { LINES_AIMED_AT } from "../events.ts";
import { Search } from "../fields.tsx";
import { text } from "../text.ts";
import type { DocumentOutline } from "../wire.ts";
import { CommentList, CommentMenu, EarlierAt } from "./comments.tsx";
import { Body, Outline } from "./parts.tsx";
import { type Lines, ordered, ReaderContext, useNewReader } from "./reader.ts";

const HOW_TO_COMMENT = matchMedia("(pointer: coarse)").matches ? "page.howToCommentByTouch" : "page.howToComment";

function lineAt(node: Node | null | undefined, within: Element | null): number | undefined {
	const line = (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>("[data-line]");
	return line && within?.contains(line) ? Number(line.dataset.line) : undefined;
}

function selectedLines(within: Element | null): Lines | undefined {
	const selection = getSelection();
	const range = selection?.isCollapsed === false ? selection.getRangeAt(0) : undefined;
	const [from, to] = [lineAt(range?.startContainer, within), lineAt(range?.endContainer, within)];
	if (from === undefined || to === undefined) return undefined;
	// A triple click ends at the very start of the next line.
	return [Math.min(from, to), to > from && range?.endOffset === 0 ? to - 1 : Math.max(from, to)];
}

export function DocumentLines({ outline, question }: { outline: DocumentOutline; question: number }): JSX.Element {
	const [draft, reader] = [useDraft(), useNewReader(outline, question)];
	const element = useRef<HTMLDivElement>(null);
	const [selected, setSelected] = useState<Lines>();
	const [search, setSearch] = useState("");
	const [isSplit, setSplit] = useState(false);
	const found = useMemo(() => (search ? draft.engine?.call("find", question, search) : undefined), [search]);

	useEffect(() => {
		const follow = (): void => {
			const lines = selectedLines(element.current);
			setSelected(lines && reader.inOneFile(lines));
		};
		document.addEventListener("selectionchange", follow);
		// No comment starts out of sight.
		const isCommented = ([start, end]: [number, number]): boolean =>
			draft.answer(question).comments.some(({ to }) => start <= to && to < end);
		reader.setFolded(outline.folds.filter((fold) => !isCommented(fold)).map(([start]) => start));
		// A later question's document must not scroll the earlier ones out of sight.
		if (question === 0) goTo(outline.changes[0]);
		return () => document.removeEventListener("selectionchange", follow);
	}, []);
	useLayoutEffect(() => {
		LINES_AIMED_AT.set(question, (target) => {
			const isOnNumber = target.matches(".number") && element.current?.contains(target);
			const lines = selectedLines(element.current) ?? (isOnNumber ? reader.cursor : undefined);
			return lines && ordered(reader.inOneFile(lines));
		});
		return () => void LINES_AIMED_AT.delete(question);
	});
	const goTo = (line: number | undefined): void => void (line !== undefined && reader.jump(line));
	useEffect(() => goTo(found?.[0]), [found]);

	const at = reader.cursor[1];
	// A match in a file's header leads to that header's first line.
	const passed = outline.parts.find((part) => part.line === at)?.file?.body ?? at + 1;
	const stops = [...outline.changes, ...outline.earlier.flatMap(({ line }) => line ?? [])].sort((a, b) => a - b);
	const isWhole = reader.folded.size === 0;
	return (
		<ReaderContext.Provider value={reader}>
			<div class={`document ${outline.isDiff ? "diff" : ""}`} ref={element} dir="ltr">
				{outline.round && <p class="round">{outline.round}</p>}
				<p class="muted about">
					{[outline.name, !draft.view.isFinal && text(HOW_TO_COMMENT)].filter(Boolean).join(" · ")}
				</p>
				<div class="tools">
					<Outline />
					<CommentMenu />
					{stops.length > 0 && (
						<button type="button" class="quiet" onClick={() => goTo(stops.find((line) => line >= passed) ?? stops[0])}>
							{text("page.nextChange")}
						</button>
					)}
					{outline.folds.length > 0 && (
						<button
							type="button"
							class="quiet"
							aria-pressed={isWhole}
							onClick={() => reader.setFolded(isWhole ? outline.folds.map(([start]) => start) : [])}
						>
							{text("page.wholeText")}
						</button>
					)}
					{outline.isDiff && (
						<button type="button" class="quiet split" aria-pressed={isSplit} onClick={() => setSplit(!isSplit)}>
							{text("page.sideBySide")}
						</button>
					)}
					<Search
						label={text("page.search")}
						value={search}
						tally={found && [found.filter((line) => line < passed).length, found.length]}
						onInput={setSearch}
						onEnter={() => goTo(found?.find((line) => line >= passed) ?? found?.[0])}
					/>
				</div>
				<EarlierAt line={null} />
				<Body showing={{ isSplit, selected, isSearching: found !== undefined }} />
			</div>
			<CommentList />
		</ReaderContext.Provider>
	);
}
