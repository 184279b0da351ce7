import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { DROP_TABLE, EVERY_TOOL, labels, RICH, TEXT_QUESTION } from "./harness/forms.ts";
import { order, WITH_NEIGHBOUR } from "./harness/neighbour.ts";
import { CURRENT_PI, call, fixture, OLDEST_PI, openForm, say, sleep, startPi } from "./harness/pi.ts";

const PLAN = fixture("plan.json");

for (const [version, program] of [
	["1.10", CURRENT_PI],
	["0.85", OLDEST_PI],
]) {
	describe(`Pi ${version}`, () => {
		const host = { pi: program };

		test("a model asks, the user answers, and the model gets the answers", async (t) => {
			const pi = await openForm(t, RICH, PLAN, "Where should jobs be stored?", host);
			assert.deepEqual(
				pi.home.offeredTools().filter((name) => /ask|choices|picker/.test(name)),
				[RICH],
			);
			await pi.keys(
				"Down",
				"n",
				"behind a flag",
				"Enter",
				"Enter",
				"1",
				"3",
				"Enter",
				"Sunday",
				"ShiftEnter",
				"02:00",
				"Enter",
			);
			await pi.keys("Thanks", "Enter");
			const { details, text } = await pi.result();
			assert.deepEqual(details.answers[0].selected, [{ value: "redis", label: "Redis", note: "behind a flag" }]);
			assert.deepEqual(labels(details.answers[1]), ["Mail", "検索インデックス 🔎"]);
			assert.deepEqual(
				[details.status, details.answers[2].text, details.additionalText],
				["submitted", "Sunday\n02:00", "Thanks"],
			);
			await pi.waitFor("DONE");
			assert.equal(pi.model.requests[1].messages.at(-1).content, text);
			assert.ok(pi.shows("✓ Store: Redis") && !pi.shows('"questions"'));
			await pi.keys("CtrlO");
			await pi.waitFor("left out: Postgres");
		});

		test("every tool repairs a malformed call, and refuses an unreadable one briefly", async (t) => {
			const broken = { questions: `[{"question": "${"x".repeat(5000)}` };
			const replies = EVERY_TOOL.flatMap(([tool, args]) => [
				call(tool, broken),
				call(tool, { input: JSON.stringify(args) }),
			]);
			const pi = await startPi(t, { ...host, replies });
			await pi.prompt(EVERY_TOOL.map(([tool]) => tool).join(" "));
			for (const [index, [tool, , keys]] of EVERY_TOOL.entries()) {
				const refused = await pi.result(2 * index);
				assert.ok(refused.isError && refused.text.length < 200 && refused.text.includes("questions: "), refused.text);
				await pi.form("? help");
				await pi.keys(...keys);
				const answered = await pi.result(2 * index + 1);
				assert.ok(!answered.isError && answered.text.includes("Yes"), `${tool}: ${answered.text}`);
			}
		});

		test("cancelling ends the turn, and the form can be resumed after a kill", async (t) => {
			let pi = await openForm(t, RICH, PLAN, "Where should", host);
			await pi.keys("Enter", "Space", "Escape");
			const { details, text } = await pi.result();
			assert.ok(details.cancelled && !text.includes("Postgres"));
			await pi.waitFor("Cancelled");
			await sleep(300);
			assert.equal(pi.model.requests.length, 1);
			pi = await pi.restart();
			await pi.waitFor("Cancelled · /rich-questions resume");
			await pi.prompt("/rich-questions resume");
			await pi.form("[x] Mail");
			await pi.keys("Enter", "Enter", "Enter");
			await pi.waitFor("DONE");
			assert.match(JSON.stringify(pi.model.requests[1].messages.at(-1)), /Postgres.*Mail/);
		});

		test("/rich-questions makes a form of prose", async (t) => {
			const replies = [say("Shall I drop it?"), say(JSON.stringify(DROP_TABLE))];
			const pi = await startPi(t, { ...host, replies, settings: { extraction: { model: "session" } } });
			await pi.prompt("go");
			await pi.waitFor("Shall I drop it?");
			await pi.prompt("/rich-questions");
			await pi.form("Drop the table?");
			await pi.keys("Down", "Enter", "Enter");
			await pi.waitFor("✓ Drop: No");
		});

		test("a draft in Pi's editor is intact afterwards, with its paste", async (t) => {
			const asked = Promise.withResolvers();
			const pi = await startPi(t, { ...host, replies: [{ ...call(RICH, DROP_TABLE), after: asked.promise }] });
			const pasted = Array.from({ length: 30 }, (_, n) => `pasted ${n}`).join("\n");
			await pi.prompt("go");
			await pi.paste(pasted);
			asked.resolve();
			await pi.form("? help");
			await pi.keys("Enter", "Enter");
			await pi.waitFor("DONE");
			await pi.keys("Enter");
			await pi.until(() => JSON.stringify(pi.model.requests[2] ?? "").includes(JSON.stringify(pasted)), "the draft");
		});
	});
}

for (const tuiMode of ["fullscreen", "regular"]) {
	test(`${tuiMode}: the question, the cursor, the editor and the hints survive every size`, async (t) => {
		const pi = await openForm(t, RICH, PLAN, "Where should", { piSettings: { tuiMode }, size: [80, 24] });
		assert.ok(["Postgres", "Redis", "Other…", "Chat about this"].every((row) => pi.shows(row)));
		await pi.keys("Down", "n", "কর্মক্ষেত্র ಕನ್ನಡ typed");
		for (const size of [
			[30, 9],
			[250, 70],
			[40, 12],
			[100, 15],
			[80, 24],
		]) {
			await pi.resize(...size);
			await pi.until(
				() => ["Where should", "❯ ( ) Redis", "typed", "esc "].every((part) => pi.shows(part)),
				`the form at ${size}`,
			);
		}
	});
}

