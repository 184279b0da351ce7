/** askform beside rpiv-ask-user-question in the real Pi, at 120x40. `npm run bench -- N` takes N rounds. */
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { createHome } from "../tests/harness/home.ts";
import { installed, ROOT } from "../tests/harness/pi.ts";
import { bigPreview, longDocument, longList, manyRows, nestedPreview, usualForm } from "./forms.ts";
import { hostile } from "./hostile.ts";
import { inbox } from "./inbox.ts";
import { jobs } from "./jobs.ts";
import { lastTime } from "./last-time.ts";
import { ASKFORM, alternately, ask, BINARY, firstOutput, inPi, row, table } from "./measure.ts";
import { commands, page } from "./page.ts";
import { prose } from "./prose.ts";
import { review } from "./review.ts";

const ROUNDS = Number(process.argv[2] ?? 5);
const RPIV = { extension: installed("@juicesharp/rpiv-ask-user-question"), tool: "ask_user_question" };
const TOUR = Array(3)
	.fill(Array(4).fill(["Down", "Down", "Down", "Up", "Up", "Up", "Tab"]).flat().concat("Tab"))
	.flat();
const SCROLL = Array(20).fill(["Down", "Down", "Space"]).flat();

const requestLength = (extension) =>
	inPi(extension, { args: ["go"] }, async (pi) => {
		await pi.waitFor("DONE");
		return JSON.stringify(pi.model.requests[0]).length;
	});

async function againstRpiv() {
	// Fills jiti's cache, as any start after the first finds it.
	await alternately(1, [RPIV, ASKFORM], (who) => ask(who, usualForm(), {}));
	const cold = await alternately(ROUNDS, [RPIV, ASKFORM], (who) => ask(who, usualForm(), {}));
	const warm = await alternately(ROUNDS, [RPIV, ASKFORM], (who) => ask(who, usualForm(), { idle: 4000, keys: TOUR }));
	const bare = await requestLength();
	const compare = (name, [theirs, ours]) => row(name, theirs, ours, `${(theirs / ours).toFixed(1)}x`);
	table("Measure", "rpiv", "askform", "rpiv ÷ askform");
	compare("Call to first frame, right after Pi starts (ms)", cold("open"));
	compare("The same, after Pi has idled 4 s (ms)", warm("open"));
	compare("Key to frame (ms)", warm("key"));
	compare("Characters added to every request", [
		(await requestLength(RPIV.extension)) - bare,
		(await requestLength(ROOT)) - bare,
	]);
	compare("Time added to Pi's start (ms)", warm("start"));
}

function keysFor(name) {
	if (name.includes("rows")) return Array(20).fill(["1", "2", "3"]).flat();
	if (name.includes("document")) return Array(60).fill("Down");
	return name.includes("options") ? SCROLL : Array(20).fill("ShiftDown");
}

async function growth() {
	const forms = {
		"50 options": longList(50),
		"1,000 options": longList(1000),
		"10,000 options": longList(10_000),
		"60 rows": manyRows(60),
		"10,000 rows": manyRows(10_000),
		"A document of 20,000 lines": longDocument(20_000),
		"40 questions like the usual 4": usualForm(40),
		"100 such questions": usualForm(100),
		"A 20 KB preview": bigPreview(20_000),
		"A 200 KB preview": bigPreview(200_000),
		"Markdown 5,000 levels deep": nestedPreview(5000),
		"Markdown 50,000 levels deep": nestedPreview(50_000),
	};
	const measured = await alternately(Math.min(ROUNDS, 3), Object.entries(forms), ([name, form]) =>
		ask(ASKFORM, form, { idle: 1500, keys: keysFor(name) }),
	);
	table("Form", "Call to first frame (ms)", "Key to frame (ms)", "Engine memory (MB)");
	for (const [index, name] of Object.keys(forms).entries())
		row(name, ...["open", "key", "engineMb"].map((measure) => measured(measure)[index]));
}

async function memory() {
	const samples = await inPi(ROOT, { args: [`/many-forms ${JSON.stringify(usualForm())}`] }, (pi, logged) =>
		pi.until(() => logged("memory").length === 2 && logged("memory"), "200 forms"),
	);
	table("Memory (MB)", "After 20 forms", "After 200");
	row("Engine", ...samples.map(({ engine }) => engine));
	row("Pi's heap, which holds the session", ...samples.map(({ heap }) => heap));
}

async function cli() {
	const home = await createHome({});
	const withoutCode = JSON.stringify(usualForm()).replaceAll("```ts", "```");
	writeFileSync(join(home.path, "plain.json"), withoutCode);
	home.write("code.json", usualForm());
	const programs = {
		"A shell that only prints, for the cost of starting anything here": ["/bin/sh", ["-c", "echo help; read line"]],
		"The usual form, with nothing to highlight": [BINARY, [join(home.path, "plain.json")]],
		"The usual form, with TypeScript": [BINARY, [join(home.path, "code.json")]],
	};
	const measured = await alternately(ROUNDS * 2 + 1, Object.values(programs), ([command, args]) =>
		firstOutput(command, args, "help", home.path),
	);
	table("CLI", "Spawn to first frame (ms)", "Peak resident (MB)");
	for (const [index, name] of Object.keys(programs).entries()) row(name, measured("ms")[index], measured("mb")[index]);
	home.remove();
}

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}; medians of ${ROUNDS} rounds`);
const parts = { againstRpiv, lastTime, growth, hostile, memory, cli, inbox, review, page, commands, jobs, prose };
for (const name of process.argv.length > 3 ? process.argv.slice(3) : Object.keys(parts)) await parts[name](ROUNDS);
