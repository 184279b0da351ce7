/** One form in several tabs, over a network that loses and holds things. */

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inbox, sharedBrowser, violations } from "./harness/browser.ts";
import { until } from "./harness/terminal.ts";
import { answerByScript, BINARY, STORE, values } from "./mcp/clients.ts";

const visit = sharedBrowser();
const FORM = { questions: [STORE, { id: "why", header: "Why", question: "Why?" }] };

async function open(t) {
	const home = inbox(t);
	const id = home.post(FORM);
	const { at } = await home.serve();
	async function tab() {
		const page = await visit(t, at(id));
		const why = page.getByRole("textbox", { name: "Your answer" });
		const [pick, press] = [
			(name) => page.getByRole("radio", { name }).check(),
			(name) => page.getByRole("button", { name, exact: true }).click(),
		];
		const holds = (text) =>
			page.waitForFunction((text) => document.querySelector("#question-1 textarea").value === text, text);
		async function goOffline() {
			await page.route("**/exchange", (route) => route.abort());
			await page.getByText("askform has stopped").waitFor();
		}
		async function hold() {
			const { promise, resolve } = Promise.withResolvers();
			let isHeld = false;
			await page.route("**/exchange", (route) => {
				isHeld = true;
				return promise.then(() => route.continue());
			});
			await until(() => isHeld, "a poll");
			return resolve;
		}
		const saved = () => page.getByText("Saved", { exact: true }).waitFor();
		return { page, why, pick, press, holds, saved, goOffline, hold, goOnline: () => page.unroute("**/exchange") };
	}
	return { home, id, tab };
}

test("what another tab changed unseen is not submitted, and the earlier text can be put back", async (t) => {
	const { home, id, tab } = await open(t);
	const [one, other] = [await tab(), await tab()];
	const release = await one.hold();
	await one.pick("Redis");
	await one.why.fill("mine");
	await other.page.waitForResponse("**/exchange");
	await other.why.fill("theirs");
	await other.saved();
	await one.press("Submit");
	release();
	await one.page.getByText("just changed somewhere else").waitFor();
	await one.holds("theirs");
	assert.match(await one.page.locator(".aside").innerText(), /mine/);
	assert.deepEqual(await violations(one.page), []);
	await one.press("Put back");
	await other.holds("mine");
	await one.press("Submit");
	assert.equal((await home.result(id)).answers[1].text, "mine");
	await other.press("See how it ended");
	await other.page.locator(".recap").getByText("theirs").waitFor();
});

test("two tabs that type in one field never double its text", async (t) => {
	const { tab } = await open(t);
	const tabs = [await tab(), await tab()];
	await Promise.all(tabs.map(({ why }, n) => why.pressSequentially("ab"[n].repeat(30), { delay: 40 })));
	const texts = () => Promise.all(tabs.map(({ why }) => why.inputValue()));
	while (new Set(await texts()).size > 1) await tabs[0].page.waitForResponse("**/exchange");
	assert.match((await texts())[0], /^[ab]{1,60}$/);
});

