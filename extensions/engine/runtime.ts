/** What every part of the extension shares: Pi, the engines, the current settings and the time of the last key. */
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type ExtensionAPI, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { isKeyRelease } from "@earendil-works/pi-tui";
import type { PageServer } from "../page/server.ts";
import type { Config, Environment } from "../wire.ts";
import { flagValue } from "./command-line.ts";
import { Engine } from "./engine.ts";
import { readContent } from "./settings-file.ts";

export const PASTE_START = "\x1b[200~";
const VARIABLES = [
	"LC_ALL",
	"LC_MESSAGES",
	"LANG",
	"ASKFORM_HOME",
	"ASKFORM_LOG",
	"XDG_STATE_HOME",
	"TERM",
	"TERM_PROGRAM",
	"LC_TERMINAL",
	"KITTY_WINDOW_ID",
	"TMUX",
];

export class Runtime {
	readonly pi: ExtensionAPI;
	/** Holds the open forms. Nothing else runs in it, so that no other trap can cost them their state. */
	readonly formEngine: Engine;
	readonly engine: Engine;
	readonly settingsPath = join(getAgentDir(), "askform.json");
	config: Config;
	/** The last input was a paste. */
	wasPasted = false;
	#environment = "";
	#reported = "";
	#page: Promise<PageServer> | undefined;
	#lastKeyAt = Number.NEGATIVE_INFINITY;

	constructor(pi: ExtensionAPI, module: WebAssembly.Module) {
		this.pi = pi;
		this.formEngine = new Engine(module);
		this.engine = new Engine(module);
		this.config = this.#configure(this.#readEnvironment());
		pi.on("session_start", (_event, ctx) => {
			ctx.ui.onTerminalInput((data) => {
				if (isKeyRelease(data)) return undefined;
				this.#lastKeyAt = performance.now();
				this.wasPasted = data.startsWith(PASTE_START);
				return undefined;
			});
		});
	}

	msSinceKey(): number {
		return Math.floor(Math.min(performance.now() - this.#lastKeyAt, 2 ** 31));
	}

	/** Reads the settings again, so that a change applies without a restart, and reports new problems once. */
	refresh(ctx: ExtensionContext): Config {
		const environment = this.#readEnvironment();
		if (JSON.stringify(environment) !== this.#environment) this.config = this.#configure(environment);
		const notices = this.config.notices.join("\n");
		if (notices && notices !== this.#reported) ctx.ui.notify(notices, "warning");
		this.#reported = notices;
		return this.config;
	}

	/** Nothing of the page is loaded before the user first asks for it. */
	page(): Promise<PageServer> {
		this.#page ??= import("../page/server.ts").then(async ({ PageServer }) => {
			const module = await WebAssembly.compile(readFileSync(new URL("../page.wasm", import.meta.url)));
			const server = new PageServer(new Engine(module), () => this.config);
			this.pi.on("session_shutdown", () => {
				server.close();
				this.#page = undefined;
			});
			return server;
		});
		return this.#page;
	}

	/** A message in the user's language. */
	text(key: string, values: Record<string, string> = {}): string {
		return this.engine.call("message", { key, values });
	}

	#configure(environment: Environment): Config {
		this.#environment = JSON.stringify(environment);
		this.formEngine.configure(environment);
		return this.engine.configure(environment);
	}

	#readEnvironment(): Environment {
		const configHome = process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
		return {
			settingsPath: this.settingsPath,
			settings: readContent(this.settingsPath),
			rpivLocale: readContent(join(configHome, "rpiv-i18n", "locale.json")),
			localeFlag: flagValue("--locale"),
			variables: Object.fromEntries(VARIABLES.map((name) => [name, process.env[name] ?? null])),
		};
	}
}
