// Generated from the Rust types by `npm run generate`. Do not edit.

/**
 * A browser's outbox stores these, so each keeps the names that it has had.
 */
export type Action = { "action": "edit", edit: import('./edits.ts').Edit, } | { "action": "type", slot: import('./edits.ts').Slot, base: string, text: string, } | { "action": "detach", question: number, image: string, } | { "action": "sendAgain", question: number, comment: number, } | { "action": "undo" } | { "action": "startLine" } | { "action": "takeBackLine" } | { "action": "submit", seen: number, } | { "action": "chat", question: number, seen: number, } | { "action": "decline" };

export type AnswerView = { mark: Mark, 
/**
 * The picks, or the whole ranking.
 */
choices: Array<number>, 
/**
 * Each row's column.
 */
cells: Array<number | null>, textCounts: boolean, comments: Array<CommentView>, 
/**
 * For each comment of the last round: whether it has been sent again.
 */
sentAgain: Array<boolean>, 
/**
 * Each one's path and name.
 */
images: Array<[string, string]>, facts: string, 
/**
 * What keeps the form from being submitted.
 */
problem: string | null, 
/**
 * A secret was typed for it, which this tab does not have.
 */
lacksSecret: boolean, 
/**
 * Where words go that are typed on one of its controls.
 */
wordsGo: import('./edits.ts').Slot, 
/**
 * The same once one of its options has been chosen, for a tab that cannot ask.
 */
wordsGoAfterChoice: import('./edits.ts').Slot, 
/**
 * The label of the button that confirms it as it stands.
 */
confirmation: string | null, };

/**
 * A text that another window's has replaced.
 */
export type AsideView = { question: number | null, slot: import('./edits.ts').Slot, id: number, text: string, };

export type Asked = { header: string, prompt: Html, context: Html | null, shape: Shape, 
/**
 * The options, or the rows.
 */
choices: Array<Offered>, 
/**
 * The options of a question with rows.
 */
columns: Array<Offered>, sections: Array<Heading>, hasOther: boolean, placeholder: string, format: string | null, document: DocumentOutline | null, };

export type CommentView = { from: number, to: number, label: string, quote: string | null, };

export type DocumentLine = { html: Html, class: string, 
/**
 * A diff's old and new number, each 0 on a side that lacks the line.
 */
sides: [number, number] | null, 
/**
 * In a table, in place of `html`: each cell, with its column's share of the width.
 */
cells: Array<[Html, number]>, 
/**
 * Whether it is new since the last round, and the lines of then that stood before it and, at the end, after it.
 */
isNew: boolean, before: Array<Html>, after: Array<Html>, };

export type DocumentOutline = { name: string | null, lines: number, blockLines: number, firstBlock: Array<DocumentLine>, isDiff: boolean, 
/**
 * Its files, or its headings.
 */
parts: Array<Part>, 
/**
 * The lines that are out of sight at first, from and up to.
 */
folds: Array<[number, number]>, 
/**
 * What has happened since the last round.
 */
round: string | null, 
/**
 * The first line of each stretch that has changed since then.
 */
changes: Array<number>, earlier: Array<Earlier>, };

/**
 * A comment of the last round.
 */
export type Earlier = { 
/**
 * `None` if this diff no longer has its file.
 */
line: number | null, heading: string, text: string, };

export type EndedView = { message: string, isAnswer: boolean, 
/**
 * What has become of the answers, unless their asker is taking them this moment.
 */
delivery: string | null, recap: Html, waiting: number, 
/**
 * The first of those that wait.
 */
next: Listed | null, };

/**
 * With no actions, it only asks what has changed.
 */
export type Exchange = { 
/**
 * The version of the tab's latest snapshot.
 */
seen: number, 
/**
 * The tab.
 */
writer: number, actions: Array<Numbered>, 
/**
 * What this tab's secret fields hold, by question. No other secret counts for it.
 */
secrets: Array<[number, string]>, };

export type FilePart = { 
/**
 * Its first line after its header, and the line after its last.
 */
body: number, end: number, facts: Array<string>, added: number, removed: number, };

export type Heading = { heading: string, context: Html | null, start: number, end: number, };

/**
 * Markup that the server has made, in which a model's words are text.
 */
export type Html = string;

/**
 * The inbox. `waiting` is `null` if it cannot be listed.
 */
export type InboxList = { groups: Array<[string, Array<Listed>]>, waiting: number | null, hasMore: boolean, errors: Array<string>, };

export type Listed = { id: string, title: string, about: string, };

export type Mark = "answered" | "default" | "open" | "hidden" | "delegated" | "asks";

/**
 * An action that is sent twice counts once, and one that has waited overrules nothing newer.
 */
export type Numbered = { 
/**
 * The tab in which the user made it. Another may be the one to send it.
 */
writer: number, seq: number, 
/**
 * When, by the server's clock.
 */
at: number, } & ({ "action": "edit", edit: import('./edits.ts').Edit, } | { "action": "type", slot: import('./edits.ts').Slot, base: string, text: string, } | { "action": "detach", question: number, image: string, } | { "action": "sendAgain", question: number, comment: number, } | { "action": "undo" } | { "action": "startLine" } | { "action": "takeBackLine" } | { "action": "submit", seen: number, } | { "action": "chat", question: number, seen: number, } | { "action": "decline" });

export type Offered = { label: string, value?: string, tag?: string, description?: Html, 
/**
 * Empty if it has to be fetched.
 */
preview?: Html, 
/**
 * For a row, the suggested column. For a recommended option, 0.
 */
suggested?: number, };

export type Opened = { outline: Outline, snapshot: Snapshot, now: number, };

export type Outcome = { 
/**
 * `null` if nothing has changed.
 */
snapshot: Snapshot | null, 
/**
 * Why an action was refused.
 */
notice: string | null, 
/**
 * The question that kept the form from being submitted.
 */
blockedBy: number | null, 
/**
 * Every action so far is in the inbox. Until then the tab keeps them too.
 */
isSaved: boolean, 
/**
 * The server's clock.
 */
now: number, ending: EndedView | null, };

/**
 * What is asked. It never changes.
 */
export type Outline = { title: string, asker: string, context: Html | null, source: Html | null, submitLabel: string, questions: Array<Asked>, takesAdditional: boolean, takesChoiceNotes: boolean, takesImages: boolean, canChat: boolean, pace: { fluent: number, slow: number, unread: number }, 
/**
 * What the user is asked before they decline.
 */
declineQuestion: string, canDelegate: boolean, };

export type Part = { line: number, title: string, level: number, file: FilePart | null, };

export type Query = { "query": "filter", question: number, text: string, } | { "query": "find", question: number, text: string, } | { "query": "paths", question: number, text: string, } | { "query": "preview", question: number, choice: number, } | { "query": "lines", question: number, start: number, end: number, };

export type Shape = "radio" | "checkbox" | "text" | "rank" | "rows";

/**
 * What the user has said so far.
 */
export type Snapshot = { version: number, asides: Array<AsideView>, questions: Array<AnswerView>, 
/**
 * By the JSON of their slot. Secrets are not among them.
 */
texts: { [key in string]: string }, progress: string, canAccept: boolean, canDelegate: boolean, canUndo: boolean, warning: string | null, };
