/** A stretch of a document's lines, fetched a block at a time as it comes near the window. */

import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Blocks } from "../blocks.tsx";
import { useDraft } from "../draft.ts";
import { Markup } from "../markup.tsx";
import { useQuery } from "../query.ts";
import { text } from "../text.ts";
import type { DocumentLine as StyledLine } from "../wire.ts";
import { CommentsAt, numbers, useComments } from "./comments.tsx";
import { isWithin, type Lines, ordered, partAt, useReader } from "./reader.ts";

type DocumentLine = StyledLine & { text?: string };

const LINE_HEIGHT = 24;
/** A column of up to this many characters keeps its width for as long as there is room. */
const SHORT_COLUMN = 12;
const PLAIN: DocumentLine = { html: "", class: "code", sides: null, cells: [], isNew: false, before: [], after: [] };
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20 };

type Numbered = [number, DocumentLine];

export interface Showing {
	isSplit: boolean;
	/** The lines whose text the user has selected. */
	selected: Lines | undefined;
	isSearching: boolean;
}

/** `end` is the line after its last. */
export function Stretch({ start, end, showing }: { start: number; end: number; showing: Showing }): JSX.Element {
	const { outline, cursor } = useReader();
	return (
		<Blocks
			count={end - start}
			size={outline.blockLines}
			itemHeight={LINE_HEIGHT}
			pinned={cursor[1] - start}
			isPart={outline.lines > end - start && outline.lines > 2 * outline.blockLines}
			render={(from, to) => <Block start={start + from} end={start + to} showing={showing} />}
		/>
	);
}

/** Each removed line beside the one that has replaced it. */
function paired(lines: Numbered[]): [Numbered | undefined, Numbered | undefined][] {
	const pairs: [Numbered | undefined, Numbered | undefined][] = [];
	let unpaired = 0;
	for (const line of lines) {
		const waiting = pairs[unpaired];
		if (line[1].class === "removed") pairs.push([line, undefined]);
		else if (line[1].class !== "added") unpaired = pairs.push([line, line]);
		else if (waiting) pairs[unpaired++] = [waiting[0], line];
		else unpaired = pairs.push([undefined, line]);
	}
	return pairs;
}

function Block({ start, end, showing }: { start: number; end: number; showing: Showing }): JSX.Element {
	const { outline, question } = useReader();
	const isFirst = end <= outline.firstBlock.length;
	const fetched = useQuery<DocumentLine[]>(!isFirst && { query: "lines", question, start, end });
	const { engine } = useDraft();
	// Plain lines stand in until those have come, which offline is never.
	const plain = (): DocumentLine[] => {
		const written = engine?.call("plainLines", question, start, end) ?? [];
		return Array.from({ length: end - start }, (_, line) => ({ ...PLAIN, text: written[line] ?? "" }));
	};
	const styled = isFirst ? outline.firstBlock.slice(start, end) : (fetched ?? plain());
	const lines = styled.map((line, offset): Numbered => [start + offset, line]);
	const gone = (html: string, index: number): JSX.Element => (
		<div key={index} class="line removed gone">
			<span class="number" />
			<Markup html={html} />
		</div>
	);
	const whole = ([index, line]: Numbered): JSX.Element => (
		<Fragment key={index}>
			{line.before.map(gone)}
			<Line index={index} line={line} showing={showing} />
			<CommentsAt line={index} />
			{line.after.map(gone)}
		</Fragment>
	);
	if (!showing.isSplit) return <>{lines.map(whole)}</>;
	const half = (it: Numbered | undefined, side: 0 | 1, isCopy: boolean): JSX.Element =>
		it ? <Line index={it[0]} line={it[1]} side={side} isCopy={isCopy} showing={showing} /> : <div class="line" />;
	return (
		<>
			{paired(lines).map(([old, now]) =>
				now?.[1].class === "hunk" ? (
					whole(now)
				) : (
					<Fragment key={(old ?? now)?.[0]}>
						<div class="sides">
							{half(old, 0, old === now)}
							{half(now, 1, false)}
						</div>
						{old && old !== now && <CommentsAt line={old[0]} />}
						{now && <CommentsAt line={now[0]} />}
					</Fragment>
				),
			)}
		</>
	);
}

