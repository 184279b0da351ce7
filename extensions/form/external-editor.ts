import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { TUI } from "@earendil-works/pi-tui";
import { watchFolder } from "../engine/watch.ts";
import type { OpenForm } from "./open-form.ts";

export interface Edited {
	text: string;
	/** Why the form could not read the last save. Its file is then kept. */
	unread: string | null;
}

/** Hands the terminal to the editor that Pi itself would open. The form gets each save as it is made. */
export async function editExternally(pi: ExtensionAPI, tui: TUI, form: OpenForm, text: string): Promise<Edited> {
	const isWindows = process.platform === "win32";
	const configured = pi.getSettings?.().externalEditor || process.env.VISUAL || process.env.EDITOR;
	const command = configured || (isWindows ? "notepad" : "nano");
	const folder = mkdtempSync(join(tmpdir(), "askform-"));
	const file = join(folder, "answer.md");
	let unread: string | null = null;
	const give = (saved: Buffer): string | null => {
		const error = form.attempt((engine) => engine.call("saved", [form.number, saved.toString("base64"), file]));
		form.input("tick");
		return error ?? null;
	};
	const takeSaved = (): void => {
		// An editor empties the file, or moves it away, for a moment while it saves.
		const saved = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
		if (saved.length > 0) give(saved);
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
			give(Buffer.from(text));
			throw new Error(`${command} ended with ${code}`);
		}
		const saved = readFileSync(file);
		unread = give(saved);
		return { text: saved.toString(), unread };
	} finally {
		form.onClosing = () => {};
		stopWatching();
		if (!unread) rmSync(folder, { recursive: true, force: true });
		tui.start();
		tui.requestRender(true);
	}
}
