/** Draws the manual's pictures from the screens of the real Pi, the page that it serves, and the binary. */
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { IBufferCell, Terminal } from "@xterm/headless";
import { inbox, launch } from "../tests/harness/browser.ts";
import { fixture, openForm, ROOT } from "../tests/harness/pi.ts";
import { Terminal as Program } from "../tests/harness/terminal.ts";
import { BINARY } from "../tests/mcp/clients.ts";

const [CELL_WIDTH, CELL_HEIGHT, MARGIN] = [9, 19, 14];
const THEMES = { dark: { page: "#18181e", ink: "#d8d8dc" }, light: { page: "#ffffff", ink: "#24292f" } };

const DIM = "#8b8b96";
const PALETTE = [DIM, "#f47067", "#6bc46d", "#daaa3f", "#6cb6ff", "#dcbdfb", "#56d4dd", "#d8d8dc"];

const hex = (rgb: number): string => `#${rgb.toString(16).padStart(6, "0")}`;
const escaped = (text: string): string => text.replace(/[&<>]/g, (c) => `&#${c.charCodeAt(0)};`);

/** Each character is placed by itself, so the picture lines up in any font. */
export function toSvg(terminal: Terminal, rows: [number, number], theme: keyof typeof THEMES): string {
	const { page, ink } = THEMES[theme];
	const color = (cell: IBufferCell): string =>
		cell.isFgRGB()
			? hex(cell.getFgColor())
			: (cell.isFgPalette() && PALETTE[cell.getFgColor() % 8]) || (cell.isDim() ? DIM : ink);
	const style = (cell: IBufferCell): string => `fill="${color(cell)}"${cell.isBold() ? ' font-weight="bold"' : ""}`;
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

/** A review with a comment, and an inbox with something in it. */
async function drawBinary(test: { after(cleanUp: () => Promise<void>): void }): Promise<void> {
	const { env, run } = inbox(test, { COLORTERM: "truecolor", TERM: "xterm-256color", LANG: "C.UTF-8" });
	const cwd = join(env.HOME, "shop");
	const inProject = (program: string, args: string[], input?: string): string =>
		execFileSync(program, args, { env, cwd, input, encoding: "utf8" });
	const draw = async (
		name: string,
		args: string[],
		rows: number,
		play: (program: Program) => Promise<void>,
	): Promise<void> => {
		const program = new Program(BINARY, args, { env, cwd, size: [100, rows] });
		await play(program);
		writeFileSync(join(ROOT, "docs", name), toSvg(program.emulator, [0, rows], "dark"));
		await program.kill();
	};
	const code = (wait: string): string =>
		`export async function retry(job: Job) {\n  job.attempts += 1;\n  await sleep(${wait});\n  return queue.push(job);\n}\n`;
	mkdirSync(cwd);
	writeFileSync(join(cwd, "retry.ts"), code("1000"));
	inProject("sh", [
		"-c",
		"git init -q && git add . && git -c user.name=askform -c user.email=askform@localhost commit -qm start",
	]);
	writeFileSync(join(cwd, "retry.ts"), code("2 ** job.attempts * 1000"));
	await draw("review.svg", ["review"], 20, async (review) => {
		await review.waitFor("job.attempts * 1000");
		await review.keys("Down", "Down", "Down", "Down", "Down", "n", "\x1b[200~Cap this at a minute\x1b[201~");
		await review.waitFor("Cap this");
	});

	const ask = (agent: string, question: string): string =>
		JSON.parse(inProject(BINARY, ["ask", "--no-wait", "--agent", agent], JSON.stringify({ question }))).id;
	const answered = ask("Codex", "Which port should the preview use?");
	run(["answer", answered, "--answers", "-"], '{"q1":"8080"}');
	run(["wait", answered]);
	ask("Claude Code", "Which store?");
	await draw("inbox.svg", ["inbox"], 11, async (list) => void (await list.waitFor("delivered")));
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
	await page.locator(".page:not([inert])").waitFor();
	// The test's folder has a random name.
	await page
		.locator("header p")
		.first()
		.evaluate((line: Element) => line.remove());
	await page.screenshot({ path: join(ROOT, "docs", "page.png") });
	await browser.close();
	await drawBinary({ after: (cleanUp) => void cleanUps.push(cleanUp) });
	for (const cleanUp of cleanUps) await cleanUp();
}