interface LineProps {
	index: number;
	line: DocumentLine;
	showing: Showing;
	/** Which of a diff's two numbers it shows alone. */
	side?: 0 | 1;
	/** The same line stands beside it. */
	isCopy?: boolean;
}

function Line({ index, line, showing: { selected, isSearching }, side, isCopy }: LineProps): JSX.Element {
	const [draft, { outline, question, cursor, target, writing, move, comment, isDragging }] = [useDraft(), useReader()];
	const element = useRef<HTMLDivElement>(null);
	const isByMouse = useRef(false);
	const hasCursor = index === cursor[1] && !isCopy;
	useLayoutEffect(() => {
		if (!hasCursor) return;
		if (document.activeElement?.matches(".number") && !isDragging.current)
			element.current?.querySelector("button")?.focus();
		if (target.current !== index) return;
		element.current?.scrollIntoView({ block: "start" });
		// The lines above it may yet change their height.
		if (line.text === undefined) target.current = undefined;
	}, [hasCursor && cursor, line.text === undefined]);

	const range = ordered(cursor);
	const isMarked =
		useComments().some((lines) => isWithin(index, lines)) ||
		(isWithin(index, range) && (range[0] < range[1] || isSearching));
	const shown = side === undefined ? line.sides : line.sides?.slice(side, side + 1);
	const [path, [old, now]] = [partAt(outline, index)?.title, line.sides ?? [0, 0]];
	const number = now || (old && `−${old}`);
	function onKeyDown(event: KeyboardEvent): void {
		const step = STEPS[event.key];
		if (!step) return;
		event.preventDefault();
		const all = [...(element.current?.closest(".document")?.querySelectorAll<HTMLElement>(".line[data-line]") ?? [])];
		const near = [...new Set(all.map((it) => Number(it.dataset.line)))].sort((a, b) => a - b);
		move(near[Math.max(0, Math.min(near.length - 1, near.indexOf(index) + step))] ?? index, event.shiftKey);
	}
	function onPointerDown(event: PointerEvent): void {
		// Safari's click does not say what has made it.
		isByMouse.current = event.pointerType === "mouse";
		if (!isByMouse.current || event.button !== 0) return;
		isDragging.current = true;
		move(index, event.shiftKey);
	}
	// A click with no count comes from the keyboard, which has made its selection already.
	const onClick = (event: MouseEvent): void => {
		// A finger has no Shift, so a second number extends a comment that is still empty.
		const extendsIt = writing !== undefined && draft.text({ comment: [question, ...writing] }) === "";
		if (event.detail === 0) comment(move(index, hasCursor));
		else if (!isByMouse.current) comment(move(index, extendsIt));
	};
	return (
		<div
			ref={element}
			class={`line ${line.class} ${isMarked ? "marked" : ""} ${line.isNew ? "new" : ""}`}
			data-line={index}
			onPointerEnter={() => isDragging.current && move(index, true)}
		>
			<button
				type="button"
				class="number"
				tabIndex={hasCursor || index === outline.parts[0]?.file?.body ? 0 : -1}
				aria-label={path && number ? `${path}:${number}` : text("page.line", { n: index + 1 })}
				data-number={shown ? shown.map((number) => String(number || "").padStart(4)).join(" ") : index + 1}
				onKeyDown={onKeyDown}
				onPointerDown={onPointerDown}
				onMouseDown={(event) => event.preventDefault()}
				onClick={onClick}
			/>
			{line.text !== undefined && <div class="markup">{line.text}</div>}
			{line.text === undefined && line.cells.length === 0 && <Markup html={line.html} />}
			{line.cells.map(([html, share], column) => (
				<div key={column} class="cell" style={{ flexGrow: share, flexBasis: `${Math.min(share, SHORT_COLUMN)}ch` }}>
					<Markup html={html} />
				</div>
			))}
			{selected?.[1] === index && !isCopy && (
				<button
					type="button"
					class="primary offer"
					onPointerDown={(event) => event.preventDefault()}
					onClick={() => comment(selected)}
				>
					✎ {outline.isDiff ? text("page.comment") : text("page.commentOn", { n: numbers(selected) })}
				</button>
			)}
		</div>
	);
}
