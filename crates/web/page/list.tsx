/** What options and rows have in common: a filter, sections, a preview beside them, and notes. */
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Blocks } from "./blocks.tsx";
import { useDraft } from "./draft.ts";
import { Search, useRemark } from "./fields.tsx";
import { Markup } from "./markup.tsx";
import { useQuery } from "./query.ts";
import { text } from "./text.ts";
import type { Asked, Heading, Html, Offered } from "./wire.ts";

const LONG_LIST = 12;

export interface Part {
	asked: Asked;
	question: number;
}

interface ListProps extends Part {
	/** For a ranking, which has no sections. */
	order?: number[];
	/** Buttons for several choices at once, with the word for those. */
	bulk?: (choices: number[], which: string) => ComponentChildren;
	item: (choice: number) => ComponentChildren;
}

type Entry = number | { section: Heading; choices: number[] };

function withHeadings(choices: number[], sections: Heading[]): Entry[] {
	const sectionOf: Heading[] = [];
	for (const section of sections)
		for (let choice = section.start; choice < section.end; choice++) sectionOf[choice] = section;
	const groups = Map.groupBy(choices, (choice) => sectionOf[choice]);
	return [...groups].flatMap(([section, choices]): Entry[] => (section ? [{ section, choices }, ...choices] : choices));
}

export function List({ asked, question, order, bulk, item }: ListProps): JSX.Element {
	const draft = useDraft();
	const [filter, matches] = draft.answer(question).filter ?? [""];
	const [visited, setActive] = useState(() =>
		Math.max(
			0,
			asked.choices.findIndex((it) => it.preview !== undefined),
		),
	);
	const shown = useMemo(() => {
		const found = matches && new Set(matches);
		return order?.filter((choice) => found?.has(choice) ?? true) ?? matches ?? [...asked.choices.keys()];
	}, [filter, order?.join()]);
	const active = !matches || matches.includes(visited) ? visited : (shown[0] ?? visited);
	const entries = useMemo(() => withHeadings(shown, order ? [] : asked.sections), [shown]);
	const layout = useMemo(() => {
		if (asked.choices.some((choice) => choice.preview === "")) return "split";
		return asked.choices.some((choice) => choice.preview) ? "cards" : "";
	}, []);
	const isLong = asked.choices.length >= LONG_LIST && asked.format !== "secret";
	const which = text(matches ? "page.shown" : "page.all");
	const { focus } = draft;
	const wanted =
		typeof focus === "object" && focus && ("problem" in focus ? focus.problem : "choice" in focus && focus.choice);
	const pinned = entries.indexOf(wanted && wanted[0] === question ? (wanted[1] ?? active) : active);
	const follow = ({ target }: Event): void => {
		const choice = (target as Element).closest<HTMLElement>("[data-choice]")?.dataset.choice;
		if (choice) setActive(Number(choice));
	};
	const render = (entry: Entry): ComponentChildren => {
		if (typeof entry === "number") return item(entry);
		return (
			<div class="section" key={`from ${entry.section.start}`}>
				<h3>{entry.section.heading}</h3>
				{bulk && (
					<span class="bulk" role="toolbar" aria-label={entry.section.heading}>
						{bulk(entry.choices, which)}
					</span>
				)}
				<Markup html={entry.section.context} kind="context" />
			</div>
		);
	};
	return (
		<div class={`list ${layout}`}>
			<div class="items" onFocusIn={follow} onPointerDown={follow}>
				{isLong && (
					<div class="tools">
						<Search
							label={text("key.filter")}
							placeholder={text("status.typeToFilter")}
							value={filter}
							tally={matches && [shown.length, asked.choices.length]}
							onInput={(typed) => draft.do({ filter: [question, typed] })}
						/>
						{bulk && (
							<span class="bulk" role="toolbar" aria-label={which}>
								{bulk(shown, which)}
							</span>
						)}
					</div>
				)}
				<Blocks
					count={entries.length}
					size={25}
					itemHeight={44}
					pinned={pinned}
					render={(start, end) => entries.slice(start, end).map(render)}
				/>
			</div>
			{layout === "split" && <Preview key={active} asked={asked} question={question} choice={active} />}
		</div>
	);
}

function Preview({ asked, question, choice }: Part & { choice: number }): JSX.Element {
	const offered = asked.choices[choice] as Offered;
	const draft = useDraft();
	const isAway = draft.view.connection === "offline";
	const html = useQuery<Html>(offered.preview !== undefined && { query: "preview", question, choice });
	return (
		// biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and so has to take the keys.
		<figure class="preview" tabIndex={0}>
			<figcaption>{offered.label}</figcaption>
			{html === undefined && isAway ? (
				<pre class="plain">{draft.engine?.call("plainPreview", question, choice)}</pre>
			) : (
				<Markup html={html} />
			)}
		</figure>
	);
}

interface NameProps {
	question: number;
	choice: number;
	offered: Offered;
	isRecommended: boolean;
}

export function Name({ question, choice, offered, isRecommended }: NameProps): JSX.Element {
	const draft = useDraft();
	const pieces = draft.answer(question).filter && draft.engine?.call("markedLabel", question, choice);
	return (
		<span class="name">
			{offered.tag && <span class="tag">{offered.tag}</span>}
			<bdi>
				{pieces?.map(([piece, isMatch], at) => (isMatch ? <mark key={at}>{piece}</mark> : piece)) ?? offered.label}
			</bdi>
			{offered.value && <code>{offered.value}</code>}
			{isRecommended && <span class="recommended">★ {text("row.recommended")}</span>}
		</span>
	);
}

/** A click anywhere on an option is for its control, unless it is on another or has selected text. */
function pressWholeCard({ target, currentTarget }: MouseEvent): void {
	const isFree =
		!(target as Element).closest("a, button, label, summary, .remark, .preview") && getSelection()?.isCollapsed;
	if (isFree) (currentTarget as Element).querySelector<HTMLElement>(":scope > label > input")?.click();
}

interface ItemProps extends Part {
	choice: number;
	kind: string;
	children: ComponentChildren;
}

/** One option or row: its controls, then its description, its preview and its note. */
export function Item({ asked, question, choice, kind, children }: ItemProps): JSX.Element {
	const { label, description, preview } = asked.choices[choice] as Offered;
	const [showsPreview, setShowsPreview] = useState(false);
	const name = text("page.noteOn", { name: label });
	const note = useRemark({ choiceNote: [question, choice] }, name, "✎");
	return (
		// biome-ignore lint/a11y: it only makes the target of the control inside it larger.
		<div class={`item ${kind}`} data-choice={choice} onClick={pressWholeCard}>
			{children}
			{preview === "" && (
				<button
					type="button"
					class="quiet peek"
					aria-label={text("page.previewOf", { name: label })}
					aria-expanded={showsPreview}
					onClick={() => setShowsPreview(!showsPreview)}
				>
					{text("page.preview")}
				</button>
			)}
			{useDraft().outline.takesChoiceNotes && asked.format !== "secret" && (
				<button type="button" class="quiet add-note" aria-label={name} title={text("page.note")} onClick={note.open}>
					✎
				</button>
			)}
			<Markup html={description} kind="description" id={`about-${question}-${choice}`} />
			{preview && <Markup html={preview} kind="sample" />}
			{showsPreview && <Preview asked={asked} question={question} choice={choice} />}
			{note.field}
		</div>
	);
}
