import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { fakeOpener, PNG, sharedBrowser } from "./harness/browser.ts";
import { openForm, startPi } from "./harness/pi.ts";
import { environment, STORE, TOOL, values } from "./mcp/clients.ts";

const visit = sharedBrowser();
const WHY = { id: "why", header: "Why", question: "Why?" };

test("one draft: from Pi to the page and back", async (t) => {
	const opener = fakeOpener(environment(t).HOME);
	const options = { env: { BROWSER: opener.program }, size: [80, 24] };
	const pi = await openForm(t, TOOL, { questions: [STORE, WHY] }, "? help", options);
	await pi.keys("2", "o");
	const page = await visit(t, await opener.address());
	await pi.waitFor(page.url());
	assert.ok(await page.getByRole("radio", { name: "Redis" }).isChecked());
	await page.getByRole("textbox", { name: "Your answer" }).fill("from the page");
	await page
		.locator("#question-1 input[type=file]")
		.setInputFiles({ name: "a.png", mimeType: "image/png", buffer: PNG });
	await pi.keys("Enter");
	await pi.waitFor("▣ a.png");
	await pi.type(", and back");
	await pi.keys("Enter", "Enter");
	const { details, content } = await pi.result();
	assert.deepEqual([values(details.answers[0]), details.answers[1].text], [["Redis"], "from the page, and back"]);
	assert.deepEqual([content[1].type, content[1].mimeType], ["image", "image/png"]);
	await page.getByText("answered somewhere else").waitFor();
});

test("the demo is submitted from the page, with no browser at hand", async (t) => {
	const pi = await startPi(t, { env: { SSH_CONNECTION: "10.0.0.2 5000 10.0.0.9 22" } });
	await pi.prompt("/rich-questions demo");
	await pi.form("? help");
	await pi.keys("o");
	await pi.waitFor(/ssh -L \d+:127.0.0.1:\d+ 10.0.0.9/);
	const page = await visit(t, pi.screen().match(/http:\S+/)[0]);
	await page.getByRole("button", { name: "You decide the rest" }).click();
	await page.getByRole("button", { name: "Submit" }).click();
	await pi.waitFor("That was the demo");
});

test("a word that starts with o is text, and a dropped path is an image", async (t) => {
	const opener = fakeOpener(environment(t).HOME);
	const files = { "my shot.png": PNG, "second.png": PNG, "fake.png": "text" };
	const pi = await openForm(t, TOOL, { questions: [STORE] }, "? help", { env: { BROWSER: opener.program }, files });
	await pi.keys(..."or this ");
	await pi.paste(join(pi.home.path, "fake.png"));
	await pi.waitFor("fake.png was not attached");
	await pi.paste(`${join(pi.home.path, "my\\ shot.png")} file://${join(pi.home.path, "second.png")} `);
	await pi.waitFor("▣ second.png +1");
	await pi.keys("\x1bx");
	await pi.paste(" /no/such.png");
	await pi.keys("Enter");
	await pi.waitFor("▣ my-shot.png");
	await pi.form("Review your");
	await pi.keys("Enter");
	const { details, content } = await pi.result();
	assert.deepEqual(
		[details.answers[0].text, content.length, opener.opened()],
		[`or this ${join(pi.home.path, "fake.png")} /no/such.png`, 2, false],
	);
});
