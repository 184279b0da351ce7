import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { TUI } from "@earendil-works/pi-tui";
import { watchFolder } from "../engine/watch.ts";
import type { OpenForm } from "./open-form.ts";

/** Hands the terminal to the editor that Pi itself would open. The form gets each save as it is made. */
export async function editExternally(pi: ExtensionAPI, tui: TUI, form: OpenForm, text: string): Promise<string> {
	const isWindows = process.platform === "win32";
	const configured = pi.getSettings?.().externalEditor || process.env.VISUAL || process.env.EDITOR;
	const command = configured || (isWindows ? "notepad" : "nano");
	const folder = mkdtempSync(join(tmpdir(), "askform-"));
	const file = join(folder, "answer.md");
	const takeSaved = (): void => {
		// An editor empties the file, or moves it away, for a moment while it saves.
		const saved = existsSync(file) ? readFileSync(file, "utf8") : "";
		if (saved) form.input({ saved });
	};
	writeFileSync(file, text);
	const stopWatching = watchFolder(folder, takeSaved);
	form.onClosing = takeSaved;
	tui.stop();
	try {
		const editor = isWindows
			? spawn(`${command} "${file}"`, { shell: true, stdio: "inherit" })
			: spawn("sh", ["-c", `${command} "$1"`, "sh", file], { stdio: "inherit" });
		const [code, signal] = await once(editor, "close");
		// An editor that a signal ended has still saved what it saved. One that fails is asking for no change.
		if (signal === null && code !== 0 && code <= 128) {
			form.input({ saved: text });
			throw new Error(`${command} ended with ${code}`);
		}
		const saved = readFileSync(file, "utf8");
		form.input({ saved });
		return saved;
	} finally {
		form.onClosing = () => {};
		stopWatching();
		rmSync(folder, { recursive: true, force: true });
		tui.start();
		tui.requestRender(true);
	}
}
