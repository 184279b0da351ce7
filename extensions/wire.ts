// Generated from the Rust types by `npm run generate`. Do not edit.

/** Each operation's argument and result. */
export interface Operations {
	configure: [Environment, Config];
	colors: [[Colors, boolean], null];
	message: [Message, string];
	edit: [SettingsEdit, Saved];
	specs: [null, Array<[Tool, Spec]>];
	wanted: [ToolRequest, Array<Tool>];
	named: [string, Array<Tool>];
	conforms: [Call, boolean];
	call: [CallEntry, Array<string>];
	result: [ResultEntry, Array<string>];
	source: [Array<ModelMessage>, string | null];
	extract: [Extraction, ExtractionStep];
	extractLocally: [string, ExtractionStep];
	hint: [[ModelMessage, string], string | null];
	reminder: [[Array<StoredResult>, Origin], string | null];
	drafts: [Array<JsonValue>, Drafts];
	turn: [TurnRequest, Turn];
	rehearse: [boolean, null];
	sweep: [null, null];
	defer: [Deferral, Deferred | null];
	hasForms: [Origin, boolean];
	folderOfAsker: [Origin, string | null];
	reopen: [string, string | null];
	adoptForms: [[Origin, Array<string>], null];
	mail: [MailRequest, Mail];
	decline: [string, string | null];
	adopt: [null, Parenthood | null];
	disown: [null, null];
	children: [null, Array<string>];
	hosts: [string, boolean];
	attended: [Origin, boolean];
	open: [Opening, Opened];
	show: [[number, Presenter], Update];
	announce: [[number, string], Array<PiEvent>];
	input: [TimedInput, Update];
	notification: [number, Notification | null];
	view: [View, PaintedFrame];
	prepare: [number, boolean];
	prompt: [[number, number], PlainPrompt];
	saved: [[number, Bytes, string], string | null];
	answer: [[number, string], string | null];
	close: [[number, Exit], Closed];
}

export type AnswerDetails = { id: string, header: string, question: string, type: QuestionType, state: State, 
/**
 * For a ranking: every option, best first.
 */
selected: Array<ChoiceDetails>, unselected: Array<ChoiceDetails>, 
/**
 * The text answer, or what was typed under Other.
 */
text?: string, note?: string, 
/**
 * In a correction: the earlier answer, in words, where this one differs.
 */
was?: string, 
/**
 * The recommendation, taken with the rest in one key.
 */
accepted?: true, 
/**
 * The user left it to the asker.
 */
delegated?: true, 
/**
 * The user's question about this one.
 */
asks?: string, 
/**
 * For a question with rows, whose `selected` and `unselected` are empty.
 */
rows?: Array<RowDetails>, comments?: Array<CommentDetails>, 
/**
 * From 2, for a document of which the user has answered an earlier version.
 */
round?: number, 
/**
 * The files of a change that were too large to be shown. The answer does not cover them.
 */
leftOut?: Array<string>, 
/**
 * Unified, when a default text of several lines was edited.
 */
diff?: string, 
/**
 * In place of `text`, when the asker is a model.
 */
secretFile?: string, 
/**
 * The secret's file was removed before the result was collected.
 */
secretExpired?: true, images?: Array<ImageDetails>, };

/**
 * What came of calling a model.
 */
export type Attempt = { "kind": "replied", message: ModelMessage, } | { "kind": "unknownModel" } | { "kind": "noKey" } | { "kind": "timedOut" };

/**
 * In base64.
 */
export type Bytes = string;

export type Call = { tool: Tool, 
/**
 * The arguments as JSON, unrepaired.
 */
args: string, 
/**
 * The message that the questions were extracted from.
 */
source?: string, 
/**
 * What the agent said just before the call.
 */
reasons?: string, };

export type CallEntry = { tool: Tool, args: string, width: number, };

export type Change = { 
/**
 * Dotted, such as `extraction.model`.
 */
key: string, 
/**
 * `null` removes the key.
 */
value: JsonValue, };

export type ChoiceDetails = { value: string, label: string, note?: string, };

export type Closed = { reply: Reply, images: Array<ImageDetails>, step: MenuStep | null, pick: Pick | null, records: Array<JsonValue>, events: Array<PiEvent>, notice: string | null, };

/**
 * The escape sequence that starts each role's colour.
 */
export type Colors = { accent: string, muted: string, dim: string, success: string, warning: string, error: string, border: string, heading: string, link: string, code: string, codeBlock: string, quote: string, bullet: string, };

