/** The real `pi --mode rpc`, as an editor would drive it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { createHome } from "./home.ts";
import { until } from "./terminal.ts";

export async function startRpc(t, options) {
	const home = await createHome(options);
	const child = spawn(home.program, [...home.args, "--mode", "rpc"], {
		env: home.env,
		cwd: home.path,
		stdio: ["pipe", "pipe", "inherit"],
	});
	const dialogs = [];
	createInterface({ input: child.stdout }).on("line", (line) => {
		const message = JSON.parse(line);
		if (message.method === "select" || message.method === "input") dialogs.push(message);
	});
	t.after(async () => {
		child.kill("SIGKILL");
		await once(child, "exit");
		home.remove();
	});
	const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
	const next = () => until(() => dialogs.shift(), "a dialog");
	return {
		home,
		send,
		next,
		/** Answers each dialog with the option that holds this text, with the text itself, or for `null` by dismissing it. */
		async answer(...replies) {
			for (const reply of replies) {
				const { id, options: offered } = await next();
				const value = offered ? offered.find((option) => option.includes(reply)) : reply;
				if (reply !== null && value === undefined) throw new Error(`no "${reply}" in ${offered}`);
				send({ type: "extension_ui_response", id, ...(reply === null ? { cancelled: true } : { value }) });
			}
		},
	};
}
