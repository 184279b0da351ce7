// Written by `askform setup opencode`, which also updates and removes it.
// It passes the events of opencode 1 and 2 on to askform, and carries the answers back.
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { createInterface } from "node:readline";

const COMMAND: string[] = ["askform"];
const OWN_TOOL = "askform_ask_rich_questions";
/** Version 1 may start a tool before it has said what the text before it was. */
const TEXT_MS = 300;

/** What the two versions do in ways of their own. */
interface Host {
	cwd: string;
	send(session: string, text: string): Promise<unknown>;
	showLine(line: string): void;
}

interface Answer {
	line?: string;
	message?: { id: string; text: string };
	route?: "reply" | "reject";
	body?: { answers?: string[][] };
}

class Session {
	/** What the agent has said since its last call, or since the prompt. */
	said: Promise<string> = Promise.resolve("");
	/** The same, as it was at the last call. */
	#reasons = this.said;
	readonly #id: string;
	readonly #host: Host;
	#listener: ChildProcess | undefined;
	#isDue = false;
	#isBusy = true;

	constructor(id: string, host: Host) {
		[this.#id, this.#host] = [id, host];
	}

	async prompted(prompt: string): Promise<void> {
		[this.#isBusy, this.said] = [true, Promise.resolve("")];
		this.listen();
		await this.#tell({ event: "prompted", prompt });
	}

	async calling(tool: string, input: unknown): Promise<void> {
		[this.#reasons, this.said] = [this.said, Promise.resolve("")];
		if (tool === OWN_TOOL) await this.#tell({ event: "calling", arguments: input, reasons: await this.#reasons });
	}

	/** It is offered beside opencode's own dialog, and the first answer wins. */
	async ask(questions: unknown, signal: AbortSignal): Promise<Answer> {
		return this.#tell({ questions, reasons: await this.#reasons }, signal);
	}

	async rested(hasReplied: boolean): Promise<void> {
		const { line } = hasReplied ? await this.#tell({ event: "replied", reply: await this.said }) : {};
		[this.#isBusy, this.said] = [false, Promise.resolve("")];
		if (line) this.#host.showLine(line);
		await this.#deliver();
	}

	listen(): void {
		if (this.#listener) return;
		const listener = spawn(COMMAND[0] as string, COMMAND.slice(1), { stdio: ["pipe", "pipe", "ignore"] });
		this.#listener = listener.on("error", () => {}).on("close", () => (this.#listener = undefined));
		listener.stdin.on("error", () => {}).end(this.#inputOf({ event: "listen" }));
		createInterface(listener.stdout).on("line", (line) => {
			this.#isDue = JSON.parse(line).due !== null;
			void this.#deliver();
		});
	}

	close(): void {
		this.#listener?.kill();
	}

	async #deliver(): Promise<void> {
		if (!this.#isDue || this.#isBusy) return;
		this.#isBusy = true;
		const { message } = await this.#tell({ event: "fetch" });
		const isSent =
			message &&
			(await this.#host.send(this.#id, message.text).then(
				() => true,
				() => false,
			));
		if (isSent) await this.#tell({ event: "delivered", id: message.id });
		else this.#isBusy = false;
	}

	#inputOf(event: object): string {
		return JSON.stringify({ ...event, session_id: this.#id, cwd: this.#host.cwd });
	}

	#tell(event: object, signal?: AbortSignal): Promise<Answer> {
		return new Promise((resolve) => {
			const done = (error: unknown, stdout: string): void => resolve(error || !stdout ? {} : JSON.parse(stdout));
			const child = execFile(COMMAND[0] as string, COMMAND.slice(1), { maxBuffer: 2 ** 28, signal }, done);
			child.stdin?.on("error", () => {}).end(this.#inputOf(event));
		});
	}
}

class Sessions {
	readonly #host: Host;
	readonly #all = new Map<string, Session>();
	readonly #asking = new Map<string, AbortController>();

	constructor(host: Host) {
		this.#host = host;
	}

	of(id: string): Session {
		if (!this.#all.has(id)) this.#all.set(id, new Session(id, this.#host));
		return this.#all.get(id) as Session;
	}

	known(id: string): Session | undefined {
		return this.#all.get(id);
	}

	ask(session: string, id: string, questions: unknown): Promise<Answer> {
		const asking = new AbortController();
		this.#asking.set(id, asking);
		return this.of(session)
			.ask(questions, asking.signal)
			.finally(() => this.#asking.delete(id));
	}

	settled(id: string): void {
		this.#asking.get(id)?.abort();
	}

	close(): void {
		for (const session of this.#all.values()) session.close();
	}
}

interface Context1 {
	directory: string;
	client: {
		_client: { post(request: object): Promise<unknown> };
		session: {
			promptAsync(request: object): Promise<unknown>;
			get(request: object): Promise<{ data?: { parentID?: string } }>;
		};
		tui: { showToast(request: object): Promise<unknown> };
	};
}

interface Part {
	type: string;
	text?: string;
	time?: { end?: number };
}

interface Event1 {
	type: string;
	properties: { id: string; requestID: string; sessionID: string; questions: unknown; part: Part };
}

async function server({ client, directory }: Context1): Promise<object> {
	const sessions = new Sessions({
		cwd: directory,
		send: (id, text) =>
			client.session.promptAsync({ path: { id }, body: { parts: [{ type: "text", text }] }, throwOnError: true }),
		showLine: (message) => void client.tui.showToast({ body: { message, variant: "info" } }).catch(() => {}),
	});
	const writing = new Map<string, (text: string) => void>();
	const failed = new Set<string>();
	function write(id: string, { type, text = "", time }: Part): void {
		if (type !== "text" || !time) return;
		if (time.end) writing.get(id)?.(text);
		else sessions.of(id).said = new Promise((resolve) => writing.set(id, resolve));
	}
	async function ask({ id, sessionID, questions }: Event1["properties"]): Promise<void> {
		const { route, body } = await sessions.ask(sessionID, id, questions);
		const headers = { "content-type": "application/json" };
		if (route) await client._client.post({ url: `/question/${id}/${route}`, body, headers });
	}
	async function rest(id: string): Promise<void> {
		writing.get(id)?.("");
		const isSubagent = (await client.session.get({ path: { id } })).data?.parentID;
		await sessions.of(id).rested(!failed.delete(id) && !isSubagent);
	}
	return {
		"chat.message": ({ sessionID }: Event1["properties"], { parts }: { parts: Part[] }) =>
			sessions.of(sessionID).prompted(parts[0]?.text ?? ""),
		"tool.execute.before"({ sessionID, tool }: { sessionID: string; tool: string }, { args }: { args: unknown }) {
			const finish = writing.get(sessionID);
			setTimeout(() => finish?.(""), TEXT_MS);
			return sessions.of(sessionID).calling(tool, args);
		},
		async event({ event: { type, properties } }: { event: Event1 }) {
			if (type === "message.part.updated") write(properties.sessionID, properties.part);
			if (type === "question.asked") void ask(properties).catch(() => {});
			if (type === "question.replied" || type === "question.rejected") sessions.settled(properties.requestID);
			if (type === "session.error") failed.add(properties.sessionID);
			if (type === "session.idle") void rest(properties.sessionID).catch(() => {});
		},
		dispose: () => sessions.close(),
	};
}

interface Form {
	id: string;
	sessionID: string;
	metadata?: { kind: string };
	fields: { key: string; type: string; title: string; description: string; options: unknown; custom?: boolean }[];
}

interface Event2 {
	type: string;
	data: { id: string; sessionID: string; text: string; form: Form };
}

interface Context2 {
	location: { directory: string };
	event: { subscribe(): AsyncIterable<Event2> };
	session: {
		prompt(request: { sessionID: string; text: string }): Promise<unknown>;
		get(request: { sessionID: string }): Promise<{ parentID?: string }>;
		hook(
			name: "prompt",
			run: (event: { sessionID: string; prompt: { text: string } }) => Promise<void>,
		): Promise<unknown>;
	};
	/** Version 1 runs `setup` too, without this. */
	tool?: {
		hook(
			name: "execute.before",
			run: (event: { sessionID: string; tool: string; input: unknown }) => Promise<void>,
		): Promise<unknown>;
	};
}

async function setup({ location, event, session, tool }: Context2): Promise<(() => void) | undefined> {
	if (!tool) return;
	// A plugin of the server has no way to the screen.
	const sessions = new Sessions({
		cwd: location.directory,
		send: (sessionID, text) => session.prompt({ sessionID, text }),
		showLine: () => {},
	});
	async function ask({ id, sessionID, fields }: Form): Promise<void> {
		const questions = fields.map(({ type, title, description, options, custom }) => ({
			question: description,
			header: title,
			options,
			custom,
			multiple: type === "multiselect",
		}));
		const { route, body } = await sessions.ask(sessionID, id, questions);
		const given = fields.flatMap(({ key, type }, index) => {
			const answers = body?.answers?.[index];
			return answers ? [[key, type === "multiselect" ? answers : answers.join(", ")]] : [];
		});
		const path = `/api/session/${sessionID}/form/${id}`;
		const request =
			route === "reply"
				? ["post", `${path}/reply`, "-d", JSON.stringify({ answer: Object.fromEntries(given) })]
				: ["delete", path];
		if (route) execFile(process.execPath, ["api", ...request], () => {});
	}
	async function follow({ type, data }: Event2): Promise<void> {
		// The events of every folder come here, and the hooks are called only for this one's.
		const own = sessions.known(data?.form?.sessionID ?? data?.sessionID);
		if (!own) return;
		if (type === "session.text.ended") own.said = Promise.resolve(data.text);
		if (type === "form.created" && data.form.metadata?.kind === "question") await ask(data.form);
		if (type === "form.replied" || type === "form.cancelled") sessions.settled(data.id);
		if (/^session\.execution\.(succeeded|failed|interrupted)$/.test(type))
			await own.rested(type.endsWith("succeeded") && !(await session.get({ sessionID: data.sessionID })).parentID);
	}
	await session.hook("prompt", ({ sessionID, prompt }) => sessions.of(sessionID).prompted(prompt.text));
	await tool.hook("execute.before", ({ sessionID, tool, input }) => sessions.of(sessionID).calling(tool, input));
	void (async () => {
		for await (const next of event.subscribe()) void follow(next).catch(() => {});
	})();
	return () => sessions.close();
}

export default { id: "askform", server, setup };
