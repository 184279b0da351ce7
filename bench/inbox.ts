/** How fast an answer travels, and what an open inbox of 1,000 forms costs. */
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createHome } from "../tests/harness/home.ts";
import { call, ROOT, sleep } from "../tests/harness/pi.ts";
import { Terminal, until } from "../tests/harness/terminal.ts";
import { ASKFORM, BINARY, firstOutput, inPi, median, row, table } from "./measure.ts";

const FORM = { questions: [{ id: "why", question: "Why?" }] };
const IDLE_MS = 40_000;

const askform = ({ env, path }, args, input) =>
	JSON.parse(execFileSync(BINARY, args, { env, cwd: path, input: JSON.stringify(input) }));

/** Answers the waiting form at a random moment, and gives the time of its ending. */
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

async function idleShare(home) {
	const inbox = new Terminal(BINARY, ["inbox"], { env: home.env });
	await inbox.waitFor("1000 waiting").then(() => sleep(500));
	const busyMs = () =>
		Number(readFileSync(join("/proc", `${inbox.process.pid}`, "schedstat"), "utf8").split(" ")[0]) / 1e6;
	const before = busyMs();
	await sleep(IDLE_MS);
	const share = (100 * (busyMs() - before)) / IDLE_MS;
	await inbox.kill();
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
	for (let count = 0; count < 1000; count++) askform(home, ["ask", "--no-wait"], FORM);
	report(
		"Spawn to first frame, with 1,000 forms (ms)",
		await repeated(async () => (await firstOutput(BINARY, ["inbox"], "quit", home.path)).ms),
	);
	report("Idle, with 1,000 forms (% of a core)", [await idleShare(home)]);
	home.remove();
}
