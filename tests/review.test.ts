/** Reviews in the real Pi, and on the page. */

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inbox, PNG, sharedBrowser, violations } from "./harness/browser.ts";
import { call, say, startPi } from "./harness/pi.ts";
import { until } from "./harness/terminal.ts";

const visit = sharedBrowser();
const COMMIT = "git init -q . && git add a.go && git -c user.name=A -c user.email=a@example.org commit -qm first";
const diff = (limit) => `diff --git a/a.go b/a.go
--- a/a.go
+++ b/a.go
@@ -1,4 +1,4 @@
 func drain() {
-\tretry(job, 3)
+\tretry(job, ${limit})
 \tdone()
 }
diff --git a/b.go b/b.go
--- a/b.go
+++ b/b.go
@@ -7 +7 @@
-old()
+fresh()
`;

async function open(t, document, { home = inbox(t), at, options } = {}) {
	const id = home.post({ questions: [{ question: "Right?", document, options: ["Approve", "Revise"] }] });
	at ??= (await home.serve()).at;
	const page = await visit(t, at(id), options);
	async function revise() {
		await page.getByRole("radio", { name: "Revise" }).check();
		await page.getByRole("button", { name: "Submit" }).click();
		assert.deepEqual(page.errors, []);
		return (await home.result(id)).answers[0];
	}
	return { home, at, page, revise, line: (n) => page.locator(`[data-line="${n - 1}"] .number`) };
}

const places = ({ comments }) =>
	comments.map(({ path, side, line, endLine, text }) => [path, side, line, endLine, text]);

test("Pi: a review of uncommitted changes starts a turn", async (t) => {
	const pi = await startPi(t);
	await pi.prompt("/rich-questions review");
	await pi.waitFor("not in a git repository");
	execSync(`echo one >a.go && ${COMMIT} && echo two >>a.go && echo '*' >.git/info/exclude`, { cwd: pi.home.path });
	await pi.prompt("/rich-questions review");
	await pi.form("+two");
	await pi.keys("G", "n", "why two?", "Enter", "Enter");
	await pi.waitFor("a.go:2");
	await pi.keys("2", "Enter");
	await pi.waitFor("Submit");
	await pi.keys("Enter");
	await pi.until(() => pi.model.requests.length > 0, "a turn");
	assert.match(JSON.stringify(pi.model.requests[0]), /a\.go\\" line 2.*why two\?/);
});

test("Pi: the last reply is reviewed, and the tool's second plan is round 2", async (t) => {
	const plan = (last) => `Move the jobs to Redis, one worker at a time.\nKeep the old table.\n${last}`;
	const ask = (last) =>
		call("ask_rich_questions", { questions: [{ question: "Go?", document: plan(last), options: ["Yes", "No"] }] });
	const pi = await startPi(t, {
		replies: [ask("Retry for ever."), ask("Retry twice."), say("All moved.")],
		args: ["go"],
	});
	await pi.form("Retry for ever.");
	await pi.keys("G", "n", "cap this", "Enter", "Enter", "2", "Enter");
	await pi.waitFor("Submit");
	await pi.keys("Enter");
	await pi.form("round 1 · changed: cap this");
	await pi.keys("Enter", "1", "Enter");
	await pi.waitFor("Submit");
	await pi.keys("Enter");
	assert.equal((await pi.result(1)).details.answers[0].round, 2);
	await pi.waitFor("All moved.");
	await pi.prompt("/rich-questions review last");
	await pi.form(/1 +All moved\./);
});

test("page: a click, a shift-click and a drag comment on the lines that were marked", async (t) => {
	const { page, line, revise } = await open(t, diff("limit"));
	assert.match(await page.locator(".line.added").first().innerText(), /\tretry| {4}retry/);
	assert.deepEqual(await page.locator(".line.added mark, .line.added .changed").first().allInnerTexts(), ["limit"]);
	await line(5).click();
	await line(8).click({ modifiers: ["Shift"] });
	await page.keyboard.type("shifted");
	await page.keyboard.press("Control+Enter");
	await line(6).click();
	await page.keyboard.type("removed");
	await line(9).dragTo(line(15));
	await page.keyboard.type("one file");
	await page.getByRole("button", { name: "Comment on b.go" }).click();
	await page.keyboard.type("whole");
	await page.getByRole("list", { name: "Comments" }).getByText("a.go:1-3").waitFor();
	assert.deepEqual(await violations(page), []);
	await page.getByRole("button", { name: "Side by side" }).click();
	assert.match(await page.locator(".sides").nth(1).innerText(), /3\)[\s\S]*limit\)/);
	assert.deepEqual(await violations(page), []);
	assert.deepEqual(places(await revise()), [
		["a.go", "new", 1, 3, "shifted"],
		["a.go", "old", 2, 2, "removed"],
		["a.go", "new", 4, 4, "one file"],
		["b.go", undefined, undefined, undefined, "whole"],
	]);
});

