import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { TUI } from "@earendil-works/pi-tui";

/** Hands the terminal to the editor that Pi itself would open, and returns the edited text. */
export async function editExternally(pi: ExtensionAPI, tui: TUI, text: string): Promise<string> {
	const isWindows = process.platform === "win32";
	const configured = pi.getSettings?.().externalEditor || process.env.VISUAL || process.env.EDITOR;
	const command = configured || (isWindows ? "notepad" : "nano");
	const folder = mkdtempSync(join(tmpdir(), "askform-"));
	const file = join(folder, "answer.md");
	tui.stop();
	try {
		writeFileSync(file, text);
		const editor = isWindows
			? spawn(`${command} "${file}"`, { shell: true, stdio: "inherit" })
			: spawn("sh", ["-c", `${command} "$1"`, "sh", file], { stdio: "inherit" });
		const [code, signal] = await once(editor, "close");
		if (code !== 0) throw new Error(`${command} ended with ${code ?? signal}`);
		return readFileSync(file, "utf8").replace(/^\ufeff|\r?\n$/g, "");
	} finally {
		rmSync(folder, { recursive: true, force: true });
		tui.start();
		tui.requestRender(true);
	}
}
