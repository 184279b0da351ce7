/** Draws `docs/form.svg` from the screen of the real Pi, and `docs/page.png` from the page that it then serves. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { IBufferCell, Terminal } from "@xterm/headless";
import { launch } from "../tests/harness/browser.ts";
import { fixture, openForm, ROOT } from "../tests/harness/pi.ts";

const [CELL_WIDTH, CELL_HEIGHT, MARGIN] = [9, 19, 14];
const THEMES = { dark: { page: "#18181e", ink: "#d8d8dc" }, light: { page: "#ffffff", ink: "#24292f" } };

const hex = (rgb: number): string => `#${rgb.toString(16).padStart(6, "0")}`;
const escaped = (text: string): string => text.replace(/[&<>]/g, (c) => `&#${c.charCodeAt(0)};`);

/** Each character is placed by itself, so the picture lines up in any font. */
export function toSvg(terminal: Terminal, rows: [number, number], theme: keyof typeof THEMES): string {
	const { page, ink } = THEMES[theme];
	const style = (cell: IBufferCell): string =>
		`fill="${cell.isFgRGB() ? hex(cell.getFgColor()) : ink}"${cell.isBold() ? ' font-weight="bold"' : ""}`;
	const shapes: string[] = [];
	for (let row = rows[0]; row < rows[1]; row++) {
		const line = terminal.buffer.active.getLine(terminal.buffer.active.baseY + row);
		const top = MARGIN + (row - rows[0]) * CELL_HEIGHT;
		const cells = Array.from({ length: terminal.cols }, (_, column) => ({
			cell: line?.getCell(column) as IBufferCell,
			x: MARGIN + column * CELL_WIDTH,
		}));
		for (const [fill, run] of Map.groupBy(
			cells.filter(({ cell }) => cell.isBgRGB()),
			({ cell }) => hex(cell.getBgColor()),
		)) {
			shapes.push(
				`<rect x="${run[0]?.x}" y="${top}" width="${run.length * CELL_WIDTH}" height="${CELL_HEIGHT}" fill="${fill}"/>`,
			);
		}
		for (const [attributes, run] of Map.groupBy(
			cells.filter(({ cell }) => cell.getChars().trim()),
			({ cell }) => style(cell),
		)) {
			const characters = run.map(({ cell, x }) => `<tspan x="${x}">${escaped(cell.getChars())}</tspan>`);
			shapes.push(`<text y="${top + 14}" ${attributes}>${characters.join("")}</text>`);
		}
	}
	const size = `width="${terminal.cols * CELL_WIDTH + 2 * MARGIN}" height="${(rows[1] - rows[0]) * CELL_HEIGHT + 2 * MARGIN}"`;
	const font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"';
	return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${font}>\n<rect ${size} rx="8" fill="${page}"/>\n${shapes.join("\n")}\n</svg>\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
	const cleanUps: (() => Promise<void>)[] = [];
	const form = {
		...fixture("plan.json"),
		context: "Jobs are **lost on deploy** because the queue lives in process memory.",
	};
	form.questions[0].options[1].preview = '```ts\nawait redis.xadd("jobs", "*", "job", payload);\n```';
	const options = { size: [100, 30], env: { COLORTERM: "truecolor" }, piSettings: { theme: "dark" } };
	const pi = await openForm(
		{ after: (cleanUp: () => Promise<void>) => cleanUps.push(cleanUp) },
		"ask_rich_questions",
		form,
		"? help",
		options,
	);
	await pi.keys("Space", "n", "with a table per queue", "Enter");
	writeFileSync(
		join(ROOT, "docs", "form.svg"),
		toSvg(pi.emulator, [pi.find("[Store]")[1], pi.find("? help")[1] + 2], "dark"),
	);
	await pi.keys("o");
	await pi.waitFor("http://127.0.0.1");
	const browser = await launch();
	const page = await browser.newPage({ viewport: { width: 1080, height: 600 }, colorScheme: "light" });
	await page.goto(pi.screen().match(/http:\S+/)[0]);
	// The test's folder has a random name.
	await page
		.locator("header p")
		.first()
		.evaluate((line: Element) => line.remove());
	await page.screenshot({ path: join(ROOT, "docs", "page.png") });
	await browser.close();
	for (const cleanUp of cleanUps) await cleanUp();
}
