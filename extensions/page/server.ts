/** Serves the page from Pi, on a loopback port. What to answer is the site's business, in a module of its own. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import type { Config, Head, Invitation, Limits } from "../wire.ts";

interface Response {
	status: number;
	headers: [string, string][];
	body: string;
}

interface Operations {
	ports: [null, number[]];
	limits: [null, Limits];
	/** Gives the response, unless the body is needed for that. */
	admit: [Head, Response | null];
	respond: [[Head, string], Response];
	invite: [[number, string, boolean, NodeJS.ProcessEnv], Invitation];
}

/** It is handed in, because a module that is loaded late gets copies of its own of those that it imports. */
export interface Site {
	request(name: string, argument: unknown): unknown;
}

/** An opener that runs for longer is the browser itself. */
const FAILING_MS = 1500;

export class PageServer {
	readonly #site: Site;
	readonly #config: () => Config;
	readonly #shared: string[] = [];
	readonly #server = createServer((request, response) =>
		this.#handle(request, response).catch(() => response.destroy()),
	);
	/** The connections that have not shown the secret, oldest first. */
	readonly #strangers = new Set<Socket>();
	#port: Promise<number> | undefined;

	constructor(site: Site, config: () => Config) {
		this.#site = site;
		this.#config = config;
	}

	/** Opens a browser at the form, if there is one, and gives the lines that say where the form is. */
	async open(id: string): Promise<{ lines: string[]; opened: Promise<boolean> }> {
		this.#shared.push(id);
		this.#port ??= this.#listen();
		const { lines, openers } = this.#call("invite", [await this.#port, id, process.platform === "darwin", process.env]);
		return { lines, opened: runFirst(openers) };
	}

	close(): void {
		this.#server.close();
		this.#server.closeAllConnections();
	}

	#call<Name extends keyof Operations>(name: Name, argument: Operations[Name][0]): Operations[Name][1] {
		const { home, locale } = this.#config();
		return this.#site.request(name, [
			{ home, locale, shared: this.#shared, log: process.env.ASKFORM_LOG },
			argument,
		]) as Operations[Name][1];
	}

	async #listen(): Promise<number> {
		const { silenceMs, strangers } = this.#call("limits", null);
		this.#server.setTimeout(silenceMs).on("connection", (socket: Socket) => {
			this.#strangers.add(socket.on("close", () => this.#strangers.delete(socket)));
			const [oldest] = this.#strangers;
			if (oldest && this.#strangers.size > strangers) this.#strangers.delete(oldest.destroy());
		});
		for (const port of this.#call("ports", null)) {
			try {
				await once(this.#server.listen(port, "127.0.0.1").unref(), "listening");
				break;
			} catch (error) {
				if (port === 0) throw error;
			}
		}
		// An error that nobody listens for would end Pi.
		this.#server.on("error", () => {});
		return (this.#server.address() as AddressInfo).port;
	}

	async #handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
		const header = (name: string): string | null => request.headers[name]?.toString() ?? null;
		const head: Head = {
			port: request.socket.localPort ?? 0,
			method: request.method ?? "",
			target: request.url ?? "",
			host: header("host"),
			origin: header("origin"),
			length: header("content-length"),
			authorization: header("authorization"),
			encodings: header("accept-encoding"),
		};
		let answer = this.#call("admit", head);
		if (answer) {
			// Node would go on reading a stranger's body for as long as that comes.
			if (head.length ?? header("transfer-encoding")) response.setHeader("connection", "close");
		} else {
			this.#strangers.delete(request.socket);
			const [chunks, { bodyBytes }] = [[] as Buffer[], this.#call("limits", null)];
			let size = 0;
			for await (const chunk of request) {
				size += chunk.length;
				if (size > bodyBytes) break;
				chunks.push(chunk);
			}
			const body = Buffer.concat(chunks).toString("base64");
			answer = this.#call("respond", [{ ...head, length: String(size) }, body]);
		}
		response.writeHead(answer.status, answer.headers.flat()).end(answer.body, "base64");
	}
}

/** False if none of them works. */
async function runFirst(commands: string[][]): Promise<boolean> {
	for (const [program = "", ...args] of commands) {
		const hasFailed = await new Promise<boolean>((resolve) => {
			spawn(program, args, { stdio: "ignore", detached: true })
				.on("exit", (code) => resolve(code !== 0))
				.on("error", () => resolve(true))
				.unref();
			setTimeout(() => resolve(false), FAILING_MS).unref();
		}).catch(() => true);
		if (!hasFailed) return true;
	}
	return false;
}
