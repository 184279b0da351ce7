/** Reading and writing a small file that several Pi processes and the user's editor share. */
import {
	existsSync,
	mkdirSync,
	readlinkSync,
	realpathSync,
	renameSync,
	rmSync,
	statSync,
	writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { FileContent } from "../wire.ts";
import { codeOf, readBytes, reasonOf } from "./system.ts";

const MAX_BYTES = 1024 * 1024;
const MAX_LINKS = 40;
/** A writer holds the lock for milliseconds, so one this old was left by a process that died. */
const STALE_LOCK_MS = 5000;

/** A missing file reads as empty. */
export function readContent(path: string): FileContent {
	try {
		return { bytes: existsSync(path) ? readBytes(path, MAX_BYTES) : "" };
	} catch (error) {
		return { unreadable: reasonOf(error) };
	}
}

/** The file that `path` leads to, even if it does not exist yet. */
function followLinks(path: string): string {
	let target = path;
	for (let links = 0; links < MAX_LINKS; links++) {
		try {
			target = resolve(realpathSync(dirname(target)), readlinkSync(target));
		} catch {
			break;
		}
	}
	return target;
}

async function lock(folder: string): Promise<void> {
	for (;;) {
		try {
			return void mkdirSync(folder);
		} catch (error) {
			if (codeOf(error) !== "EEXIST") throw error;
		}
		const since = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
		if (Math.abs(Date.now() - since) > STALE_LOCK_MS) rmSync(folder, { recursive: true, force: true });
		await sleep(10);
	}
}

/** Replaces the file with `edit` of its current content, atomically and under a lock. */
export async function editFile(path: string, edit: (content: FileContent) => string): Promise<void> {
	const target = followLinks(path);
	const [lockFolder, temporary] = [`${target}.lock`, `${target}.${process.pid}.tmp`];
	mkdirSync(dirname(target), { recursive: true });
	await lock(lockFolder);
	try {
		const text = edit(readContent(target));
		writeFileSync(temporary, text, { mode: statSync(target, { throwIfNoEntry: false })?.mode, flush: true });
		renameSync(temporary, target);
	} finally {
		rmSync(temporary, { force: true });
		rmSync(lockFolder, { recursive: true, force: true });
	}
}
