/** Past decisions: the hint of last time, the search, corrections, and a reply to a whole form. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { inbox, sharedBrowser, violations } from "./harness/browser.ts";
import { RICH } from "./harness/forms.ts";
import { call, openForm, say, startPi } from "./harness/pi.ts";

const visit = sharedBrowser();
const ask = (question) => ({ questions: [{ question, options: [{ label: "Redis", recommended: true }, "Postgres"] }] });
const [FIRST, AGAIN] = ["Where should sessions be stored?", "Which backend do you want for sessions?"].map(ask);

test("Pi shows last time's answer, and reopening a sent form corrects it", async (t) => {
	const pi = await openForm(t, RICH, FIRST, "? help", { replies: [call(RICH, AGAIN)] });
	await pi.keys("2", "Enter", "Enter");
	await pi.result();
	await pi.form("last time, ");
	await pi.keys("2", "Enter", "Enter");
	await pi.result(1);
	await pi.prompt("/rich-questions resume");
	await pi.form("A correction");
	await pi.keys("1", "Enter", "Enter");
	await pi.until(() => pi.home.entries().some(({ details }) => details?.corrects), "the correction");
	const { details, content } = pi.home.entries().find(({ details }) => details?.corrects);
	assert.equal(details.answers[0].was, "Postgres");
	assert.match(content, /was "Postgres", and is now "Redis"/);
});

test("a correction from the page reaches a Pi that is idle", async (t) => {
	const pi = await openForm(t, RICH, FIRST, "? help");
	await pi.keys("o");
	await pi.waitFor("http://127.0.0.1");
	const page = await visit(t, pi.screen().match(/http:\S+/)[0]);
	await page.getByRole("radio", { name: "Postgres" }).click();
	await page.getByRole("button", { name: "Submit" }).click();
	await pi.result();
	const { at } = await inbox(t, pi.home.env).serve();
	const later = await visit(t, at(new URL(page.url()).pathname.slice(1)));
	await later.getByRole("button", { name: "Correct these answers" }).click();
	await later.getByText("A correction").waitFor();
	await later.getByRole("radio", { name: "Redis" }).click();
	await later.getByRole("button", { name: "Submit" }).click();
	await pi.until(() => pi.home.entries().some(({ details }) => details?.corrects), "the correction");
});

test("the page finds a past decision, shows it as a hint, and takes a reply to the whole form", async (t) => {
	const { post, run, serve } = inbox(t);
	const [id, { address, at }] = [post(FIRST), await serve()];
	const first = await visit(t, at(id));
	await first.getByRole("radio", { name: "Postgres" }).click();
	await first.getByRole("button", { name: "Submit" }).click();
	await first.getByRole("button", { name: "Correct these answers" }).waitFor();

	const list = await visit(t, address);
	await list.getByRole("searchbox").fill("postgres");
	await list.getByText("→ Postgres").waitFor();
	assert.deepEqual(await violations(list), []);
	await list.getByRole("searchbox").fill("mysql");
	await list.getByText("No past decision").waitFor();

	const next = post(AGAIN);
	const again = await visit(t, at(next));
	await again.getByText(/last time, .*: Postgres/).waitFor();
	await again.getByRole("textbox", { name: "Anything to add" }).fill("as I said");
	await again.getByRole("button", { name: "Send only these words" }).click();
	await again.locator(".outcome").waitFor();
	const { status, additionalText, chatAbout } = JSON.parse(run(["show", next])).result;
	assert.deepEqual([status, additionalText, chatAbout], ["chat", "as I said", undefined]);
});

test("an answer to questions in prose is remembered too", async (t) => {
	const asking = say("Where should sessions be stored?\n\nA) Redis\nB) Postgres");
	const pi = await startPi(t, { replies: [asking, asking] });
	await pi.prompt("go");
	await pi.waitFor("alt+a");
	await pi.keys("AltA");
	await pi.form("Other…");
	await pi.keys("2", "Enter", "Enter");
	await pi.until(() => pi.model.requests.length === 2 && pi.shows("alt+a"), "the second offer");
	await pi.keys("AltA");
	await pi.waitFor(/Postgres.*last time/);
});