export type CommentDetails = { 
/**
 * Lines of the document, from 1.
 */
from: number, to: number, quote: string, text: string, 
/**
 * In a diff: the file's new name, unless it was deleted.
 */
path?: string, 
/**
 * `old` only if every line was removed.
 */
side?: Side, 
/**
 * In that file, on that side. A comment on the whole file has none.
 */
line?: number, endLine?: number, };

export type Config = { notices: Array<string>, bell: boolean, accessible: boolean, fullScreen: boolean, hasExtractionModel: boolean, 
/**
 * The state folder.
 */
home: string, locale: string, };

export type Deferral = { call: Call, origin: Origin, drafts: Array<JsonValue>, };

export type Deferred = { pending: Reply, notification: Notification, records: Array<JsonValue>, };

export type Details = { status: Status, 
/**
 * False only for `submitted` and `chat`. When true, `answers` is a draft and no decision.
 */
cancelled: boolean, 
/**
 * One per question, in order.
 */
answers: Array<AnswerDetails>, additionalText?: string, 
/**
 * The id of the question that the user wants to discuss. A chat with none is a reply to the whole form.
 */
chatAbout?: string, 
/**
 * The id of the form whose answers these replace.
 */
corrects?: string, error?: ErrorDetails, };

/**
 * The session's drafts by their keys, newest first.
 */
export type Drafts = { toResume: string | null, 
/**
 * If that one was submitted, its id in the inbox.
 */
submitted: string | null, unfinished: Array<string>, 
/**
 * Those in which a new form looks for work.
 */
searched: Array<string>, };

export type Environment = { settingsPath: string, settings: FileContent, rpivLocale: FileContent, localeFlag: string | null, variables: { [key in string]: string | null }, };

export type ErrorDetails = { code: string, message: string, };

export type Exit = "finished" | "aborted" | "noUi" | { "crashed": string };

export type Extraction = { source: string, sessionModel: string | null, attempts: Array<Attempt>, };

export type ExtractionStep = { "kind": "ask", model: string, thinking: string | null, system: string, prompt: string, timeoutSeconds: number, progress: string, } | { "kind": "open", call: Call, notice: string | null, };

export type FileContent = { "bytes": Bytes } | { "unreadable": string };

/**
 * All of a request that comes before its body.
 */
export type Head = { 
/**
 * The port that it came in on.
 */
port: number, method: string, 
/**
 * The path and the query.
 */
target: string, host: string | null, origin: string | null, 
/**
 * Its `Content-Length`.
 */
length: string | null, 
/**
 * The secret comes in this header, which proxies leave out of their logs.
 */
authorization: string | null, 
/**
 * Its `Accept-Encoding`.
 */
encodings: string | null, };

export type HostEffect = "none" | "ignored" | "toEditor" | { "externalEditor": string } | "browser" | { "toPi": Array<string> } | "finish";

export type ImageDetails = { path: string, mimeType: string, };

