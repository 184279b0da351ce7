/** A document, with comments on the lines that the user selects. */

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useDraft } from "../draft.ts";
import type { Slot } from "../edits.ts";
import { Search } from "../fields.tsx";
import { useQuery } from "../query.ts";
import { text } from "../text.ts";
import type { DocumentOutline } from "../wire.ts";
import { CommentList, EarlierAt } from "./comments.tsx";
import { Body, Outline } from "./parts.tsx";
import { type Lines, ordered, ReaderContext, useNewReader } from "./reader.ts";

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
	const found = useQuery<number[]>(search !== "" && { query: "find", question, text: search });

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
	// Words that are typed at a selection, or on a line's number, are a comment there.
	useLayoutEffect(() => {
		function start(event: Event, words: string): void {
			const target = event.target as Element;
			const isOnNumber = target.matches(".number") && element.current?.contains(target);
			const lines = selectedLines(element.current) ?? (isOnNumber ? reader.cursor : undefined);
			if (!lines || words.trim() === "" || target.matches("textarea, input:not([type=radio], [type=checkbox])")) return;
			event.preventDefault();
			event.stopPropagation();
			const range = ordered(reader.inOneFile(lines));
			const slot: Slot = { comment: [question, ...range] };
			draft.type(slot, [draft.text(slot), words].filter(Boolean).join("\n"));
			reader.comment(range);
		}
		function onKey(event: KeyboardEvent): void {
			const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
			if ([...event.key].length === 1 && !isShortcut) start(event, event.key);
		}
		const onPaste = (event: ClipboardEvent): void => start(event, event.clipboardData?.getData("text/plain") ?? "");
		const listening = new AbortController();
		addEventListener("keydown", onKey, { capture: true, signal: listening.signal });
		addEventListener("paste", onPaste, { capture: true, signal: listening.signal });
		return () => listening.abort();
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
			<div class={`document ${outline.isDiff ? "diff" : ""}`} ref={element}>
				{outline.round && <p class="round">{outline.round}</p>}
				<p class="muted about">{[outline.name, text("page.howToComment")].filter(Boolean).join(" · ")}</p>
				<div class="tools">
					<Outline />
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