test("page: round 2 folds what is as before, and sends an earlier comment only when told to", async (t) => {
	const first = await open(t, diff("limit"));
	for (const n of [7, 8]) {
		await first.line(n).click();
		await first.page.keyboard.type(`on ${n}`);
	}
	await first.revise();
	const { page, revise } = await open(t, diff("LIMIT"), { ...first, options: { colorScheme: "dark" } });
	assert.deepEqual(await page.locator(".earlier p").allInnerTexts(), [
		"✎ round 1 · changed: on 7",
		"✎ round 1 · unchanged: on 8",
	]);
	assert.equal(await page.getByText("fresh()").count(), 0);
	assert.equal(await page.getByRole("radio", { checked: true }).count(), 0);
	assert.deepEqual(await violations(page), []);
	await page.getByRole("button", { name: "Send again" }).last().click();
	assert.deepEqual(places(await revise()), [["a.go", "new", 3, 3, "on 8"]]);
});

test("page: a plan has its table, image, diagram and outline, and the search stays in view", async (t) => {
	const home = inbox(t);
	writeFileSync(join(home.env.HOME, "shot.png"), PNG);
	const parts = Array.from({ length: 40 }, (_, n) => `## Part ${n}\n\nText.\n`).join("\n");
	const plan = `| Step | Owner |\n| --- | --- |\n| Move | Ops |\n\nUse Vec<String> here.\n\n![The shot](shot.png)\n
\`\`\`mermaid\nmindmap\n  root\n    left\n\`\`\`\n\n${parts}`;
	const { page } = await open(t, plan, { home });
	assert.deepEqual(await page.locator(".cell").allInnerTexts(), ["Step", "Owner", "Move", "Ops"]);
	await page.getByText("Use Vec<String> here.").waitFor();
	await until(() => page.getByAltText("The shot").evaluate((image) => image.naturalWidth === 1), "the image");
	await until(() => page.locator("img.drawn").evaluate((image) => image.naturalWidth > 20), "the diagram");
	const top = async (locator) => (await locator.boundingBox())?.y;
	await page.locator(".outline summary").click();
	await page.getByRole("button", { name: "Part 20" }).click();
	await until(async () => (await top(page.locator(".line").getByText("Part 20"))) < 300, "the heading near the top");
	await page.getByRole("searchbox").fill("part 30");
	await until(async () => (await top(page.locator(".line").getByText("Part 30"))) < 300, "the match near the top");
	assert.ok((await top(page.getByRole("searchbox"))) >= 0);
	assert.deepEqual(await violations(page), []);
});

test("page: round 2 opens on its first change, however far down", async (t) => {
	const files = (last) =>
		Array.from(
			{ length: 90 },
			(_, n) => `--- a/f${n}\n+++ b/f${n}\n@@ -1 +1 @@\n-was ${n}\n+${n % 40 === 39 ? last + n : "two"}\n`,
		).join("");
	const first = await open(t, files("two"));
	await first.revise();
	const { page } = await open(t, files("three"), first);
	const isNearTop = async (text) => Math.abs((await page.getByText(text).boundingBox())?.y - 150) < 150;
	await until(() => isNearTop("three39"), "the first change");
	await page.getByRole("button", { name: "Next change" }).click();
	await until(() => isNearTop("three79"), "the second");
});

test("page: words that are typed at a selection, or on a number, become a comment there", async (t) => {
	const { page, revise } = await open(t, diff("limit"));
	await page.getByText("done()").dblclick({ position: { x: 45, y: 8 } });
	await page.keyboard.type("selected words");
	await page.getByRole("button", { name: "a.go:1", exact: true }).focus();
	await page.keyboard.press("ArrowDown");
	await page.keyboard.type("on a number");
	assert.deepEqual(
		places(await revise())
			.map((place) => place.at(-1))
			.sort(),
		["on a number", "selected words"],
	);
});
