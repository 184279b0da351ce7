/** One question: what is asked, the controls for its shape, and the other ways to deal with it. */
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Asides } from "./asides.tsx";
import { Choices } from "./choices.tsx";
import { DocumentLines } from "./document/index.tsx";
import { useDraft } from "./draft.ts";
import { Answer, useRemark } from "./fields.tsx";
import type { Part } from "./list.tsx";
import { Markup } from "./markup.tsx";
import { More } from "./more.tsx";
import { Ranking } from "./ranking.tsx";
import { Rows } from "./rows.tsx";
import { text } from "./text.ts";
import type { Shape } from "./wire.ts";

const CONTROLS: Record<Shape, (part: Part) => JSX.Element> = {
	radio: Choices,
	checkbox: Choices,
	rank: Ranking,
	rows: Rows,
	text: (part) => <Answer {...part} label={`${text("row.answer")}: ${part.asked.header}`} />,
};

export function Question({ asked, question }: Part): JSX.Element {
	const draft = useDraft();
	const { outline } = draft;
	const { mark, facts, problem, confirmation, canClear } = draft.answer(question);
	const note = useRemark({ questionNote: question }, text("page.noteOn", { name: asked.header }), "✎");
	const asks = useRemark({ asks: question }, `${text("row.asks")}: ${asked.header}`, "?");
	const picker = useRef<HTMLInputElement>(null);
	const Controls = CONTROLS[asked.shape];
	// Beside a secret there is no other place for text, in which it could land.
	const takesMore = asked.format !== "secret";
	const action = (key: string, onClick: () => void): JSX.Element => (
		<button type="button" class="quiet" onClick={onClick}>
			{text(key)}
		</button>
	);
	return (
		<section
			id={`question-${question}`}
			class={`question ${mark} ${problem ? "blocked" : ""}`}
			data-question={question}
			dir={asked.isRightToLeft ? "rtl" : undefined}
		>
			<h2>
				{outline.questions.length > 1 && <span class="ordinal">{question + 1}</span>}{" "}
				<span class={asked.isHeaderMadeUp ? "unseen" : ""}>{asked.header}</span>
			</h2>
			<Markup html={asked.prompt} kind="prompt" id={`prompt-${question}`} />
			<Markup html={asked.context} kind="context" />
			{asked.lastTime && (
				<p class="muted" dir="auto">
					{asked.lastTime}
				</p>
			)}
			{asked.document && <DocumentLines outline={asked.document} question={question} />}
			{problem && (
				<p class="problem" id={`problem-${question}`}>
					{problem}
				</p>
			)}
			<fieldset
				aria-labelledby={`prompt-${question}`}
				aria-describedby={`${problem ? `problem-${question} ` : ""}facts-${question}`}
			>
				<Controls asked={asked} question={question} />
			</fieldset>
			<Images question={question} />
			{note.field}
			{asks.field}
			<Asides question={question} />
			<div class="actions">
				{confirmation && (
					<button type="button" onClick={() => draft.edit({ confirm: { question } })}>
						{confirmation}
					</button>
				)}
				<span class="facts" id={`facts-${question}`}>
					{facts}
				</span>
				{canClear && action("page.clear", () => draft.do({ clear: question }))}
				{takesMore && action("page.note", note.open)}
				{outline.canDelegate && action("page.delegate", () => draft.edit({ delegate: { question } }))}
				<More>
					{takesMore && outline.takesImages && action("page.image", () => picker.current?.click())}
					{takesMore && outline.canDelegate && action("page.ask", asks.open)}
					{outline.canChat &&
						action("row.chat", () => confirm(text("page.confirmChat")) && draft.do({ chat: question }))}
				</More>
				{outline.takesImages && (
					<input
						ref={picker}
						type="file"
						hidden
						multiple
						accept="image/png,image/jpeg,image/gif,image/webp"
						onChange={({ currentTarget }) => {
							draft.attach(question, currentTarget.files ?? []);
							currentTarget.value = "";
						}}
					/>
				)}
			</div>
		</section>
	);
}

function Images({ question }: { question: number }): JSX.Element {
	const draft = useDraft();
	return (
		<div class="images">
			{draft.answer(question).images.map(({ path, name, address }) => (
				<div key={path}>
					<button type="button" class="zoom">
						<img src={address ?? undefined} alt={name} />
					</button>
					<button
						type="button"
						class="remove"
						aria-label={text("page.remove", { name })}
						onClick={() => draft.do({ detach: [question, path] })}
					>
						×
					</button>
				</div>
			))}
		</div>
	);
}
