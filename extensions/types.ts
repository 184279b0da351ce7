/** The types that other extensions can import from `pi-askform`. */
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Details, OpenQuestion, QuestionType, Status } from "./wire.ts";

export type {
	AnswerDetails,
	ChoiceDetails,
	Details,
	ImageDetails,
	OpenChoice,
	OpenQuestion,
	QuestionType,
	Status,
} from "./wire.ts";

/** The arguments of `ask_rich_questions`. */
export interface AskArguments {
	title?: string;
	context?: string;
	/** Lets the user leave a question to you, or ask about it. A required one may then have no answer. */
	allowDelegate?: boolean;
	questions: AskQuestion[];
}

export interface AskQuestion {
	question: string;
	id?: string;
	type?: QuestionType;
	header?: string;
	context?: string;
	options?: AskOption[];
	sections?: { heading: string; context: string }[];
	default?: string[];
	required?: boolean;
	allowOther?: boolean;
	placeholder?: string;
	min?: number;
	max?: number;
	when?: { id: string; is: string[] };
	/** Asks a radio question once for each. `recommended` is an option's value or label. */
	rows?: (Omit<AskOption, "recommended"> & { recommended?: string })[];
	/** Markdown, code or a unified diff, on whose lines the user can comment. */
	document?: string;
	/** The same, read from this path. */
	file?: string;
	format?: "number" | "integer" | "path" | "secret";
}

export interface AskOption {
	label: string;
	value?: string;
	description?: string;
	preview?: string;
	tag?: string;
	section?: string;
	recommended?: boolean;
}

/** `globalThis[Symbol.for("askform.v1")]` */
export interface AskformBridge {
	/** Never rejects: a refused call resolves with the status `error`. */
	ask(ctx: ExtensionContext, args: AskArguments, options?: { signal?: AbortSignal }): Promise<Details>;
}

/** `askform:opened` */
export interface OpenedEvent {
	formId: string;
	questions: OpenQuestion[];
}

/** `askform:closed` */
export interface ClosedEvent {
	formId: string;
	status: Status;
}

/** By question id. */
export type Answers = Record<string, string | string[]>;

/** `askform:answer` */
export interface AnswerEvent {
	formId: string;
	/** A question with rows takes an object from each row's value to an option's. */
	answers: Record<string, Answers[string] | Record<string, string>>;
}

/** `askform:rejected` */
export interface RejectedEvent {
	formId: string;
	message: string;
}

export interface ChoicesQuestion {
	type: "radio" | "checkbox" | "input";
	id: string;
	question: string;
	options?: string[];
	allowOther?: boolean;
	placeholder?: string;
}

/** `globalThis[Symbol.for("pi-choices.bridge.v1")]` */
export interface ChoicesBridge {
	/** Resolves to `undefined` unless the user submits, and rejects if the questions cannot be read. */
	ask(
		ctx: ExtensionContext,
		questions: ChoicesQuestion[],
		options?: { title?: string; signal?: AbortSignal },
	): Promise<Answers | undefined>;
}