export type Invitation = { 
/**
 * For the terminal: the address, and under SSH how to reach it.
 */
lines: Array<string>, 
/**
 * Programs with their arguments, of which the first that can be run opens it. None if no browser is at hand.
 */
openers: Array<Array<string>>, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type Letter = { id: string, text: string, details: JsonValue, images: Array<ImageDetails>, 
/**
 * The model has something to act on.
 */
isAnswer: boolean, 
/**
 * Closes the session's own draft of the form.
 */
record: JsonValue | null, };

/**
 * What a server may spend on a client. Each host's server holds to these.
 */
export type Limits = { bodyBytes: number, 
/**
 * A request is dropped if its head takes longer, or its body pauses for longer.
 */
silenceMs: number, 
/**
 * Of the connections that have not shown the secret, only this many of the newest stay open.
 */
strangers: number, };

export type Mail = { 
/**
 * The folders in which an ending may yet appear.
 */
watched: Array<string>, 
/**
 * The ids of the forms that the mark stands for.
 */
waiting: Array<string>, 
/**
 * What to show beside the editor.
 */
mark: string | null, due: Array<Letter>, };

export type MailRequest = { origin: Origin, receipts: Array<Receipt>, key: string, };

export type Menu = "main" | "display" | "bell" | "accessible" | "timeout" | "locale" | "tools" | "keys" | { "key": string } | "model" | "modelSearch" | { "thinking": string } | "offerDemo";

/**
 * What an answer to a menu leads to.
 */
export type MenuStep = { changes: Array<Change>, next: Menu | null, };

export type Message = { key: string, values: { [key in string]: string }, };

export type ModelInfo = { id: string, 
/**
 * The thinking levels that it supports.
 */
levels: Array<string>, };

export type ModelMessage = { 
/**
 * `stop`, `length`, `toolUse`, `error` or `aborted`.
 */
stopReason: string, text: string, error?: string, };

export type Models = { 
/**
 * `provider/id`
 */
session?: string, 
/**
 * Those that have credentials.
 */
available: Array<ModelInfo>, };

export type Notification = { 
/**
 * For the terminal. It may be empty.
 */
sequence: string, 
/**
 * A program and its arguments, to be run with no shell. It may be empty.
 */
command: Array<string>, };

export type OpenChoice = { value: string, label: string, description?: string, recommended: boolean, };

/**
 * `text` is given when the editor has just opened, or the form has changed it.
 */
export type OpenEditor = { id: string, text: string | null, };

/**
 * A question as it is shown, with the id and values that answers must use.
 */
export type OpenQuestion = { id: string, header: string, question: string, type: QuestionType, options: Array<OpenChoice>, required: boolean, allowOther: boolean, min?: number, max?: number, when?: { id: string, is: Array<string> }, 
/**
 * Its answer is then an object from each row's value to an option's.
 */
rows?: Array<OpenChoice>, format?: string, };

export type Opened = { "ready": { title: string, id: string | null, hasSecret: boolean, } } | { "refused": Reply } | { "nothing": string };

export type Opening = { 
/**
 * The number by which later operations name it.
 */
form: number, subject: Subject, 
/**
 * The session's records of the drafts that it may need.
 */
drafts: Array<JsonValue>, 
/**
 * Every [`Update::mirror`], when opening again after a trap.
 */
mirror: Array<string>, 
/**
 * The id that it had in the inbox before the trap.
 */
entry: string | null, };

/**
 * Who asks.
 */
export type Origin = { agent: string, cwd: string, waiting: Waiting, 
/**
 * The agent's session, if it has one that outlives its process.
 */
session?: string, 
/**
 * The conversation that asks, where an agent with no such session names one.
 */
conversation?: string, 
/**
 * It is given nothing of a form that was not submitted.
 */
hidesDraft?: boolean, 
/**
 * The id of the tool call, by which that session shows that it has the result.
 */
callId?: string, 
/**
 * The process of the interactive Pi that this one runs under.
 */
parent?: string, };

/**
 * Its lines have just gone to the `draw` import, each ended by a newline. One that has changed starts with a
 * `+`, and the others are empty.
 */
export type PaintedFrame = { pages: boolean, canPrepare: boolean, };

/**
 * This process's name, for its children, and the folder in which their forms appear.
 */
export type Parenthood = { name: string, folder: string, };

export type PiEvent = { name: string, data: JsonValue, };

/**
 * What a row of the menu leads to.
 */
export type Pick = { "form": string } | { "draft": string } | "declining" | { "decline": string };

export type PlainPrompt = { title: string, 
/**
 * `null` for a text input.
 */
options: Array<string> | null, placeholder: string, timeout: number | null, isSecret: boolean, };

export type Presenter = { "screen": { [key in string]: Array<string> } } | { "prompts": [number, number] | null };

export type QuestionType = "radio" | "checkbox" | "text" | "rank";

/**
 * Something in the session that may be the answer to a form.
 */
export type Receipt = { "message": string } | { "toolResult": { id: string, at: number, } };

/**
 * What the caller gets back.
 */
export type Reply = { status: Status, 
/**
 * For a model. It stands alone.
 */
text: string, 
/**
 * For programs, in the tool's own shape.
 */
details: JsonValue, 
/**
 * The agent should stop and let the user speak.
 */
terminate: boolean, 
/**
 * Whose shape `details` has.
 */
tool: Tool, };

export type ResultEntry = { 
/**
 * As it was stored, so it may be a later version's.
 */
tool: string, text: string, 
/**
 * JSON.
 */
details: string, expanded: boolean, width: number, };

export type RowDetails = { value: string, label: string, state: State, 
/**
 * The option's value.
 */
answer?: string, note?: string, };

export type Saved = { "content": string } | { "refused": string };

export type SettingsEdit = { content: FileContent, changes: Array<Change>, };

export type Side = "old" | "new";

export type Spec = { name: string, description: string, 
/**
 * One line for a list of tools.
 */
snippet: string, guidelines: Array<string>, 
/**
 * The least arguments that pass the schema.
 */
blank: JsonValue, 
/**
 * A flat JSON Schema.
 */
parameters: JsonValue, };

/**
 * `default` was filled in by the asker, and neither confirmed nor changed.
 */
export type State = "answered" | "default" | "unanswered" | "hidden";

export type Status = "submitted" | "cancelled" | "chat" | "aborted" | "timed_out" | "error";

/**
 * A result, as the session has stored it.
 */
export type StoredResult = { 
/**
 * It may be a later version's.
 */
tool: string, text: string, 
/**
 * JSON.
 */
details: string, };

export type Subject = { "call": { call: Call, origin: Origin | null, } } | { "review": { target: string, reply: string | null, origin: Origin, } } | { "draft": string } | "demo" | { "menu": { menu: Menu, models: Models, } } | { "entry": { id: string, viewer: Origin | null, } } | { "inbox": { viewer: Origin, declining: boolean, } };

export type SystemCall = { "kind": "read", path: string, limit: number, } | { "kind": "write", path: string, bytes: Bytes, mode: WriteMode, } | { "kind": "sync", path: string, } | { "kind": "syncLater", paths: Array<string>, obsolete: Array<string>, } | { "kind": "modified", path: string, } | { "kind": "append", path: string, bytes: Bytes, } | { "kind": "realPath", path: string, } | { "kind": "list", path: string, } | { "kind": "remove", path: string, } | { "kind": "git", folder: string, args: Array<string>, variables: Array<[string, string]>, input: Bytes, limit: number, } | { "kind": "userHome" } | { "kind": "pid" } | { "kind": "isRunning", pid: number, } | { "kind": "startedAt" } | { "kind": "holdPipe", path: string, } | { "kind": "isPipeHeld", path: string, } | { "kind": "now" } | { "kind": "random" };

export type TimedInput = { form: number, input: UserInput, now: number, 
/**
 * The terminal's columns and rows, to have the next frame in the same call if no editor has a part in it.
 */
size: [number, number] | null, };

export type Tool = "ask_rich_questions" | "ask_user_question" | "pi_choices" | "checkbox_picker";

export type ToolRequest = { defaults: Array<string>, requested: string | null, hasUi: boolean, named: Array<Tool>, };

export type Turn = "rest" | { "show": number } | { "hold": number };

export type TurnRequest = { 
/**
 * For each waiting form, oldest first: whether the user has asked to see it.
 */
wanted: Array<boolean>, hasOpenForm: boolean, hasDialog: boolean, 
/**
 * The last character in the host's own editor that is no space, if it holds one.
 */
draftEnd: string | null, wasPasted: boolean, 
/**
 * The last answer was to hold.
 */
isHolding: boolean, msSinceKey: number, };

/**
 * What it does not have is left out, because every name that JavaScript parses slows a key.
 */
export type Update = { effect: HostEffect, editor?: OpenEditor, 
/**
 * What has changed since the last update, for opening again after a trap. Only the engine reads it.
 */
mirror?: string, 
/**
 * To be appended to the session.
 */
records?: Array<JsonValue>, frame?: PaintedFrame, 
/**
 * Milliseconds until the form wants a tick.
 */
wakeIn?: number, 
/**
 * Milliseconds for which a plain prompt wants to see more keys, before the reply that this key gives.
 */
replyIn?: number, 
/**
 * The form's folder in the inbox, which is to be watched. It is given after a save.
 */
folder?: string, 
/**
 * Its id there.
 */
id?: string, };

export type UserInput = { "key": string } | { "repeat": string } | { "release": string } | { "paste": string } | { "share": Origin } | { "address": Array<string> } | { "text": string } | "elsewhere" | { "click": { x: number, y: number, } } | { "wheel": { x: number, y: number, lines: number, } } | "shown" | { "focus": boolean } | "tick" | "save" | { "notSaved": string } | "refresh" | { "typing": string } | { "reply": string | null };

export type View = { form: number, columns: number, rows: number, now: number, };

/**
 * How a form's asker gets its answer.
 */
export type Waiting = "private" | "blocking" | "deferred";

/**
 * How a file is put in place.
 */
export type WriteMode = "replace" | "create" | "createSynced";
