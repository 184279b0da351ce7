/** The file operations behind the inbox. What the files mean is the engine's business. */
import { spawnSync } from "node:child_process";
import { randomInt, randomUUID } from "node:crypto";
import {
	appendFileSync,
	closeSync,
	constants,
	existsSync,
	fsyncSync,
	linkSync,
	mkdirSync,
	openSync,
	readdirSync,
	readFileSync,
	realpathSync,
	renameSync,
	rmSync,
	statSync,
	writeFileSync,
} from "node:fs";
import { open, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { SystemCall, WriteMode } from "../wire.ts";

const LOCK_MS = 2000;

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

export function reasonOf(error: unknown): string {
	return error instanceof Error ? error.message : String(error);
}

/** A regular file's bytes, in base64. */
export function readBytes(path: string, limit: number): string {
	const stats = statSync(path);
	if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
	if (stats.size > limit) throw new Error(`it is larger than ${limit / 2 ** 20} MB`);
	return readFileSync(path, "base64");
}

/** Some file systems cannot sync a folder, and nothing more can be done there. */
function unlessUnsupported(error: unknown): void {
	if (codeOf(error) !== "EINVAL" && codeOf(error) !== "ENOTSUP") throw error;
}

function sync(path: string): void {
	const file = openSync(path, "r");
	try {
		fsyncSync(file);
	} catch (error) {
		unlessUnsupported(error);
	} finally {
		closeSync(file);
	}
}

async function syncLater(paths: string[], obsolete: string[]): Promise<void> {
	for (const path of paths) {
		const file = await open(path, "r");
		await file
			.sync()
			.catch(unlessUnsupported)
			.finally(() => file.close());
	}
	for (const path of obsolete) await rm(path, { force: true });
}

/** It fails if the place is taken. Where a file system has no hard links, a folder is the lock for that. */
function putInFreePlace(file: string, path: string): void {
	try {
		linkSync(file, path);
		return;
	} catch (error) {
		if (!["EPERM", "EACCES", "ENOTSUP", "ENOSYS"].includes(codeOf(error) ?? "")) throw error;
	}
	const lock = join(dirname(path), `.${basename(path)}.lock`);
	// Its holder has two calls to make, so one that is older has been killed.
	if (Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > LOCK_MS)
		rmSync(lock, { recursive: true });
	try {
		mkdirSync(lock);
	} catch (error) {
		// It is not known yet whether the other writer will get there.
		throw new Error(reasonOf(error));
	}
	try {
		if (existsSync(path)) throw Object.assign(new Error("it exists"), { code: "EEXIST" });
		renameSync(file, path);
	} finally {
		rmSync(lock, { recursive: true });
	}
}

function isPipeHeld(path: string): boolean {
	try {
		closeSync(openSync(path, constants.O_WRONLY | constants.O_NONBLOCK));
		return true;
	} catch (error) {
		if (codeOf(error) === "ENXIO") return false;
		throw error;
	}
}

function holdPipe(path: string): void {
	if (existsSync(path) && isPipeHeld(path)) return;
	mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
	// Node cannot make one.
	spawnSync("mkfifo", ["-m", "600", path], { stdio: "ignore" });
	openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
}

function write(path: string, bytes: string, mode: WriteMode): void {
	const temporary = join(dirname(path), `.${randomUUID()}.tmp`);
	try {
		mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
	} catch (error) {
		// Its code may be the one that says that another writer came first.
		throw new Error(reasonOf(error));
	}
	try {
		writeFileSync(temporary, bytes, { mode: 0o600, encoding: "base64" });
		if (mode === "createSynced") sync(temporary);
		(mode === "replace" ? renameSync : putInFreePlace)(temporary, path);
	} finally {
		rmSync(temporary, { force: true });
	}
}

/** Whether it has failed, its output in base64, and its complaints. */
function git({
	folder,
	args,
	variables,
	input,
	limit,
}: Extract<SystemCall, { kind: "git" }>): [boolean, string, string] {
	const env = { ...process.env, ...Object.fromEntries(variables) };
	const { error, status, stdout, stderr } = spawnSync("git", args, {
		cwd: folder,
		env,
		input: Buffer.from(input, "base64"),
		maxBuffer: limit + 1,
	});
	if (!stdout) throw error;
	return [status !== 0, stdout.toString("base64"), stderr.toString()];
}

function isRunning(pid: number): boolean {
	try {
		return process.kill(pid, 0);
	} catch (error) {
		return codeOf(error) === "EPERM";
	}
}

function perform(call: SystemCall): unknown {
	switch (call.kind) {
		case "read":
			return readBytes(call.path, call.limit);
		case "write":
			return write(call.path, call.bytes, call.mode);
		case "sync":
			return sync(call.path);
		case "syncLater":
			// What fails here is synced with the next save, or with the ending.
			return void syncLater(call.paths, call.obsolete).catch(() => {});
		case "modified":
			return Math.floor(statSync(call.path).mtimeMs);
		case "append":
			return appendFileSync(call.path, call.bytes, { mode: 0o600, encoding: "base64" });
		case "realPath":
			return realpathSync.native(call.path);
		case "list":
			return readdirSync(call.path);
		case "remove":
			return rmSync(call.path, { recursive: true, force: true });
		case "git":
			return git(call);
		case "userHome":
			return homedir();
		case "pid":
			return process.pid;
		case "isRunning":
			return isRunning(call.pid);
		case "startedAt":
			return Math.floor(performance.timeOrigin);
		case "holdPipe":
			return holdPipe(call.path);
		case "isPipeHeld":
			return isPipeHeld(call.path);
		case "now":
			return Date.now();
		case "random":
			return randomInt(2 ** 32);
	}
}

/** Never throws, because that would cost the engine its instance. */
export function system(call: string): string {
	try {
		return JSON.stringify({ value: perform(JSON.parse(call)) });
	} catch (error) {
		return JSON.stringify({
			error: [
				codeOf(error) ?? "",
				reasonOf(error)
					.replace(/, \w+ '.*/, "")
					.toWellFormed(),
			],
		});
	}
}
