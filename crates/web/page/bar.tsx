/** What stays in view: progress, the state of the connection, why something was refused, and Submit. */
import type { JSX } from "preact";
import { useDraft } from "./draft.ts";
import { moveFocus } from "./focus.ts";
import { More } from "./more.tsx";
import { text } from "./text.ts";
import type { Connection } from "./wire.ts";

/** A word for each, and what the user has to know besides. */
const STATES: Record<Connection, [string, string?]> = {
	saved: ["page.saved"],
	saving: ["page.saving"],
	sending: ["page.sending"],
	offline: ["page.isOffline", "page.offline"],
	signedOut: ["page.notSaved", "page.signedOut"],
	gone: ["page.notSaved", "page.gone"],
	tooLong: ["page.notSaved", "page.tooLong"],
};

export function Bar(): JSX.Element {
	const draft = useDraft();
	const { view, outline, ending } = draft;
	if (ending) {
		return (
			<footer>
				<div class="bar">
					<p role="alert" class="ending">
						{ending.message} {text("notice.textKept")}
					</p>
					<button type="button" onClick={() => draft.do("showEnding")}>
						{text("page.showEnding")}
					</button>
				</div>
			</footer>
		);
	}

	const [word, reason] = STATES[view.connection];
	const trouble = reason ? text(reason) : view.warning;
	const state = draft.engine ? (view.warning && !reason ? "page.notSaved" : word) : "page.loading";
	const [upload] = draft.uploads;
	const [n, total] = view.progress;
	const firstOpen = view.questions.findIndex(({ mark }) => mark === "open" || mark === "default");
	return (
		<footer>
			<p role="status" class="trouble">
				{trouble}
			</p>
			<p role="status" class="notice">
				{upload ? text("page.attaching", { name: upload[1].name }) : view.notice}
			</p>
			<div class="meter" style={{ width: `${(100 * n) / total}%` }} />
			<div class="bar">
				<button type="button" class="quiet progress" onClick={() => moveFocus({ question: Math.max(0, firstOpen) })}>
					<span>{text("page.progress", { n, total })}</span>{" "}
					<span class={`connection ${trouble ? "lost" : view.connection}`}>{text(state)}</span>
				</button>
				{view.canUndo && (
					<button type="button" class="quiet" aria-keyshortcuts="Control+Z Meta+Z" onClick={() => draft.do("undo")}>
						{text("page.undo")}
					</button>
				)}
				<More sign={view.canAccept ? "★ ⋯" : "⋯"}>
					{view.canAccept && (
						<button type="button" onClick={() => draft.edit("acceptRest")}>
							★ {text("page.acceptRest")}
						</button>
					)}
					{view.canDelegate && outline.questions.length > 1 && (
						<button type="button" class="quiet" onClick={() => draft.edit("delegateRest")}>
							{text("page.delegateRest")}
						</button>
					)}
				</More>
				<button
					type="button"
					id="submit"
					class="primary"
					aria-keyshortcuts="Control+Enter Meta+Enter"
					onClick={() => draft.do("submit")}
				>
					{outline.submitLabel}
				</button>
			</div>
		</footer>
	);
}
