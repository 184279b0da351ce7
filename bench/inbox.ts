/** How fast an answer travels, and what an open inbox of many forms costs. */
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, globSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { launch } from "../tests/harness/browser.ts";
import { createHome } from "../tests/harness/home.ts";
import { call, ROOT, sleep } from "../tests/harness/pi.ts";
import { Terminal, until } from "../tests/harness/terminal.ts";
import { ASKFORM, BINARY, firstOutput, inPi, median, row, table } from "./measure.ts";

const FORM = { questions: [{ id: "why", question: "Why?" }] };
const IDLE_MS = 35_000;

export const askform = ({ env, path }, args, input) =>
	JSON.parse(execFileSync(BINARY, args, { env, cwd: path, input: JSON.stringify(input) }));

/** Answers the waiting form at a random moment, and gives the time of its ending, which is taken before anything is synced. */
async function answer(home) {
	const { id } = await until(
		() => askform(home, ["inbox", "--json"])[0],
		() => "a form",
	);
	await sleep(200 + Math.random() * 100);
	await once(
		execFile("/bin/sh", ["-c", `echo '{"why":"so"}' | "$0" answer ${id} --answers -`, BINARY], { env: home.env }),
		"exit",
	);
	const [file] = globSync(`.local/state/askform/forms/${id}/ending.json`, { cwd: home.path });
	return JSON.parse(home.read(file)).endedAt;
}

async function toScript(home) {
	const asker = execFile(BINARY, ["ask"], { env: home.env });
	asker.stdin.end(JSON.stringify(FORM));
	const [heardAt, endedAt] = await Promise.all([once(asker.stdout, "data").then(Date.now), answer(home)]);
	return heardAt - endedAt;
}

const toPi = (rounds) =>
	inPi(ROOT, { replies: Array(rounds).fill(call(ASKFORM.tool, FORM)), args: ["go"] }, async (pi) => {
		const delays = [];
		for (let round = 0; round < rounds; round++) {
			const endedAt = await answer(pi.home);
			delays.push((await pi.result(round)).timestamp - endedAt);
		}
		return delays;
	});

async function idleShare({ pid }) {
	const ofThread = (file) => Number(readFileSync(file, "utf8").split(" ")[0]) / 1e6;
	const busyMs = () => globSync(`/proc/${pid}/task/*/schedstat`).reduce((sum, file) => sum + ofThread(file), 0);
	const before = busyMs();
	await sleep(IDLE_MS);
	return (100 * (busyMs() - before)) / IDLE_MS;
}

/** Copies of one real form, since each post waits for the disk. Gives the way to remove them. */
export function fill(home, count, isAnswered) {
	const { id } = askform(home, ["ask", "--no-wait", "--agent", "filler"], FORM);
	if (isAnswered) askform(home, ["answer", id, "--answers", "-"], { why: "so" });
	const state = join(home.path, ".local/state/askform");
	const paths = globSync([`forms/${id}`, `scopes/*/${id}`], { cwd: state }).map((path) => join(state, path));
	for (let copy = 1; copy < count; copy++)
		for (const path of paths) cpSync(path, path.slice(0, -8) + copy.toString(16).padStart(8, "0"), { recursive: true });
	return () => rmSync(state, { recursive: true });
}

/** A key is pressed as soon as the asker has said that its form is posted. */
async function keyAfterArrival(home, terminal) {
	const asker = execFile(BINARY, ["ask", "--no-wait", "--agent", "filler"], { env: home.env, cwd: home.path });
	asker.stdin.end(JSON.stringify(FORM));
	await once(asker.stdout, "data");
	const [start, from] = [performance.now(), terminal.output.length];
	terminal.process.write("x");
	const ms = await new Promise((resolve) =>
		terminal.process.onData(() => terminal.output.includes("x again", from) && resolve(performance.now() - start)),
	);
	await terminal.keys("g");
	await terminal.waitForGone("x again");
	return ms;
}

async function idlePage(home) {
	const server = spawn(BINARY, ["web", "--no-open"], { env: home.env });
	const [[address], browser] = await Promise.all([once(createInterface(server.stdout), "line"), launch()]);
	const page = await browser.newPage();
	await page.goto(address);
	await page.getByText("Recent").waitFor();
	const share = await idleShare(server);
	await browser.close();
	server.kill();
	return share;
}

export async function inbox(rounds) {
	const home = await createHome({});
	const repeated = async (run) => {
		const samples = [];
		while (samples.length < rounds * 2 + 1) samples.push(await run());
		return samples;
	};
	const report = (name, samples) => row(name, median(samples), Math.max(...samples));
	table("Inbox", "Median", "Worst");
	report("An answer reaches `askform ask` (ms)", await repeated(() => toScript(home)));
	report("An answer reaches Pi (ms)", await toPi(rounds * 2 + 1));
	const openings = () => repeated(() => firstOutput(BINARY, ["inbox"], "quit", home.path));
	async function inInbox(use) {
		const terminal = new Terminal(BINARY, ["inbox"], { env: home.env });
		await terminal.waitFor("quit").then(() => sleep(500));
		await use(terminal);
		await terminal.kill();
	}

	const empty = fill(home, 1000, false);
	report(
		"1,000 waiting: spawn to first frame (ms)",
		(await openings()).map(({ ms }) => ms),
	);
	await inInbox(async (terminal) => report("1,000 waiting: idle (% of a core)", [await idleShare(terminal.process)]));
	empty();

	fill(home, 10_000, true);
	const opened = await openings();
	report(
		"10,000 ended: spawn to first frame (ms)",
		opened.map(({ ms }) => ms),
	);
	report(
		"10,000 ended: peak resident (MB)",
		opened.map(({ mb }) => mb),
	);
	await inInbox(async (terminal) =>
		report("10,000 ended: a key after an arrival (ms)", await repeated(() => keyAfterArrival(home, terminal))),
	);
	report("10,000 ended: the server of an open page, idle (% of a core)", [await idlePage(home)]);
	home.remove();
}
