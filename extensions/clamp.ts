import { truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";

const REMEMBERED_LINES = 1000;

/** The last guard against a line that Pi measures as too wide, which would end Pi in its regular mode. */
export class Clamp {
	#width = 0;
	/** Most lines come back frame after frame, and measuring them is the dearest part of a key. */
	readonly #fitted = new Map<string, string>();

	fit(lines: string[], width: number): string[] {
		if (width !== this.#width || this.#fitted.size > REMEMBERED_LINES) this.#fitted.clear();
		this.#width = width;
		return lines.map((line) => {
			const fitted = this.#fitted.get(line) ?? (visibleWidth(line) > width ? truncateToWidth(line, width, "") : line);
			this.#fitted.set(line, fitted);
			return fitted;
		});
	}
}
