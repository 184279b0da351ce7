import { truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";

// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds the sequences that set colours.
const COLORS = /\x1b\[[\d;]*m/g;
/** Pi gives each of these one column, but takes long to find that out. */
const NARROW = /^[ -~─-╿·•…↑↓❯✓○●★]*$/;

/** The last guard against a line that Pi measures as too wide, which would end Pi in its regular mode. */
export function clamp(line: string, width: number): string {
	const text = line.replace(COLORS, "");
	return (NARROW.test(text) ? text.length : visibleWidth(line)) > width ? truncateToWidth(line, width, "") : line;
}
