/** The real Pi in a terminal, against a scripted model. */
import { setTimeout as sleep } from "node:timers/promises";
import { createHome } from "./home.ts";
import { call } from "./model.ts";
import { Terminal } from "./terminal.ts";

export { CURRENT_PI, fixture, installed, OLDEST_PI, ROOT, testExtension } from "./home.ts";
export { call, fail, say } from "./model.ts";
export { sleep };

export class Pi extends Terminal {
	constructor(home, size, args = []) {
		super(home.program, [...home.args, ...args], { env: home.env, cwd: home.path, size });
		this.home = home;
		this.model = home.model;
		home.terminal = this;
		home.describe = () => this.screen();
	}

	/** The footer shows the model's context window, and Pi takes commands once its extensions have started. */
	async ready() {
		await this.waitFor("10M");
		await sleep(400);
		return this;
	}

	async prompt(text) {
		// Typing a command would open a completion list, whose entry Enter would accept.
		await this.paste(text);
		this.write("\r");
	}

	/** Waits for a form, and for the moment in which it ignores keys to pass. */
	async form(text) {
		await this.waitFor(text);
		await sleep(400);
	}

	result(index) {
		return this.home.result(index);
	}

	/** Kills Pi if it still runs, and continues its session in a new one. */
	async restart() {
		await this.kill();
		return new Pi(this.home, [this.emulator.cols, this.emulator.rows], ["--continue"]).ready();
	}
}

/** Takes the options of `createHome`, and `size`. Everything is removed when the test `t` ends. */
export async function startPi(t, options = {}) {
	const home = await createHome(options);
	t.after(async () => {
		await home.terminal?.kill();
		home.remove();
	});
	return new Pi(home, options.size).ready();
}

/** Starts Pi, has the model call `tool`, and waits for the form to show `text`. */
export async function openForm(t, tool, args, text, options = {}) {
	const pi = await startPi(t, { ...options, replies: [call(tool, args), ...(options.replies ?? [])] });
	await pi.prompt(`use ${tool}`);
	await pi.form(text);
	return pi;
}
