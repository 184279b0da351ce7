/** A secret reaches its asker and nothing else: on the page, in Pi, and through an RPC client. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fakeOpener, inbox, sharedBrowser } from "./harness/browser.ts";
import { RICH } from "./harness/forms.ts";
import { call, openForm } from "./harness/pi.ts";
import { startRpc } from "./harness/rpc.ts";
import { environment } from "./mcp/clients.ts";

const visit = sharedBrowser();
const CANARY = "canary@7f3a";
const TOKEN = { id: "token", question: "Token?", format: "secret" };
const KEYS = { ...TOKEN, options: [{ label: "From the vault" }, { label: "None" }] };
const holding = (folder) => execFileSync("grep", ["-rlF", "7f3a", folder], { encoding: "utf8" }).trim().split("\n");

const field = (page) => page.locator("input[type=password]");
const submit = (page) => page.getByRole("button", { name: "Submit" }).click();

async function paste(page, text) {
	await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
	await page.keyboard.press("ControlOrMeta+V");
}

async function open(t, question) {
	const home = inbox(t);
	const id = home.post({ questions: [question] });
	const address = (await home.serve()).at(id);
	const page = await visit(t, address, { permissions: ["clipboard-read", "clipboard-write"] });
	return { page, address, answer: async () => (await home.result(id)).answers[0] };
}

test("a key of several lines is pasted byte for byte, also on a chosen option", async (t) => {
	const key = "-----BEGIN KEY-----\n  abc\ndef\n-----END KEY-----";
	const { page, answer } = await open(t, KEYS);
	await page.getByRole("radio", { name: "From the vault" }).check();
	await paste(page, key);
	assert.ok(!(await page.locator("body").innerText()).includes("BEGIN"));
	await submit(page);
	await page.getByText("Your answers were sent").waitFor();
	const { text, note } = await answer();
	assert.deepEqual([text, note], [key, undefined]);
});

test("a window sends only the secret that its own field shows, and asks for one that it lacks", async (t) => {
	const { page, address, answer } = await open(t, { ...TOKEN, required: false });
	const other = await visit(t, address);
	await field(page).fill("first");
	await other.getByRole("button", { name: "Clear" }).waitFor();
	await page.reload();
	for (const window of [other, page]) {
		assert.equal(await field(window).inputValue(), "");
		await submit(window);
		await window.locator("footer").getByText("Type it again").waitFor();
	}
	await field(page).fill("second");
	await submit(page);
	await page.getByText("Your answers were sent").waitFor();
	assert.equal((await answer()).text, "second");
});

for (const [accessible, before] of [
	[false, ["1"]],
	[true, []],
]) {
	test(`in Pi, a paste among a secret's options is the secret${accessible ? ", in accessible mode" : ""}`, async (t) => {
		const pi = await openForm(t, RICH, { questions: [KEYS] }, "From the vault", { settings: { accessible } });
		await pi.keys(...before);
		await pi.paste(CANARY);
		await pi.keys("Enter");
		await pi.form("Review your answers");
		await pi.keys("Enter");
		const [{ secretFile }] = (await pi.result()).details.answers;
		await pi.waitFor("DONE");
		assert.deepEqual([holding(pi.home.path), readFileSync(secretFile, "utf8")], [[secretFile], CANARY]);
		assert.ok(!`${JSON.stringify(pi.model.requests)}${pi.output}`.includes("7f3a"));
	});
}

test("an RPC client, which cannot mask, leaves a secret to a browser, whose address works once", async (t) => {
	const opener = fakeOpener(environment(t).HOME);
	const rpc = await startRpc(t, { replies: [call(RICH, { questions: [TOKEN] })], env: { BROWSER: opener.program } });
	rpc.send({ type: "prompt", message: "go" });
	assert.match((await rpc.next()).title, /Answer it in the browser/);
	const page = await visit(t, await opener.address());
	assert.equal((await fetch(await opener.address())).status, 403);
	assert.ok(!(await opener.address()).includes(await page.evaluate(() => localStorage.getItem("askform secret"))));
	await field(page).fill(CANARY);
	await submit(page);
	assert.equal(readFileSync((await rpc.home.result()).details.answers[0].secretFile, "utf8"), CANARY);
});

test("with nowhere else to ask, an RPC client's title says that it shows the secret", async (t) => {
	const rpc = await startRpc(t, { replies: [call(RICH, { questions: [TOKEN] })] });
	rpc.send({ type: "prompt", message: "go" });
	assert.match((await rpc.next()).title, /This client shows what you type/);
});
