/** Terminal input, in the engine's terms. */
import { decodeKittyPrintable, isKeyRelease, isKeyRepeat, parseKey } from "@earendil-works/pi-tui";
import { PASTE_START } from "../engine/runtime.ts";
import type { UserInput } from "../wire.ts";

/** Nobody types this many keys between two reads. */
const UNMARKED_PASTE_KEYS = 64;
const PASTE_END = "\x1b[201~";
/** A longer paste is no list of images. */
const PATHS_LENGTH = 16_000;

export function inputOf(data: string): UserInput {
	if (data.startsWith(PASTE_START))
		return { paste: data.length > PATHS_LENGTH ? "" : data.slice(PASTE_START.length, -PASTE_END.length) };
	// Terminals send Ctrl+J as a line feed, which Pi names "enter" but its editor takes as a new line.
	const name = data === "\n" ? "ctrl+j" : (parseKey(data) ?? ([...data].length === 1 ? data : ""));
	if (isKeyRelease(data)) return { release: name };
	return isKeyRepeat(data) ? { repeat: name } : { key: name };
}

/** What a printing key or a paste would type. */
export function textOf(data: string): string {
	return data.startsWith(PASTE_START)
		? data.slice(PASTE_START.length, -PASTE_END.length)
		: (decodeKittyPrintable(data) ?? data);
}

/** Pi hands over a paste that the terminal did not mark key by key. Past the first few, this makes it one paste. */
export function gatheringPastes(handle: (data: string) => void): (data: string) => void {
	let count = 0;
	let gathered = "";
	const flush = (): void => {
		const text = gathered;
		gathered = "";
		if (text) handle(`${PASTE_START}${text}${PASTE_END}`);
	};
	return (data) => {
		if (count++ === 0) {
			void Promise.resolve().then(() => {
				count = 0;
				flush();
			});
		}
		if (count > UNMARKED_PASTE_KEYS && /^[\P{Cc}\s]+$/u.test(data)) {
			gathered += data;
		} else {
			flush();
			handle(data);
		}
	};
}
