/** A program in a pseudo-terminal, with a screen that can be read. */
import { setTimeout as sleep } from "node:timers/promises";
import pty from "@lydell/node-pty";
import xterm from "@xterm/headless";

const KEYS = {
	Enter: "\r",
	Escape: "\x1b",
	Space: " ",
	Tab: "\t",
	ShiftTab: "\x1b[Z",
	Backspace: "\x7f",
	Up: "\x1b[A",
	Down: "\x1b[B",
	Right: "\x1b[C",
	Left: "\x1b[D",
	ShiftDown: "\x1b[1;2B",
	ShiftEnter: "\x1b[13;2u",
	PageUp: "\x1b[5~",
	PageDown: "\x1b[6~",
	AltA: "\x1ba",
	AltO: "\x1bo",
	CtrlC: "\x03",
	CtrlG: "\x07",
	CtrlO: "\x0f",
	CtrlU: "\x15",
};

/** Polls until `holds` gives something, and returns that. */
export async function until(holds, what, timeout = 30_000) {
	const deadline = Date.now() + timeout;
	for (;;) {
		const value = await holds();
		if (value) return value;
		if (Date.now() > deadline) throw new Error(`timed out waiting for ${typeof what === "function" ? what() : what}`);
		await sleep(15);
	}
}

export class Terminal {
	/** Every byte that the program has written. */
	output = "";
	exited = false;

	constructor(command, args, { env, cwd, size = [120, 40] }) {
		const [cols, rows] = size;
		this.emulator = new xterm.Terminal({ cols, rows, allowProposedApi: true });
		this.process = pty.spawn(command, args, { cols, rows, env, cwd, name: "xterm-256color" });
		this.process.onData((data) => {
			this.output += data;
			this.emulator.write(data);
		});
		this.process.onExit(() => {
			this.exited = true;
		});
		this.emulator.onData((reply) => this.write(reply));
	}

	lines() {
		const buffer = this.emulator.buffer.active;
		return Array.from({ length: this.emulator.rows }, (_, y) =>
			buffer.getLine(buffer.baseY + y).translateToString(true),
		);
	}

	screen() {
		return this.lines().join("\n");
	}

	shows(wanted) {
		return typeof wanted === "string" ? this.screen().includes(wanted) : wanted.test(this.screen());
	}

	/** The column and row, from 0, where `text` is on the screen. */
	find(text) {
		const y = this.lines().findLastIndex((line) => line.includes(text));
		return [this.lines()[y].indexOf(text), y];
	}

	until(holds, what) {
		return until(holds, () => `${what} on this screen:\n${this.screen()}`);
	}

	waitFor(wanted) {
		return this.until(() => this.shows(wanted), wanted);
	}

	waitForGone(unwanted) {
		return this.until(() => !this.shows(unwanted), `the end of ${unwanted}`);
	}

	write(data) {
		if (!this.exited) this.process.write(data);
	}

	/** Presses keys at a person's pace: a form takes Enters that come much faster for a held key. */
	async keys(...names) {
		for (const name of names) {
			this.write(KEYS[name] ?? name);
			await sleep(name === "Enter" ? 320 : name === "Escape" ? 150 : 50);
		}
	}

	type(text) {
		return this.keys(...(text in KEYS ? [...text] : [text]));
	}

	paste(text) {
		return this.keys(`\x1b[200~${text}\x1b[201~`);
	}

	click([x, y]) {
		return this.keys(`\x1b[<0;${x + 1};${y + 1}M\x1b[<0;${x + 1};${y + 1}m`);
	}

	wheelDown([x, y]) {
		return this.keys(`\x1b[<65;${x + 1};${y + 1}M`);
	}

	async resize(columns, rows) {
		this.emulator.resize(columns, rows);
		this.process.resize(columns, rows);
		await sleep(200);
	}

	async kill(signal = "SIGKILL") {
		if (!this.exited) this.process.kill(signal);
		await this.until(() => this.exited, "the process to end");
	}
}
