/** An empty home folder for the real Pi, whose only models are the scripted ones. */
import {
	existsSync,
	globSync,
	mkdirSync,
	mkdtempSync,
	readFileSync,
	realpathSync,
	rmSync,
	writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { scriptedModel } from "./model.ts";
import { until } from "./terminal.ts";

export const ROOT = join(import.meta.dirname, "..", "..");
export const CURRENT_PI = join(ROOT, "node_modules", ".bin", "pi");
export const OLDEST_PI = join(ROOT, "tests", "oldest-pi", "node_modules", ".bin", "pi");

export const fixture = (name) => JSON.parse(readFileSync(join(ROOT, "tests", "fixtures", name), "utf8"));
export const testExtension = (name) => join(ROOT, "tests", "extensions", name);
export const installed = (name) => join(ROOT, "node_modules", name);

/**
 * Options: `replies`, `extensions`, `args`, `env`, `files` (by path under the home folder), `settings` (askform's),
 * `piSettings`, and `pi` (the program).
 */
export async function createHome(options) {
	const { replies = [], extensions = [ROOT], args = [], files = {}, pi = CURRENT_PI } = options;
	const model = await scriptedModel(replies);
	const path = realpathSync(mkdtempSync(join(tmpdir(), "askform-test-")));
	const provider = (models) => ({ baseUrl: model.url, api: "openai-completions", models });
	const models = [{ id: "main" }, { id: "small", reasoning: true }].map((it) => ({ ...it, contextWindow: 10_000_000 }));
	const home = {
		path,
		model,
		program: pi,
		args: ["--provider", "test", "--model", "main", ...extensions.flatMap((it) => ["-e", it]), ...args],
		env: {
			HOME: path,
			PATH: process.env.PATH,
			LANG: "C.UTF-8",
			TERM: "xterm-256color",
			PI_OFFLINE: "1",
			...options.env,
		},
		write(name, content) {
			mkdirSync(dirname(join(path, name)), { recursive: true });
			writeFileSync(
				join(path, name),
				typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
			);
		},
		read: (name) => (existsSync(join(path, name)) ? readFileSync(join(path, name), "utf8") : undefined),
		/** Everything in Pi's session files. */
		entries() {
			const sessions = globSync(".pi/agent/sessions/**/*.jsonl", { cwd: path }).sort();
			return sessions.flatMap((name) => home.read(name).split("\n").slice(0, -1)).map((line) => JSON.parse(line));
		},
		drafts: () =>
			home
				.entries()
				.filter((entry) => entry.customType === "askform-draft")
				.map((entry) => entry.data),
		results: () =>
			home
				.entries()
				.map((entry) => entry.message)
				.filter((message) => message?.role === "toolResult"),
		/** Waits for a tool result. Its `text` is what the model reads. */
		async result(index = 0) {
			const result = await until(
				() => home.results()[index],
				() => `tool result ${index}\n${home.describe?.() ?? ""}`,
			);
			return { ...result, text: result.content.map((part) => part.text).join("\n") };
		},
		/** The names of the tools in the model's latest request. */
		offeredTools: () => (model.requests.at(-1).tools ?? []).map((tool) => tool.function.name),
		remove() {
			model.close();
			rmSync(path, { recursive: true, force: true, maxRetries: 5 });
		},
	};
	home.write(".pi/agent/models.json", {
		providers: { test: { ...provider(models), apiKey: "none" }, keyless: provider([{ id: "locked" }]) },
	});
	home.write(".pi/agent/settings.json", { quietStartup: true, retry: { enabled: false }, ...options.piSettings });
	if (options.settings) home.write(".pi/agent/askform.json", options.settings);
	for (const [name, content] of Object.entries(files)) home.write(name, content);
	return home;
}
