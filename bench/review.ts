/** How fast a large review opens, in the CLI and in the real Pi. */
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createHome } from "../tests/harness/home.ts";
import { call, ROOT, sleep } from "../tests/harness/pi.ts";
import { longDiff, longDocument } from "./forms.ts";
import { ASKFORM, alternately, BINARY, firstOutput, inPi, median, row, table } from "./measure.ts";

const KEYS = Array(10).fill(["Down", "Down", "Space", "]", "}"]).flat();
const [PLAN] = longDocument(20_000).questions;
const REVISED = PLAN.document.replaceAll("00 moves **one**", "00 moves **no**");

/** Each document is answered in turn, and the last one is measured. */
function lastInPi(documents) {
	const replies = documents.map((_, n) =>
		call(ASKFORM.tool, { questions: [{ ...PLAN, document: undefined, file: `${n}` }] }),
	);
	return inPi(ROOT, { replies }, async (pi, logged) => {
		for (const [n, text] of documents.entries()) writeFileSync(join(pi.home.path, `${n}`), text);
		await sleep(1500).then(() => pi.prompt("go"));
		for (let n = 0; n < documents.length - 1; n++) {
			await pi.form("n comment");
			await pi.keys("Enter", "2", "Enter");
			await pi.waitFor("Submit").then(() => pi.keys("Enter"));
			await pi.result(n);
		}
		await pi.form(documents.length > 1 ? "round 2" : "n comment");
		const earlier = logged("key").length;
		await pi.keys(...KEYS, "CtrlC");
		await pi.result(documents.length - 1);
		const keys = logged("key").slice(earlier);
		return { open: logged("open").at(-1), key: median(keys), worstKey: Math.max(...keys) };
	});
}

async function lastInCli(documents) {
	const { env, path, remove } = await createHome({});
	const file = join(path, "document");
	for (const [n, text] of documents.entries()) {
		writeFileSync(file, text);
		if (n === documents.length - 1) break;
		const script = `echo '{"review":"revise"}' | "$0" answer $("$0" review "$1" --no-wait --output json | cut -sd'"' -f2,4 | sed -n 's/^id"//p') --answers -`;
		execFileSync("/bin/sh", ["-c", script, BINARY, file], { env });
	}
	const measured = await firstOutput(BINARY, ["review", file], documents.length > 1 ? "round 2" : "help", path);
	remove();
	return measured;
}

export async function review(rounds) {
	const cases = {
		"A diff of 1,000 files and 4 MB": [longDiff(1000)],
		"Round 2 of 20,000 lines, 199 of them changed": [PLAN.document, REVISED],
	};
	const pi = await alternately(rounds, Object.values(cases), lastInPi);
	const cli = await alternately(rounds, Object.values(cases), lastInCli);
	table("Review", "CLI: spawn to first frame (ms)", "Pi: call to first frame (ms)", "Key (ms)", "Worst key (ms)");
	for (const [index, name] of Object.keys(cases).entries())
		row(name, cli("ms")[index], ...["open", "key", "worstKey"].map((measure) => pi(measure)[index]));
}
