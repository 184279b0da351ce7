import assert from "node:assert/strict";
import { test } from "node:test";
import { visibleWidth } from "@earendil-works/pi-tui";
import { clamp } from "../extensions/engine/clamp.ts";

test("the guard's short cut passes no character that Pi finds wider than one column", () => {
	for (let code = 32; code < 0x3100; code++) {
		const line = `\x1b[1m${String.fromCodePoint(code)}\x1b[0m`.repeat(3);
		assert.equal(clamp(line, 3) === line, visibleWidth(line) <= 3, `U+${code.toString(16)}`);
	}
});
