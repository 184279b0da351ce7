/** The page in Chromium, and what the binary does with no form to show. */
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { inbox, launch } from "../tests/harness/browser.ts";
import { fixture, ROOT } from "../tests/harness/home.ts";
import { manyRows } from "./forms.ts";
import { BINARY, median, row, table } from "./measure.ts";

const SLOW_LINK = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 94_000 };

/** These run in the page. */
function noteFirstControl() {
	new MutationObserver((_, observer) => {
		if (!document.querySelector(".page:not([inert]) input[type=radio]")) return;
		observer.disconnect();
		requestAnimationFrame(() => setTimeout(() => Object.assign(globalThis, { usableAt: performance.now() })));
	}).observe(document, { childList: true, subtree: true, attributeFilter: ["inert"] });
}

async function timeEdits() {
	const times = [];
	for (const input of [...document.querySelectorAll("input[type=radio]")].slice(0, 15)) {
		const start = performance.now();
		input.click();
		await Promise.resolve();
		document.body.getBoundingClientRect();
		times.push(performance.now() - start);
		await new Promise((resolve) => setTimeout(resolve, 100));
	}
	return times;
}

async function timeScrolling() {
	const times = [await new Promise(requestAnimationFrame)];
	while (times.length < 180) {
		scrollBy(0, 60);
		times.push(await new Promise(requestAnimationFrame));
	}
	return times.slice(1).map((time, index) => time - times[index]);
}

export async function page(rounds) {
	const [endings, browser] = [[], await launch()];
	const home = inbox({ after: (ending) => endings.push(ending) }, {}, BINARY);
	table("Page", "Request to usable (ms)", "Edit to layout (ms)", "Frame while scrolling, 95th percentile (ms)");
	for (const [name, form, link] of [
		["The interview", fixture("interview.json")],
		["The interview, at 1.6 Mbit/s and 150 ms", fixture("interview.json"), SLOW_LINK],
		["10,000 rows", manyRows(10_000)],
	]) {
		const samples = [];
		for (let round = 0; round < rounds; round++) {
			const { address } = await home.serve(home.post({ ...form, title: `${name} ${round}` }));
			const tab = await browser.newPage();
			if (link) {
				const session = await tab.context().newCDPSession(tab);
				await session.send("Network.enable");
				await session.send("Network.emulateNetworkConditions", link);
			}
			await tab.addInitScript(noteFirstControl);
			// The browser is running already, as a user's is.
			await tab.waitForTimeout(500);
			await tab.goto(address);
			const usable = await (await tab.waitForFunction(() => globalThis.usableAt)).jsonValue();
			const [edits, frames] = [await tab.evaluate(timeEdits), await tab.evaluate(timeScrolling)];
			samples.push([usable, median(edits), frames.toSorted((a, b) => a - b)[Math.floor(frames.length * 0.95)]]);
			await tab.close();
		}
		row(name, ...[0, 1, 2].map((measure) => median(samples.map((sample) => sample[measure]))));
	}
	const sizeOf = (name) => `${name} ${statSync(join(ROOT, `crates/web/assets/${name}.br`)).size}`;
	console.log(`\nCompressed bytes: ${["app.js", "app.css", "tab.wasm"].map(sizeOf).join(", ")}`);
	await browser.close();
	for (const ending of endings.reverse()) ending();
}

export function commands(rounds) {
	const prose = fixture("prose.json")
		.map(({ text }) => `${text}\n\n`)
		.join("");
	const sized = (bytes) =>
		Buffer.from(prose.repeat(1 + bytes / prose.length))
			.subarray(0, bytes)
			.toString();
	const asked = {
		hook_event_name: "PreToolUse",
		tool_name: "AskUserQuestion",
		tool_input: { questions: [{ question: "Which?" }] },
	};
	const runs = {
		"`extract`, on nothing": [["extract"], ""],
		"`extract`, on 10 KB": [["extract"], sized(10_000)],
		"`extract`, on 100 KB": [["extract"], sized(100_000)],
		"`extract`, on 1 MB": [["extract"], sized(1_000_000)],
		"`extract`, on 100 KB of questions after one long list": [
			["extract"],
			"1. a\n".padEnd(130, "2. a\n") + "\na?\n".repeat(25_000),
		],
		"`hook codex`, after a reply of 2 KB that asks nothing": [
			["hook", "codex"],
			JSON.stringify({
				hook_event_name: "Stop",
				session_id: "s",
				last_assistant_message: "All tests pass. ".repeat(128),
			}),
		],
		"`hook codex`, at a prompt": [
			["hook", "codex"],
			JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "s", prompt: "go" }),
		],
		"`hook claude`, stepping aside": [["hook", "claude"], JSON.stringify(asked)],
	};
	table("Command", "Spawn to exit (ms)");
	for (const [name, [args, input]] of Object.entries(runs)) {
		const times = Array.from({ length: rounds * 4 + 1 }, () => {
			const start = performance.now();
			if (spawnSync(BINARY, args, { input, env: { HOME: "/nonexistent" } }).status !== 0) throw new Error(name);
			return performance.now() - start;
		});
		row(name, median(times));
	}
}
