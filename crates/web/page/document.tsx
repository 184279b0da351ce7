/** A document, with comments on the lines that the user selects. */
import { Fragment, type JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Blocks } from "./blocks.tsx";
import { useDraft } from "./draft.ts";
import { Area, Search } from "./fields.tsx";
import { Markup } from "./markup.tsx";
import { useQuery } from "./query.ts";
import { text } from "./text.ts";
import type { DocumentLine, DocumentOutline } from "./wire.ts";

type Lines = [number, number];

const LINE_HEIGHT = 24;
const BLANK: DocumentLine = { html: "", class: "", sides: null };

const ordered = ([a, b]: Lines): Lines => [Math.min(a, b), Math.max(a, b)];
const numbers = ([from, to]: Lines): string => (from === to ? `${from + 1}` : `${from + 1}-${to + 1}`);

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
	return [from, to > from && range?.endOffset === 0 ? to - 1 : to];
}

export function DocumentLines({ outline, question }: { outline: DocumentOutline; question: number }): JSX.Element {
	const draft = useDraft();
	const element = useRef<HTMLDivElement>(null);
	/** The anchor, and the line that has the cursor. */
	const [cursor, setCursor] = useState<Lines>([0, 0]);
	const [selected, setSelected] = useState<Lines>();
	const [writing, setWriting] = useState<Lines>();
	const [search, setSearch] = useState("");
	const found = useQuery<number[]>(search !== "" && { query: "find", question, text: search });
	useEffect(() => {
		const follow = (): void => setSelected(selectedLines(element.current));
		document.addEventListener("selectionchange", follow);
		return () => document.removeEventListener("selectionchange", follow);
	}, []);
	const numberOf = (line: number): HTMLElement | null | undefined =>
		element.current?.querySelector(`[data-line="${line}"] > button`);
	useLayoutEffect(() => {
		const number = numberOf(cursor[1]);
		if (document.activeElement?.matches(".number") && element.current?.contains(document.activeElement))
			number?.focus();
		else if (found) number?.scrollIntoView({ block: "center" });
	}, [cursor]);
	const goTo = (line: number | undefined): void => void (line !== undefined && setCursor([line, line]));
	useEffect(() => goTo(found?.[0]), [found]);

	const comments = new Map(
		[...draft.answer(question).comments, ...(writing ? [writing] : [])].map((it) => [numbers(it), it]),
	);
	const comment = (lines: Lines): void => {
		getSelection()?.removeAllRanges();
		setWriting(lines);
	};
	const onKeyDown = (event: KeyboardEvent): void => {
		const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20 }[event.key];
		if (!step) return;
		event.preventDefault();
		const line = Math.max(0, Math.min(outline.lines - 1, cursor[1] + step));
		setCursor([event.shiftKey ? cursor[0] : line, line]);
	};
	const press = (line: number, event: MouseEvent): void => {
		// A click with no count comes from the keyboard, which has made its selection already.
		const lines: Lines = event.shiftKey || event.detail === 0 ? [cursor[0], line] : [line, line];
		setCursor(lines);
		comment(ordered(lines));
	};
	const [from, to] = ordered(cursor);
	const renderLine = ({ html, class: kind, sides }: DocumentLine, line: number): JSX.Element => {
		const around = [...comments.values()].filter(([first, last]) => first <= line && line <= last);
		const isMarked = around.length > 0 || (from <= line && line <= to && (from < to || found !== undefined));
		return (
			<Fragment key={line}>
				<div class={`line ${kind} ${isMarked ? "marked" : ""}`} data-line={line}>
					<button
						type="button"
						class="number"
						tabIndex={line === cursor[1] ? 0 : -1}
						aria-label={text("page.line", { n: line + 1 })}
						data-number={sides ? sides.map((side) => String(side || "").padStart(4)).join(" ") : line + 1}
						onKeyDown={onKeyDown}
						onClick={(event) => press(line, event)}
					/>
					<Markup html={html} />
					{selected?.[1] === line && (
						<button
							type="button"
							class="primary offer"
							onPointerDown={(event) => event.preventDefault()}
							onClick={() => comment(selected)}
						>
							✎ {text("page.commentOn", { n: numbers(selected) })}
						</button>
					)}
				</div>
				{around
					.filter(([, last]) => last === line)
					.map((lines) => (
						<div class="remark" key={numbers(lines)}>
							<span aria-hidden="true">✎ {numbers(lines)}</span>
							<Area
								slot={{ comment: [question, ...lines] }}
								label={text("page.commentOn", { n: numbers(lines) })}
								takesFocus={writing !== undefined && numbers(writing) === numbers(lines)}
								onFocus={() => setWriting(lines)}
								onLeave={() =>
									setTimeout(
										() =>
											setWriting((now) =>
												now && document.activeElement?.closest(".document .remark") ? now : undefined,
											),
										200,
									)
								}
							/>
						</div>
					))}
			</Fragment>
		);
	};
	return (
		<div class="document" ref={element}>
			<div class="tools">
				<span class="muted about">{[outline.name, text("page.howToComment")].filter(Boolean).join(" · ")}</span>
				<Search
					label={text("page.search")}
					value={search}
					tally={found && [found.indexOf(cursor[1]) + 1, found.length]}
					onInput={setSearch}
					onEnter={() => goTo(found?.find((line) => line > cursor[1]) ?? found?.[0])}
				/>
			</div>
			<Blocks
				count={outline.lines}
				size={outline.blockLines}
				itemHeight={LINE_HEIGHT}
				pinned={cursor[1]}
				render={(start, end) => (
					<DocumentBlock outline={outline} question={question} lines={[start, end]} render={renderLine} />
				)}
			/>
		</div>
	);
}

interface BlockProps {
	outline: DocumentOutline;
	question: number;
	lines: Lines;
	render: (line: DocumentLine, index: number) => JSX.Element;
}

function DocumentBlock({ outline, question, lines: [start, end], render }: BlockProps): JSX.Element {
	const fetched = useQuery<DocumentLine[]>(
		start > 0 && { query: "lines", question, block: start / outline.blockLines },
	);
	// Blank lines stand in until they have come, so that the cursor can go there at once.
	const lines = start === 0 ? outline.firstBlock : (fetched ?? Array<DocumentLine>(end - start).fill(BLANK));
	return <>{lines.map((line, offset) => render(line, start + offset))}</>;
}
