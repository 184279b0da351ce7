/** A tmux server of the test's own, attached to a terminal that can be read. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Terminal } from "../harness/terminal.ts";

/** `command` is a program and its arguments. `variables` are what tmux gives the programs inside it. */
export async function startTmux(t, command = ["sleep", "600"], { env, cwd } = {}) {
	const folder = mkdtempSync(join(tmpdir(), "askform-tmux-"));
	const socket = join(folder, "socket");
	const run = (...args) => spawnSync("tmux", ["-S", socket, ...args]);
	const terminal = new Terminal("tmux", ["-u", "-S", socket, "-f", "/dev/null", "new", "-s", "test", ...command], {
		env: env ?? { HOME: folder, PATH: process.env.PATH, LANG: "C.UTF-8" },
		cwd: cwd ?? folder,
	});
	t.after(async () => {
		run("kill-server");
		await terminal.kill();
		rmSync(folder, { recursive: true, force: true });
	});
	await terminal.waitFor("[test]");
	return { terminal, run, folder, variables: { TMUX: `${socket},0,0`, TMUX_PANE: "%0" } };
}
