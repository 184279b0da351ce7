/** Runs Pi and the binary, and prints tables. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createHome } from "../tests/harness/home.ts";
import { call, Pi, ROOT, sleep } from "../tests/harness/pi.ts";
import { Terminal } from "../tests/harness/terminal.ts";

export const ASKFORM = { extension: ROOT, tool: "ask_rich_questions" };
export const BINARY = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "release/askform");

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const figure = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(value < 1 ? 2 : 3));
export const row = (...cells) =>
	console.log(`| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`);
export function table(...headings) {
	console.log();
	row(...headings);
	row(...headings.map(() => "---"));
}

export async function inPi(extension, options, use) {
	const extensions = [
		join(ROOT, "bench/probe.ts"),
		...(extension ? [extension] : []),
		join(ROOT, "bench/probe-end.ts"),
	];
	const home = await createHome({ ...options, extensions, env: { NODE_OPTIONS: "--expose-gc" } });
	await options.prepare?.(home);
	const pi = new Pi(home, [120, 40]);
	const logged = (kind) =>
		(home.read("probe.jsonl") ?? "")
			.split("\n")
			.slice(0, -1)
			.map((line) => JSON.parse(line))
			.filter((entry) => entry.kind === kind)
			.map(({ value }) => value);
	try {
		await pi.until(() => logged("start").length > 0, "the session to start");
		return await use(pi, logged);
	} finally {
		await pi.kill("SIGTERM");
		home.remove();
	}
}

/** With `idle` at 0 the prompt is on the command line, so the call comes as soon as Pi can make it. */
export function ask(
	{ extension, tool },
	form,
	{ idle = 0, keys = [], prepare = undefined, shows = /esc( to)? (cancel|stop)/i },
) {
	return inPi(extension, { replies: [call(tool, form)], args: idle ? [] : ["go"], prepare }, async (pi, logged) => {
		if (idle) await sleep(idle).then(() => pi.prompt("go"));
		await pi.form(shows);
		await pi.keys(...keys);
		await pi.until(() => keys.length === 0 || logged("key").length > 0, "a key");
		const [key, worstKey] = [median(logged("key")), Math.max(...logged("key"))];
		await pi.keys("CtrlC");
		await pi.result();
		return { open: logged("open")[0], key, worstKey, start: logged("start")[0], engineMb: logged("engineMb")[0] };
	});
}

/** Runs each contender in turn, round after round, and gives a function from a measure to their medians. */
export async function alternately(rounds, contenders, run) {
	const samples = contenders.map(() => []);
	for (let round = 0; round < rounds; round++) {
		for (const [index, contender] of contenders.entries()) samples[index].push(await run(contender));
	}
	return (measure) => samples.map((runs) => median(runs.map((sample) => sample[measure])));
}

export async function firstOutput(command, args, mark, home = "/nonexistent") {
	const start = performance.now();
	const terminal = new Terminal(command, args, {
		env: { TERM: "xterm-256color", HOME: home },
		size: [120, 40],
	});
	const ms = await new Promise((resolve, reject) => {
		terminal.process.onData(() => terminal.output.includes(mark) && resolve(performance.now() - start));
		terminal.process.onExit(() => reject(new Error(terminal.output)));
	});
	await sleep(400);
	const status = process.platform === "linux" ? readFileSync(`/proc/${terminal.process.pid}/status`, "utf8") : "";
	await terminal.kill();
	return { ms, mb: Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024 };
}
