import { truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";

/** Pi gives each of these one column, but takes long to find that out. */
const NARROW = "[ -~─-╿·•…↑↓❯✓○●★»]";
const IS_NARROW = new RegExp(`^${NARROW}$`);
const COLORS = "(?:\\x1b\\[[\\d;]*m)*";

/** For each width, a pattern for the lines of narrow characters that fit it. */
const fitting = new Map<number, RegExp>();

export const widthOf = (grapheme: string): number => (IS_NARROW.test(grapheme) ? 1 : visibleWidth(grapheme));

/** The last guard against a line that Pi measures as too wide, which would end Pi in its regular mode. */
export function clamp(line: string, width: number): string {
	if (!fitting.has(width)) fitting.set(width, new RegExp(`^${COLORS}(?:${NARROW}${COLORS}){0,${width}}$`));
	return fitting.get(width)?.test(line) || visibleWidth(line) <= width ? line : truncateToWidth(line, width, "");
}
