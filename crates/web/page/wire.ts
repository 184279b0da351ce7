// Generated from the Rust types by `npm run generate`. Do not edit.

/**
 * Where the user is.
 */
export type Aim = { question: number | null, choice: number | null, control: Control, };

export type AnswerView = { mark: Mark, 
/**
 * The picks, or the whole ranking.
 */
choices: Array<number>, 
/**
 * Each row's column.
 */
cells: Array<number | null>, 
/**
 * What it is filtered by, and the choices that match.
 */
filter: [string, Array<number>] | null, textCounts: boolean, 
/**
 * The first thing that is typed replaces its text.
 */
isTextSelected: boolean, canClear: boolean, comments: Array<CommentView>, 
/**
 * For each comment of the last round: whether it has been sent again.
 */
sentAgain: Array<boolean>, images: Array<ImageView>, facts: string, 
/**
 * What has kept the form from being submitted.
 */
problem: string | null, 
/**
 * The label of the button that confirms it as it stands.
 */
confirmation: string | null, };

/**
 * A text that another window's has replaced.
 */
export type AsideView = { question: number | null, slot: import('./edits.ts').Slot, id: number, text: string, };

export type Asked = { header: string, 
/**
 * The asker gave none, so it only repeats the question.
 */
isHeaderMadeUp: boolean, prompt: Html, isRightToLeft: boolean, context: Html | null, 
/**
 * What the user said when this was last asked.
 */
lastTime: string | null, shape: Shape, 
/**
 * The options, or the rows.
 */
choices: Array<Offered>, 
/**
 * The options of a question with rows.
 */
columns: Array<Offered>, sections: Array<Heading>, hasOther: boolean, placeholder: string, format: string | null, document: DocumentOutline | null, };

export type CommentView = { from: number, to: number, label: string, quote: string | null, };

export type Connection = "saved" | "saving" | "sending" | "offline" | "signedOut" | "gone" | "tooLong";

export type Control = "option" | "line" | "field" | "button" | { "lines": [number, number] } | "none";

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

export type Effect = { 
/**
 * The browser must not act on the key or the paste as well.
 */
isTaken: boolean, focus: Focus | null, };

export type EndedView = { message: string, 
/**
 * This tab has ended it.
 */
isOwn: boolean, isAnswer: boolean, 
/**
 * What has become of the answers, unless their asker is taking them this moment.
 */
delivery: string | null, recap: Html, canCorrect: boolean, waiting: number, 
/**
 * The first of those that wait.
 */
next: Listed | null, };

export type FilePart = { 
/**
 * Its first line after its header, and the line after its last.
 */
body: number, end: number, facts: Array<string>, added: number, removed: number, };

export type Focus = { "question": number } | { "problem": [number, number | null] } | { "choice": [number, number] } | { "field": import('./edits.ts').Slot } | "submit";

export type Gesture = { "edit": import('./edits.ts').Edit } | { "press": [number, number] } | { "type": [import('./edits.ts').Slot, string] } | { "print": [string, Aim] } | { "enter": Aim } | "otherKey" | "point" | { "paste": [string, Aim] } | { "filter": [number, string] } | { "clear": number } | { "detach": [number, string] } | { "sendAgain": [number, number] } | "undo" | "submit" | { "chat": number | null } | "decline" | "showEnding";

export type Heading = { heading: string, context: Html | null, start: number, end: number, };

/**
 * Markup that the server has made, in which a model's words are text.
 */
export type Html = string;

export type ImageView = { path: string, name: string, address: string | null, };

/**
 * The inbox. `waiting` is `null` if it cannot be listed.
 */
export type InboxList = { groups: Array<[string, Array<Listed>]>, waiting: number | null, hasMore: boolean, isSearching: boolean, errors: Array<string>, };

export type Listed = { id: string, title: string, about: string, found: string | null, };

export type Mark = "answered" | "default" | "open" | "hidden" | "delegated" | "asks";

export type Offered = { label: string, value?: string, tag?: string, description?: Html, 
/**
 * Empty if it has to be fetched.
 */
preview?: Html, 
/**
 * For a row, the suggested column. For a recommended option, 0.
 */
suggested?: number, };

export type Opened = { asker: string, 
/**
 * What the user should know before they start.
 */
remarks: Array<string>, 
/**
 * What the user is asked before they decline.
 */
declineQuestion: string, outline: Outline, 
/**
 * To draw until the tab's engine has loaded.
 */
view: View, start: unknown, ending: EndedView | null, };

export type Outcome = { synced: { state: unknown }, ending: EndedView | null, };

/**
 * What is asked. It never changes.
 */
export type Outline = { title: string, 
/**
 * It only repeats the first question.
 */
isTitleMadeUp: boolean, isRightToLeft: boolean, context: Html | null, source: Html | null, submitLabel: string, questions: Array<Asked>, takesAdditional: boolean, takesChoiceNotes: boolean, takesImages: boolean, canChat: boolean, takesReply: boolean, canDelegate: boolean, };

export type Part = { line: number, title: string, level: number, file: FilePart | null, };

export type Query = { "query": "paths", question: number, text: string, } | { "query": "preview", question: number, choice: number, } | { "query": "lines", question: number, start: number, end: number, };

export type Shape = "radio" | "checkbox" | "text" | "rank" | "rows";

export type View = { questions: Array<AnswerView>, 
/**
 * Each after the JSON of its slot.
 */
texts: Array<[string, string]>, asides: Array<AsideView>, 
/**
 * How many questions and rows are dealt with, and how many there are.
 */
progress: [number, number], canAccept: boolean, canDelegate: boolean, canUndo: boolean, connection: Connection, 
/**
 * Why the last gesture was refused.
 */
notice: string | null, 
/**
 * Why the draft cannot be saved.
 */
warning: string | null, 
/**
 * It shows what the form has ended with.
 */
isFinal: boolean, };
