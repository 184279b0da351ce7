import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

const REASON = "Not run: the user cancelled a form earlier in this turn. Wait for their next message.";

/**
 * Returns a function that gives the user the floor. Pi ends a turn only if every call in it asks to, so the calls
 * after the cancelled one are blocked, and the turn is stopped if any ran before it.
 */
export function floorGiver(pi: ExtensionAPI): () => void {
	let terminating = 0;
	pi.on("tool_call", () => {
		if (terminating === 0) return undefined;
		terminating++;
		return { block: true, reason: REASON, terminate: true };
	});
	pi.on("turn_end", ({ toolResults }, ctx) => {
		if (terminating > 0 && terminating < toolResults.length && !ctx.hasPendingMessages()) ctx.abort();
	});
	pi.on("turn_start", () => {
		terminating = 0;
	});
	return () => {
		terminating++;
	};
}
