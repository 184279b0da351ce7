import { truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";

/** The last guard against a line that Pi measures as too wide, which would end Pi in its regular mode. */
export function clamp(line: string, width: number): string {
	return visibleWidth(line) > width ? truncateToWidth(line, width, "") : line;
}