test("an edit or a Submit whose reply is lost counts once", async (t) => {
	const { home, id, tab } = await open(t);
	const { page, why, pick, press } = await tab();
	const lost = new Set();
	await page.route("**/exchange", async (route) => {
		const response = await route.fetch();
		const [last] = Object.keys(route.request().postDataJSON().actions.at(-1)?.action ?? {});
		if (!last || lost.has(last)) return route.fulfill({ response });
		lost.add(last);
		return route.abort();
	});
	await pick("Redis");
	await why.fill("once");
	await page.getByText("2 of 2 answered").waitFor();
	await press("Submit");
	await page.getByText("Your answers were sent").waitFor();
	assert.ok(lost.has("type") && lost.has("submit"));
	assert.equal((await home.result(id)).answers[1].text, "once");
	await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("edits that waited offline overrule nothing newer, and a remark stays a remark", async (t) => {
	const { home, id, tab } = await open(t);
	const [away, other] = [await tab(), await tab()];
	await away.goOffline();
	await away.pick("Redis");
	await away.page.keyboard.type("with care");
	await away.why.fill("older");
	await other.page.waitForResponse("**/exchange");
	await other.pick("Postgres");
	await other.why.fill("newer");
	await other.saved();
	await away.goOnline();
	await away.holds("newer");
	await away.page.locator(".aside").getByText("older").waitFor();
	await away.press("Submit");
	const [store, why] = (await home.result(id)).answers;
	assert.deepEqual([values(store), store.text, store.note, why.text], [["Postgres"], undefined, "with care", "newer"]);
});

test("a Submit that hangs says so, and sends what was on the screen then", async (t) => {
	const { home, id, tab } = await open(t);
	const { page, why, pick, press, hold } = await tab();
	await pick("Redis");
	await why.fill("at Submit");
	await page.getByText("2 of 2 answered").waitFor();
	const release = await hold();
	await press("Submit");
	await page.getByText("Sending…").waitFor();
	await why.fill("afterwards");
	await pick("Postgres");
	release();
	await page.getByText("Your answers were sent").waitFor();
	await page.getByText("not collected yet").waitFor();
	const { answers } = await home.result(id);
	assert.deepEqual([values(answers[0]), answers[1].text], [["Redis"], "at Submit"]);
	assert.match(await page.locator(".outcome").innerText(), /Not sent\s+afterwards/);
});

test("text that is only a part of what was sent elsewhere is listed as not sent, and the next form is a link away", async (t) => {
	const { home, id, tab } = await open(t);
	home.post({ title: "Another", ...FORM });
	const { page, why, press, saved } = await tab();
	await why.fill("no");
	await saved();
	answerByScript(home.env, id, { store: "Redis", why: "not now" });
	await press("See how it ended");
	assert.match(await page.locator(".recap").innerText(), /not now\s+Not sent\s+no$/);
	await page.getByRole("link", { name: "Next: Another" }).click();
	await page.getByRole("heading", { name: "Another" }).waitFor();
});

test("an outbox of version 1 is still sent", async (t) => {
	const { home, id, tab } = await open(t);
	const { page, press } = await tab();
	const actions = [
		{ action: "edit", edit: { edit: "choose", question: 0, choices: [1] } },
		{ action: "edit", edit: { edit: "acceptRest" } },
		{ action: "undo" },
		{ action: "startRun" },
		{ action: "edit", edit: { edit: "choose", question: 0, choices: [0] } },
		{ action: "takeBackRun" },
		{ action: "type", slot: { answer: 1 }, base: "", text: "kept" },
	];
	await page.evaluate(
		([key, value]) => localStorage.setItem(key, value),
		[`${id} ${Date.now() - 60_000}`, JSON.stringify({ version: 1, actions })],
	);
	await page.reload();
	await page.getByText("2 of 2 answered").waitFor();
	await press("Submit");
	const { answers } = await home.result(id);
	assert.deepEqual([values(answers[0]), answers[1].text], [["Redis"], "kept"]);
});

test("what was typed outlives a state folder that is deleted while its asker waits", async (t) => {
	const home = inbox(t);
	const asker = execFile(BINARY, ["ask"], { env: home.env });
	t.after(() => asker.kill("SIGKILL"));
	asker.stdin.end(JSON.stringify(FORM));
	const { id } = await until(() => JSON.parse(home.run(["inbox", "--json"]))[0], "the form");
	const page = await visit(t, (await home.serve()).at(id));
	await page.getByRole("textbox", { name: "Your answer" }).fill("only here");
	await page.getByText("Saved", { exact: true }).waitFor();
	asker.kill("SIGSTOP");
	rmSync(join(home.env.HOME, ".local/state/askform"), { recursive: true });
	await page.getByText("no longer waiting").waitFor();
	assert.equal(await page.getByRole("textbox", { name: "Your answer" }).inputValue(), "only here");
	asker.kill("SIGCONT");
	await page.getByText("Saved", { exact: true }).waitFor();
	await page.reload();
	assert.equal(await page.getByRole("textbox", { name: "Your answer" }).inputValue(), "only here");
});

test("a reloaded tab shows what another has made of the text that it had kept", async (t) => {
	const { tab } = await open(t);
	const [one, other] = [await tab(), await tab()];
	await one.page.route("**/exchange", (route) =>
		route.request().postData().includes("mine") ? route.fetch().then(() => route.abort()) : route.abort(),
	);
	await one.why.fill("mine");
	await one.page.reload();
	await other.holds("mine");
	await other.why.fill("theirs");
	await other.saved();
	await one.page.reload();
	assert.equal(await one.why.inputValue(), "theirs");
	await one.page.unrouteAll({ behavior: "ignoreErrors" });
});
