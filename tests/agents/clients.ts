/** The real agents, each in an empty home that `askform setup` has been run in. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, realpathSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inbox } from "../harness/browser.ts";
import { Terminal, until } from "../harness/terminal.ts";
import { BINARY, waitingIn } from "../mcp/clients.ts";
import { scriptedModel } from "./model.ts";

const PATIENCE = 120_000;
const PROGRAMS = join(import.meta.dirname, "node_modules", ".bin");

const AGENTS = {
	claude: (url, home) => ({
		args: ["go"],
		env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: "none", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
		files: {
			".claude.json": { hasCompletedOnboarding: true, projects: { [home]: { hasTrustDialogAccepted: true } } },
			".claude/settings.json": { permissions: { defaultMode: "default" } },
		},
	}),
	codex: (url, home) => ({
		args: ["go"],
		files: {
			".codex/config.toml": `model_provider = "m"\ncheck_for_update_on_startup = false\n
[model_providers.m]\nname = "m"\nbase_url = "${url}/v1"\nwire_api = "responses"\n
[projects."${home}"]\ntrust_level = "trusted"\n`,
		},
	}),
	gemini: (url) => ({
		args: ["--prompt-interactive", "go"],
		env: { GEMINI_API_KEY: "none", GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" },
		files: { ".gemini/settings.json": { security: { auth: { selectedType: "gemini-api-key" } } } },
	}),
	opencode: (url) => ({
		program: join(PROGRAMS, "../opencode-ai/bin/opencode.exe"),
		args: ["--prompt", "go"],
		env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1", npm_config_offline: "true" },
		files: {
			".config/opencode/opencode.json": {
				model: "m/x",
				provider: {
					m: { npm: "@ai-sdk/openai-compatible", options: { baseURL: `${url}/v1`, apiKey: "none" }, models: { x: {} } },
				},
			},
		},
	}),
	opencode2: (url) => ({
		...AGENTS.opencode(url),
		program: join(PROGRAMS, "../opencode-2/bin/opencode.exe"),
		agent: "opencode",
	}),
	copilot: (url, home) => ({
		args: ["--interactive", "go"],
		env: { COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_MODEL: "claude-sonnet-4.5", COPILOT_OFFLINE: "true" },
		files: { ".copilot/config.json": { trustedFolders: [home], trusted_folders: [home] } },
	}),
	qwen: (url) => ({
		args: ["--prompt-interactive", "go"],
		env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: "none" },
		files: { ".qwen/settings.json": { security: { auth: { selectedType: "openai" } } } },
	}),
};

/** Daemons outlive their terminal, and are known by their home. */
function endProcessesOf(home) {
	for (const pid of readdirSync("/proc").filter(Number)) {
		try {
			if (readFileSync(`/proc/${pid}/environ`, "utf8").split("\0").includes(`HOME=${home}`))
				process.kill(Number(pid), "SIGKILL");
		} catch {
			// It has ended by itself.
		}
	}
}

/** Puts in place what `askform setup` wrote in the release, beside the test's own settings. */
export function restoreReleased(home, name) {
	const folder = join(import.meta.dirname, "../fixtures/setup-released", name);
	for (const file of readdirSync(folder, { recursive: true }).filter((file) => statSync(join(folder, file)).isFile())) {
		const [path, text] = [
			join(home, file),
			readFileSync(join(folder, file), "utf8").replaceAll("/old/askform", BINARY),
		];
		mkdirSync(dirname(path), { recursive: true });
		writeFileSync(
			path,
			file.endsWith(".json") ? JSON.stringify({ ...JSON.parse(readFileSync(path)), ...JSON.parse(text) }) : text,
		);
	}
}

/** Codex asks once whether its hooks are to be trusted. */
export async function agree(terminal) {
	const isAsked = () => terminal.shows("Trust all and continue");
	if (
		!(await until(() => terminal.exited || terminal.shows("› go") || isAsked(), "", PATIENCE).then(
			isAsked,
			() => false,
		))
	)
		return;
	await sleep(700);
	await terminal.keys("2", "Enter");
}

