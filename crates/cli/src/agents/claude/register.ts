// Written by `askform setup claude`, which also updates and removes it.
// It lends Claude Code's terminal to a form, and carries answers to the conversation. askform decides all the rest.

/** As much of Claude Code's interface as this needs. */
interface Claude {
	process: {
		run(argv: string[], init: { stdin?: string; terminal?: true }): Promise<{ exitCode: number; stdout: string }>;
		spawn(request: { argv: string[]; input: string }): AsyncGenerator<{ stream: string; text: string }>;
	};
	session: {
		id(): Promise<string>;
		cwd(): Promise<string>;
		messages(which: { last: number }): Promise<{ role: string; text: string }[]>;
	};
	prompt: {
		read(): Promise<{ text: string }>;
		submit(prompt: { text: string; asUser?: true }): Promise<{ drop?: string }>;
	};
	command: {
		register(spec: {
			name: string;
			description: string;
			argumentHint: string;
			immediate: true;
			isTerminalOnly: true;
		}): Promise<unknown>;
	};
	clock: { after(ms: number, run: () => void): unknown };
	ui: { status(text: string | undefined): void };
}

interface Events {
	"session.start": { isInteractive: boolean };
	"prompt.submit": { text: string; origin: { kind: string } };
	"turn.start": { agentId?: string };
	"turn.complete": { agentId?: string; reason: string; answer: string };
	"command.run": { args: string };
}

type Hook<Name extends keyof Events> = (
	$: Claude,
	event: Events[Name],
	next: (event: Events[Name]) => Promise<unknown>,
) => unknown;

interface On {
	<Name extends keyof Events>(name: Name, hook: Hook<Name>): void;
	<Name extends keyof Events>(name: Name, matcher: object, hook: Hook<Name>): void;
}

interface State {
	blocking: string[];
	line: string | null;
	due: string | null;
}

interface Answer {
	line?: string;
	open?: string[];
	message?: { id: string; text: string; isUsers: boolean };
}

const COMMAND: string[] = ["askform"];
/** A prompt that has just been emptied may be about to be typed again. */
const QUIET_MS = 1000;
const NOTHING: State = { blocking: [], line: null, due: null };

const shown = new Set<string>();
let state = NOTHING;
let listener: { session: string; showsForms: boolean; stop: () => unknown } | undefined;
let [isInteractive, isBusy, isLent, isWatching, isDelivering, isChecking] = [false, false, false, false, false, false];

async function inputOf($: Claude, event: object): Promise<string> {
	return JSON.stringify({ ...event, session_id: await $.session.id(), cwd: await $.session.cwd() });
}

async function tell($: Claude, event: object): Promise<Answer> {
	const { stdout } = await $.process.run(COMMAND, { stdin: await inputOf($, event) });
	return JSON.parse(stdout || "{}");
}

/** `/clear` and `/resume` start another conversation, and raise no event. */
async function listen($: Claude, showsForms: boolean): Promise<void> {
	const session = await $.session.id();
	if (!isInteractive || (listener?.session === session && listener.showsForms === showsForms)) return;
	listener?.stop();
	const child = $.process.spawn({ argv: COMMAND, input: await inputOf($, { event: "listen", showsForms }) });
	const own = { session, showsForms, stop: () => child.return(undefined) };
	[listener, state] = [own, NOTHING];
	void follow($, child, () => listener === own).finally(() => {
		if (listener === own) listener = undefined;
	});
}

async function follow(
	$: Claude,
	child: ReturnType<Claude["process"]["spawn"]>,
	isCurrent: () => boolean,
): Promise<void> {
	let unread = "";
	for await (const { stream, text } of child) {
		if (!isCurrent()) return;
		const lines = (unread + (stream === "stdout" ? text : "")).split("\n");
		unread = lines.pop() ?? "";
		for (const line of lines) state = JSON.parse(line);
		$.ui.status(state.line ?? undefined);
		void show($);
		void keepCurrent($);
		void deliver($);
	}
}

/** A line must not outlast its conversation. */
async function keepCurrent($: Claude): Promise<void> {
	if (isChecking) return;
	isChecking = true;
	while (state.line && listener) {
		await pause($);
		if (listener) await listen($, listener.showsForms);
	}
	isChecking = false;
}

function pause($: Claude): Promise<void> {
	return new Promise((resolve) => $.clock.after(QUIET_MS, resolve));
}

/** False if Claude Code has refused its terminal, or the form could not use it. */
async function lend($: Claude, args: string[]): Promise<boolean> {
	isLent = true;
	const lent = await $.process.run([COMMAND[0] as string, ...args], { terminal: true }).catch(() => undefined);
	isLent = false;
	return lent?.exitCode === 0;
}

/** Opens each form that the agent is blocked on, but never over a prompt that the user is typing. */
async function show($: Claude): Promise<void> {
	const next = (): string | undefined => state.blocking.find((id) => !shown.has(id));
	if (isWatching) return;
	isWatching = true;
	for (let wasTyping = false; next() && listener?.showsForms; ) {
		const isTyping = isLent || (await $.prompt.read()).text !== "";
		const id = next();
		if (isTyping || wasTyping) {
			await pause($);
		} else if (id) {
			shown.add(id);
			// The form then goes on to its next surface.
			if (!(await lend($, ["open", id]))) await listen($, false);
		}
		wasTyping = isTyping;
	}
	isWatching = false;
}

async function deliver($: Claude): Promise<void> {
	if (!state.due || isBusy || isDelivering) return;
	isDelivering = true;
	try {
		const { message } = await tell($, { event: "fetch" });
		if (!message) return;
		const { id, text, isUsers } = message;
		const { drop } = await $.prompt.submit(isUsers ? { text, asUser: true } : { text });
		if (drop === undefined) await tell($, { event: "delivered", id });
	} finally {
		isDelivering = false;
	}
}

export function register(on: On): void {
	on("session.start", async ($, event, next) => {
		isInteractive = event.isInteractive;
		const description = "Answer what waits, or review a change";
		await $.command.register({
			name: "askform",
			description,
			argumentHint: "[review [TARGET|last]]",
			immediate: true,
			isTerminalOnly: true,
		});
		await listen($, true);
		return next(event);
	});

	on("prompt.submit", async ($, event, next) => {
		await listen($, true);
		const isTyped = event.origin.kind === "composer" || event.origin.kind === "bridge";
		if (isTyped && state.line) await tell($, { event: "prompted", prompt: event.text });
		return next(event);
	});

	on("turn.start", (_, event, next) => {
		isBusy ||= !event.agentId;
		return next(event);
	});

	on("turn.complete", async ($, event, next) => {
		if (!event.agentId && listener) {
			if (event.reason === "answer") await tell($, { event: "replied", reply: event.answer });
			isBusy = false;
			void deliver($);
		}
		return next(event);
	});

	on("command.run", { command: "askform" }, async ($, { args }) => {
		await listen($, true);
		const reply =
			(await $.session.messages({ last: 20 })).findLast(({ role, text }) => role === "assistant" && text)?.text ?? "";
		const { line, open } = await tell($, { event: "command", words: args, reply });
		if (open && (await lend($, open))) return {};
		return {
			text: line ?? "This terminal cannot show the form. Run `askform inbox` or `askform web`.",
			isTextDisplayOnly: true,
		};
	});
}
