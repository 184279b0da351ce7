/** Places to type. */
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useDraft } from "./draft.ts";
import { keyOf, type Slot } from "./edits.ts";
import { useQuery } from "./query.ts";
import type { Asked } from "./wire.ts";

interface AreaProps {
	slot: Slot;
	label: string;
	placeholder?: string;
	/** The user has just asked for it. */
	takesFocus?: boolean;
	onFocus?: () => void;
	onLeave?: () => void;
}

/** What every field for a slot has. */
function useField(slot: Slot): { "data-slot": string; readOnly: boolean; onFocusIn: (event: Event) => void } {
	const draft = useDraft();
	const isSelected = (): boolean =>
		typeof slot === "object" && "answer" in slot && draft.answer(slot.answer).isTextSelected;
	return {
		"data-slot": keyOf(slot),
		readOnly: draft.view.isFinal,
		onFocusIn: ({ target }) => void (isSelected() && (target as HTMLInputElement).select()),
	};
}

export function Area({ slot, label, placeholder = label, takesFocus, onFocus, onLeave }: AreaProps): JSX.Element {
	const draft = useDraft();
	const element = useRef<HTMLTextAreaElement>(null);
	const value = draft.text(slot);
	useLayoutEffect(() => {
		if (takesFocus) element.current?.focus();
	}, [takesFocus]);
	return (
		<textarea
			{...useField(slot)}
			ref={element}
			dir="auto"
			rows={Math.min(value.split("\n", 20).length, 20)}
			aria-label={label}
			placeholder={placeholder}
			value={value}
			onInput={(event) => draft.type(slot, event.currentTarget.value)}
			onFocus={onFocus}
			onBlur={onLeave}
		/>
	);
}

export interface Remark {
	open: () => void;
	field: JSX.Element | false;
}

/** A field that is there while it has text or the user is in it, such as a note. */
export function useRemark(slot: Slot, label: string, sign: string): Remark {
	const isWritten = useDraft().text(slot) !== "";
	const [isEntered, setEntered] = useState(false);
	// An empty one goes only after the click that left it has landed.
	const leave = (): void => void setTimeout(() => setEntered(!!document.activeElement?.closest(".remark")), 200);
	const [visits, setVisits] = useState(0);
	const field = (isWritten || isEntered) && (
		<div class="remark">
			<span aria-hidden="true">{sign}</span>
			<Area
				key={visits}
				slot={slot}
				label={label}
				takesFocus={visits > 0}
				onFocus={() => setEntered(true)}
				onLeave={leave}
			/>
		</div>
	);
	const open = (): void => {
		setEntered(true);
		setVisits(visits + 1);
	};
	return { open, field };
}

/** A text question's answer, or what is typed under Other. */
export function Answer({ asked, question, label }: { asked: Asked; question: number; label: string }): JSX.Element {
	const draft = useDraft();
	const slot = { answer: question };
	const [{ format, placeholder }, field] = [asked, useField(slot)];
	const paths = useQuery<string[]>(format === "path" && { query: "paths", question, text: draft.text(slot) });
	if (!format) return <Area slot={slot} label={label} placeholder={placeholder} />;
	if (format === "secret") return <Secret slot={slot} label={label} placeholder={placeholder} />;
	return (
		<>
			<input
				{...field}
				type="text"
				autocapitalize="off"
				list={`paths-${question}`}
				inputMode={format === "number" || format === "integer" ? "decimal" : "text"}
				class={format}
				autocomplete="off"
				spellcheck={false}
				aria-label={label}
				placeholder={placeholder}
				value={draft.text(slot)}
				onInput={(event) => draft.type(slot, event.currentTarget.value)}
			/>
			{paths && (
				<datalist id={`paths-${question}`}>
					{paths.map((path) => (
						<option key={path} value={path} />
					))}
				</datalist>
			)}
		</>
	);
}

/** A field of one line drops line breaks, so it holds signs for them. */
const withSigns = (secret: string): string => secret.replaceAll("\n", "␊").replaceAll("\r", "␍");
const withBreaks = (shown: string): string => shown.replaceAll("␊", "\n").replaceAll("␍", "\r");

function Secret({ slot, label, placeholder }: AreaProps): JSX.Element {
	const draft = useDraft();
	return (
		<input
			{...useField(slot)}
			type="password"
			class="secret"
			autocomplete="off"
			aria-label={label}
			placeholder={placeholder}
			value={withSigns(draft.text(slot))}
			onInput={(event) => draft.type(slot, withBreaks(event.currentTarget.value))}
			onPaste={(event) => {
				// Nobody can see where the cursor is in a secret, so a paste is the whole of it.
				event.preventDefault();
				const pasted = event.clipboardData?.getData("text/plain");
				if (pasted) draft.type(slot, pasted);
			}}
		/>
	);
}

interface SearchProps {
	label: string;
	placeholder?: string;
	value: string;
	/** So many out of so many, once there are matches to count. */
	tally: [number, number] | undefined;
	onInput: (value: string) => void;
	onEnter?: () => void;
}

export function Search({ label, placeholder = label, value, tally, onInput, onEnter }: SearchProps): JSX.Element {
	return (
		<>
			<input
				type="search"
				aria-label={label}
				placeholder={placeholder}
				value={value}
				onInput={(event) => onInput(event.currentTarget.value)}
				onKeyDown={({ key }) => key === "Enter" && onEnter?.()}
			/>
			<span class="muted" role="status">
				{tally?.join(" / ")}
			</span>
		</>
	);
}
