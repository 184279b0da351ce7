/** Where the user is in a document: what is folded, marked and being written. */

import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { useDraft } from "../draft.ts";
import type { DocumentOutline, Part } from "../wire.ts";

export type Lines = [number, number];

export const ordered = ([a, b]: Lines): Lines => [Math.min(a, b), Math.max(a, b)];
export const isWithin = (line: number, [from, to]: Lines): boolean => from <= line && line <= to;

export interface Reader {
	outline: DocumentOutline;
	question: number;
	/** The first line of each stretch that is folded. */
	folded: ReadonlySet<number>;
	setFolded: (starts: Iterable<number>) => void;
	/** The anchor, and the line that has the cursor. */
	cursor: Lines;
	/** The line that is to be scrolled to, once it is there. */
	target: { current: number | undefined };
	writing: Lines | undefined;
	setWriting: (lines: Lines | undefined | ((now: Lines | undefined) => Lines | undefined)) => void;
	/** Moves the cursor, or with `keepsAnchor` only its moving end, which stays in the anchor's file. */
	move: (line: number, keepsAnchor?: boolean) => Lines;
	/** Unfolds a line, and brings it near the top. */
	jump: (line: number) => void;
	/** These lines, as far as they are in the first one's file. */
	inOneFile: (lines: Lines) => Lines;
	comment: (lines: Lines) => void;
	/** The mouse has gone down on a number. Letting it go comments on the marked lines. */
	isDragging: { current: boolean };
}

export const partAt = (outline: DocumentOutline, line: number): Part | undefined =>
	outline.parts.findLast((part) => part.line <= line);

export function useNewReader(outline: DocumentOutline, question: number): Reader {
	const draft = useDraft();
	const [folded, setFolded] = useState(() => new Set(outline.folds.map(([start]) => start)));
	const [cursor, setCursor] = useState<Lines>([0, 0]);
	const [writing, setWriting] = useState<Lines>();
	const [latest, target, isDragging] = [useRef(cursor), useRef<number | undefined>(undefined), useRef(false)];

	function inOneFile([anchor, line]: Lines): Lines {
		const part = partAt(outline, anchor);
		const next = outline.parts.find((it) => it.file && it.line > anchor)?.line ?? outline.lines;
		const file = part?.file;
		const [first, last] = file && anchor < file.end ? [part.line, file.end - 1] : [file?.end ?? 0, next - 1];
		return [anchor, Math.max(first, Math.min(last, line))];
	}
	function move(line: number, keepsAnchor = false): Lines {
		latest.current = keepsAnchor ? inOneFile([latest.current[0], line]) : [line, line];
		setCursor(latest.current);
		return latest.current;
	}
	function jump(line: number): void {
		const part = partAt(outline, line);
		const isHeader = part?.file && line < part.file.body;
		const fold = part?.file ? part.file.body : outline.folds.find(([start, end]) => start <= line && line < end)?.[0];
		if (!isHeader) setFolded((starts) => new Set([...starts].filter((start) => start !== fold)));
		[target.current] = move(isHeader ? part.line : line);
	}
	function comment(lines: Lines): void {
		getSelection()?.removeAllRanges();
		if (!draft.view.isFinal) setWriting(ordered(lines));
	}
	useEffect(() => {
		const drop = (): void => {
			if (isDragging.current) comment(latest.current);
			isDragging.current = false;
		};
		addEventListener("pointerup", drop);
		return () => removeEventListener("pointerup", drop);
	}, []);
	return {
		outline,
		question,
		folded,
		setFolded: (starts) => setFolded(new Set(starts)),
		cursor,
		target,
		writing,
		setWriting,
		move,
		jump,
		inOneFile,
		comment,
		isDragging,
	};
}

export const ReaderContext = createContext<Reader>(null as never);
export const useReader = (): Reader => useContext(ReaderContext);