export async function setUp(t, name, steps, { binary = BINARY, variables } = {}) {
	let home = "";
	t.after(() => endProcessesOf(home));
	const model = await scriptedModel(t, steps);
	const box = inbox(t, { LANG: "C.UTF-8", TERM: "xterm-256color" });
	home = realpathSync(box.env.HOME);
	const { args, env: own, files, program, agent: known = name } = AGENTS[name](model.url, home);
	for (const [file, content] of Object.entries(files)) {
		mkdirSync(dirname(join(home, file)), { recursive: true });
		writeFileSync(join(home, file), typeof content === "string" ? content : JSON.stringify(content));
	}
	const total = steps.length;
	// Both versions of opencode go by one name.
	mkdirSync(join(home, "bin"));
	symlinkSync(program ?? realpathSync(join(PROGRAMS, name)), join(home, "bin", known));
	const env = { ...box.env, ...own, ...variables, PATH: join(home, "bin") + delimiter + box.env.PATH };
	if (binary) execFileSync(binary, ["setup", known], { env });
	const agent = {
		...box,
		env,
		model,
		command: [known, ...args],
		start(...more) {
			agent.terminal = new Terminal(join(home, "bin", known), [...more, ...args], { env, cwd: home });
			if (name === "codex") void agree(agent.terminal);
			return agent.terminal;
		},
		until: (holds, what, timeout = PATIENCE) => until(holds, () => `${what}\n${agent.terminal?.screen()}`, timeout),
		/** The request in which the model was sent these words. */
		reads: (words, timeout) => agent.until(() => model.read(words), `the model to read ${words}`, timeout),
		/** Opens `askform inbox`, which is then the first surface. */
		async openInbox(words = "Nothing is waiting") {
			const terminal = new Terminal(BINARY, ["inbox"], { env, cwd: home });
			await terminal.waitFor(words);
			return terminal;
		},
		/** Waits for a screen, and then as long as a person looks at it: forms ignore keys for a moment. */
		async read(terminal, words) {
			await until(
				() => terminal.shows(words),
				() => `${words}\n${terminal.screen()}\n${agent.terminal?.screen()}`,
				PATIENCE,
			);
			await sleep(700);
		},
		/** Opens the waiting form in the inbox, unless that has opened it by itself. */
		async enter(terminal, words) {
			await agent.form();
			await agent.read(terminal, /1 waiting|answer later/);
			if (!terminal.shows("answer later")) await terminal.keys("Enter");
			await agent.read(terminal, words);
		},
		/** Types a prompt, and sends it. */
		async say(words) {
			await agent.terminal.keys(words);
			await agent.read(agent.terminal, words);
			await agent.terminal.keys("Enter");
		},
		shown: (id) => JSON.parse(box.run(["show", id])),
		/** The last message that the model was sent with these words, which is one of its own. */
		async message(words) {
			const { messages, input } = JSON.parse(await agent.reads(words));
			const { role, content } = (messages ?? input).findLast((it) => JSON.stringify(it).includes(words));
			return {
				role,
				text: [content]
					.flat()
					.map((part) => part.text ?? part)
					.findLast((text) => text.includes?.(words)),
			};
		},
		waiting: () => waitingIn(env),
		/** An agent may send its first prompt before its MCP servers have started. Then the user says it again. */
		async form() {
			await agent.until(
				() => agent.waiting()[0] || (steps.length === total && agent.terminal.shows("All done here.")),
				"a form",
			);
			if (steps.length === total && total > 0)
				await agent.terminal
					.keys("again")
					.then(() => sleep(1000))
					.then(() => agent.terminal.keys("Enter"));
			return agent.until(() => agent.waiting()[0], "a form");
		},
	};
	return agent;
}
