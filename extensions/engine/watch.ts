/** Tells of changes in a folder. */
import { watch } from "node:fs";

const POLL_MS = 100;

/** Returns the way to stop. Where the system cannot watch, it calls at intervals instead. */
export function watchFolder(folder: string, onChange: () => void): () => void {
	let isStopped = false;
	let isDue = false;
	// One write is several events.
	const tell = (): void => {
		if (isDue) return;
		isDue = true;
		setImmediate(() => {
			isDue = false;
			if (!isStopped) onChange();
		});
	};
	let stop: () => void;
	const poll = (): void => {
		const timer = setInterval(tell, POLL_MS).unref();
		stop = () => clearInterval(timer);
	};
	try {
		const watcher = watch(folder, { persistent: false }, tell).once("error", poll);
		stop = () => watcher.close();
	} catch {
		poll();
	}
	// It may have changed before the watch began.
	tell();
	return () => {
		isStopped = true;
		stop();
	};
}