test("the demo needs no model and sends nothing", async (t) => {
	const pi = await startPi(t, { args: ["/rich-questions demo"] });
	await pi.form("askform demo");
	await pi.keys("Down", "Enter");
	await pi.waitFor("How much may Redis lose");
	await pi.keys("Tab", "/", "bil", "Enter", "Space", "Enter", "J", "Enter", "D", "Enter");
	await pi.waitFor("Nothing was sent");
	assert.ok(pi.shows('Answer: "Billing"'));
	assert.deepEqual(pi.model.requests, []);
});

test("waiting rings the bell once, reports blocked, and repaints nothing", async (t) => {
	const pi = await openForm(t, RICH, DROP_TABLE, "? help", { env: { PI_PROGRAM_STATUS: "1" } });
	const withoutSequences = pi.output
		.split("\x1b]")
		.map((part, n) => (n ? part.replace(/^.*?(\p{Cc})/su, "") : part))
		.join("");
	assert.equal(withoutSequences.split("\x07").length, 2);
	assert.match(pi.output, /7501;[^\p{Cc}]*blocked/u);
	const written = pi.output.length;
	await sleep(1200);
	assert.equal(pi.output.length, written);
});

test("code is highlighted, and the form follows a theme change", async (t) => {
	const pi = await openForm(t, RICH, PLAN, "Where should", { ...WITH_NEIGHBOUR, piSettings: { theme: "dark" } });
	await pi.keys("Down");
	await pi.waitFor("await redis");
	const colors = () =>
		["❯", "await", '"jobs"'].map((text) => {
			const [x, y] = pi.find(text);
			return pi.emulator.buffer.active.getLine(y).getCell(x).getFgColor();
		});
	const dark = colors();
	assert.notEqual(dark[1], dark[2]);
	await order(pi, "theme", "light");
	await pi.until(() => colors().every((color, index) => color !== dark[index]), "the light colours");
});

test("Pi's editor brings @file completion, the external editor and the user's bindings", async (t) => {
	const files = {
		"notes-file.md": "",
		"editor.sh": '#!/bin/sh\nprintf " and more\\n" >> "$1"\n',
		".pi/agent/keybindings.json": { "tui.select.down": "ctrl+n" },
	};
	const pi = await openForm(t, RICH, { questions: [...DROP_TABLE.questions, ...TEXT_QUESTION.questions] }, "? help", {
		files,
		env: { EDITOR: "./editor.sh" },
	});
	chmodSync(join(pi.home.path, "editor.sh"), 0o755);
	await pi.keys("\x0e", "Enter", "/tmp ", "@", "notes-f");
	// The list for a bare `@` has the file too, further down.
	await pi.waitFor("→ notes-file.md");
	await pi.keys("Tab", "Backspace");
	// The list is open again, and must not take the form's own keys.
	await pi.waitFor(/@notes-file.md\s+→ notes-file.md/);
	await pi.keys("CtrlG");
	await pi.waitFor("and more");
	await pi.keys("\\", "Enter", "end", "Enter", "Enter");
	const { answers } = (await pi.result()).details;
	assert.deepEqual([labels(answers[0]), answers[1].text], [["No"], "/tmp @notes-file.md and more\nend"]);
});

test("the mouse marks, switches and scrolls, and the refocusing click does nothing", async (t) => {
	const pi = await openForm(t, RICH, PLAN, "Where should");
	await pi.keys("\x1b[O", "\x1b[I");
	await pi.click(pi.find("Redis"));
	await sleep(400);
	assert.ok(!pi.shows("(•)"));
	await pi.click(pi.find("Redis"));
	await pi.waitFor("(•) Redis");
	await pi.wheelDown(pi.find("await redis"));
	await pi.waitForGone('"step", "0"');
	await pi.click(pi.find("Workers"));
	await pi.waitFor("Which workers");
});

test("the page keys scroll the transcript while the form has nothing to page", async (t) => {
	const story = Array.from({ length: 100 }, (_, n) => `- line ${n}`).join("\n");
	const pi = await startPi(t, { replies: [{ ...call(RICH, DROP_TABLE), text: story }] });
	await pi.prompt("go");
	await pi.form("? help");
	await pi.keys("AltO");
	await pi.waitForGone("? help");
	await pi.keys("AltO", "PageUp");
	await pi.waitForGone("line 99");
	assert.ok(pi.shows("? help"));
});

test("an untouched form times out, keeps its draft, and says that nobody answered", async (t) => {
	const pi = await openForm(t, RICH, DROP_TABLE, "closes in", {
		settings: { timeoutSeconds: 2 },
		replies: [call(RICH, DROP_TABLE)],
	});
	const { details, text } = await pi.result();
	assert.ok(details.status === "timed_out" && text.includes("nobody answered"));
	assert.ok(pi.home.drafts().some((record) => record.status === "timed_out"));
	await pi.waitFor("closes in 0:02");
	await pi.keys("Down");
	await sleep(2500);
	assert.ok(pi.shows("? help") && !pi.shows("closes in"));
});
