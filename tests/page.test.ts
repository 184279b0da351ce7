import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import { test } from "node:test";
import { call, fakeOpener, freePort, inbox, PNG, sharedBrowser, violations } from "./harness/browser.ts";
import { fixture, ROOT } from "./harness/home.ts";
import { Terminal, until } from "./harness/terminal.ts";
import { answerByScript, BINARY, environment, STORE, sdkClient, values, waitingIn } from "./mcp/clients.ts";

const visit = sharedBrowser();
const WHY = { id: "why", header: "Why", question: "Why?" };

async function open(t, form, options) {
	const home = inbox(t);
	writeFileSync(join(home.env.HOME, "shot.png"), PNG);
	const id = home.post(form);
	const { address, at, server } = await home.serve("--port", await freePort());
	const page = await visit(t, at(id), options);
	const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
	async function submit() {
		await press("Submit");
		await page.getByText("Your answers were sent").waitFor();
		assert.deepEqual(page.errors, []);
		return home.result(id);
	}
	return { home, id, address, server, page, press, submit, question: (n) => page.locator(`#question-${n}`) };
}

test("pictures, a document, a ranking and formats", async (t) => {
	const { page, press, submit, question } = await open(t, fixture("pictures.json"));
	await page.frameLocator(".mock-up iframe").getByText("Sign in").waitFor();
	await until(() => page.locator("img.drawn").evaluate((image) => image.naturalWidth > 50), "the diagram");
	await page.getByAltText("The split layout").click();
	assert.equal(await page.locator("dialog img").evaluate((image) => image.decode().then(() => image.naturalWidth)), 1);
	await page.keyboard.press("Escape");
	await page.getByRole("radio", { name: "Magic link" }).check();

	await page.getByText("Drop the old").selectText();
	await page.getByRole("button", { name: "Comment on 4" }).click();
	await page.keyboard.type("wait a release");
	await press("Line 1");
	await press("Line 3");
	await page.getByRole("button", { name: "Line 5" }).click({ modifiers: ["Shift"] });
	await page.keyboard.type("all three");
	await page.getByRole("radio", { name: "Reject" }).check();
	await press("Rank this row higher: Safety");
	await page.keyboard.press("Enter");
	await question(3).getByRole("textbox").fill("11");
	await question(4).locator("input[type=password]").fill("sk-123");
	await question(5).getByRole("combobox").fill("sh");
	await page.locator('datalist option[value="shot.png"]').waitFor({ state: "attached" });
	await press("Submit");
	await page.locator("footer").getByText("It has to be at most 10").waitFor();
	await page.keyboard.press("Backspace");

	const [layout, plan, order, tries, key] = (await submit()).answers;
	assert.deepEqual(
		[values(layout), values(plan), values(order)],
		[["Magic link"], ["Reject"], ["Safety", "Speed", "Looks"]],
	);
	assert.deepEqual(
		plan.comments.map(({ from, to, text }) => [from, to, text]),
		[
			[3, 5, "all three"],
			[4, 4, "wait a release"],
		],
	);
	assert.deepEqual([tries.text, key.text], ["1", "sk-123"]);
});

test("by keyboard alone, with a follow-up, a default that is passed over, and a held Enter", async (t) => {
	const size = { id: "size", question: "Size?", options: ["S", "M"], when: { id: "store", is: "Redis" } };
	const extras = { id: "extras", type: "checkbox", question: "Extras?", options: ["A", "B", "C"], max: 2 };
	const region = { id: "region", question: "Region?", options: ["EU", "US"], default: "EU" };
	const { page, home, id, question } = await open(t, { questions: [STORE, size, extras, region] });
	assert.equal(await question(1).count(), 0);
	while ((await question(0).locator(":focus").count()) === 0) await page.keyboard.press("Tab");
	await page.keyboard.press("2");
	await page.keyboard.down("Enter");
	await question(1).locator(":focus").waitFor();
	for (let repeat = 0; repeat < 8; repeat++) await page.keyboard.down("Enter");
	await page.keyboard.up("Enter");
	assert.equal(await question(1).locator(":checked").count(), 0);
	for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
	await question(2).locator(":focus").waitFor();
	for (const key of ["Space", "3", "2"]) await page.keyboard.press(key);
	await page.getByText("Choose at most 2 options").waitFor();
	await page.keyboard.press("Control+Enter");
	const { answers } = await home.result(id);
	assert.deepEqual(answers.map(values), [["Redis"], ["M"], ["A", "C"], ["EU"]]);
	assert.equal(answers[3].state, "default");
});

test("words on the options are text and choose nothing, and neither does a double Enter", async (t) => {
	const yesOrNo = (id, more) => ({ id, question: `${id}?`, options: ["Yes", "No"], required: false, ...more });
	const questions = [
		STORE,
		yesOrNo("drop"),
		yesOrNo("copies"),
		yesOrNo("strict", { allowOther: false }),
		yesOrNo("boxes", { type: "checkbox" }),
		yesOrNo("unread"),
		yesOrNo("plan", { document: "One\nTwo" }),
		yesOrNo("ticked", { type: "checkbox" }),
		yesOrNo("rows", { rows: ["a", "b", "c", "d"] }),
	];
	const { page, submit, question } = await open(t, { questions });
	const typeOn = async (control, words) => {
		await page.keyboard.press("Escape");
		await control.first().focus();
		await page.keyboard.type(words);
	};
	await question(0).getByRole("radio", { name: "Redis" }).check();
	await page.getByText("1 of 12 answered").waitFor();
	await page.keyboard.type("but only version 13");
	await typeOn(question(1).getByRole("radio"), "no, keep it");
	await typeOn(question(2).getByRole("radio"), "2 replicas");
	await typeOn(question(3).getByRole("radio"), "1 more day");
	await typeOn(question(4).getByRole("checkbox"), "12 of them");
	await question(5)
		.getByRole("radio")
		.first()
		.evaluate((unread) => {
			for (const target of [document.body, unread])
				target.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
		});
	await typeOn(question(6).getByRole("button", { name: "Line 1" }), "too soon");
	await question(7).getByRole("checkbox").first().click();
	await page.keyboard.type("fax");
	await typeOn(question(8).getByRole("radio"), "1221ok");
	await typeOn(page.locator("#submit"), "and one more thing");
	const { answers, additionalText } = await submit();
	assert.deepEqual(
		answers.map((answer) => [values(answer), answer.text, answer.note]),
		[
			[["Redis"], undefined, "but only version 13"],
			[[], "no, keep it", undefined],
			[[], "2 replicas", undefined],
			[[], undefined, "1 more day"],
			[[], "12 of them", undefined],
			[[], undefined, undefined],
			[[], undefined, undefined],
			[["Yes"], "fax", undefined],
			[[], undefined, "ok"],
		],
	);
	assert.deepEqual(
		answers[8].rows.map((row) => row.answer),
		["Yes", "No", "No", "Yes"],
	);
	assert.deepEqual([answers[6].comments[0].text, additionalText], ["too soon", "and one more thing"]);
});

test("accepting, undoing, delegating, asking back and notes", async (t) => {
	const store = { ...STORE, options: [{ label: "Postgres", recommended: true }, "Redis"] };
	const form = { allowDelegate: true, questions: [store, WHY, { ...WHY, id: "who" }] };
	const { page, press, submit, question } = await open(t, form);
	await press("★ Accept recommendations");
	await press("Undo");
	await page.getByText("0 of 3 answered").waitFor();
	await press("★ Accept recommendations");
	await press("Note on Redis");
	await page.keyboard.type("later");
	await press("You decide", question(1));
	await press("Ask back", question(2));
	await page.keyboard.type("Who what?");
	const [first, second, third] = (await submit()).answers;
	assert.deepEqual(
		[first.accepted, first.unselected[0].note, second.delegated, third.asks],
		[true, "later", true, "Who what?"],
	);
});

test("Enter passes a typed answer and a delegated question by, and a ranking leaves the focus alone", async (t) => {
	const rank = { id: "rank", type: "rank", question: "Order?", options: ["A", "B"], required: false };
	const questions = [STORE, { ...STORE, id: "left" }, { ...STORE, id: "typed" }, rank];
	const { page, press, submit, question } = await open(t, { allowDelegate: true, questions });
	await press("You decide", question(1));
	await question(3).getByRole("button", { name: "Rank this row higher: A" }).click({ force: true });
	await question(2).getByRole("textbox").pressSequentially("my own");
	await question(0).getByRole("radio").first().press("Enter");
	await question(2).locator("textarea:focus").waitFor();
	await page.keyboard.press("Enter");
	const [, left, typed] = (await submit()).answers;
	assert.deepEqual([left.delegated, values(typed), typed.text], [true, [], "my own"]);
});

test("10,000 rows: few are in the document, and the filter and the keys reach all", async (t) => {
	const rows = Array.from({ length: 10_000 }, (_, n) => ({
		label: `Row ${n}`,
		tag: n % 1000 ? "L" : "H",
		preview: `About ${n}`,
	}));
	const { page, press, submit } = await open(t, { questions: [{ question: "Fix?", options: ["Fix", "Skip"], rows }] });
	assert.ok((await page.locator(".row").count()) < 200);
	await press("All: Skip");
	await page.getByRole("searchbox").fill("[H]");
	await page.getByText("10 / 10000").waitFor();
	await page.locator(".row input:checked").first().focus();
	for (const key of ["1", "1", "ArrowDown", "1"]) await page.keyboard.press(key);
	await page.locator(".preview").getByText("About 4000").waitFor();
	const fixed = (await submit()).answers[0].rows.filter((row) => row.answer === "Fix");
	assert.deepEqual(
		fixed.map((row) => row.label),
		["Row 0", "Row 1000", "Row 3000"],
	);
});

test("a form of megabytes of markdown is shown plain past a budget, which each response has anew", async (t) => {
	const question = { question: "Why?", context: "**a** `b` ".repeat(20_000) };
	const { address, id } = await open(t, { questions: Array(15).fill(question) });
	for (let load = 0; load < 2; load++) {
		const { outline } = await (await call(address, `${id}/form`)).json();
		assert.deepEqual(outline.questions.map(({ context }) => context.includes("<strong>")).lastIndexOf(true), 1);
	}
});

test("a long document is searched, and commented on far down", async (t) => {
	const document = Array.from({ length: 5000 }, (_, n) => `Sentence ${n + 1}.`).join("\n");
	const { page, press, submit } = await open(t, { questions: [{ question: "Remarks?", document }] });
	await page.getByRole("searchbox").fill("sentence 4321");
	await page.getByText("Sentence 4321.").waitFor();
	await press("Line 4321");
	await page.keyboard.type("no");
	assert.deepEqual((await submit()).answers[0].comments, [
		{ from: 4321, to: 4321, quote: "Sentence 4321.", text: "no" },
	]);
});

test("a reload and a killed server lose nothing, even what was typed while it was away", async (t) => {
	let { page, home, id, server } = await open(t, { questions: [STORE, WHY] });
	const why = page.getByRole("textbox", { name: "Your answer" });
	await why.pressSequentially("before");
	await page.reload();
	assert.equal(await why.inputValue(), "before");
	server.kill("SIGKILL");
	await page.getByText("askform has stopped").waitFor();
	await why.fill("before and after");
	await page.getByRole("radio", { name: "Redis" }).check();
	await page.getByRole("button", { name: "Submit" }).click();
	await page.getByText("may not have been sent").waitFor();
	const again = await home.serve();
	await page.getByText("Saved", { exact: true }).waitFor();
	const first = page;
	page = await first.context().newPage();
	await page.goto(again.at(id));
	await page.getByText("2 of 2 answered").waitFor();
	await page.getByRole("radio", { name: "Postgres" }).check();
	for (let poll = 0; poll < 2; poll++) await first.waitForResponse("**/exchange");
	await page.reload();
	assert.equal(JSON.parse(home.run(["inbox", "--json"])).length, 1, "a Submit that failed is not replayed");
	await page.getByRole("button", { name: "Submit" }).click();
	const { answers } = await home.result(id);
	assert.deepEqual([values(answers[0]), answers[1].text], [["Postgres"], "before and after"]);
});

test("the front page lists forms as they come, and a form says that it has ended elsewhere", async (t) => {
	const home = inbox(t, { LANG: "de_DE.UTF-8" });
	const page = await visit(t, (await home.serve()).address);
	const id = home.post({ title: "Storage", questions: [STORE, { ...WHY, required: false }] });
	await page.getByRole("link", { name: "Storage" }).waitFor();
	assert.deepEqual(await violations(page), []);
	await page.getByRole("link", { name: "Storage" }).click();
	await page.locator("#question-1 textarea").fill("unsent words");
	await page.getByText("1 von 2 beantwortet").waitFor();
	answerByScript(home.env, id, { store: "Redis" });
	await page.getByRole("button", { name: "Ergebnis ansehen" }).click();
	assert.match(await page.locator(".recap").innerText(), /Redis.*unsent words/s);
	assert.deepEqual(await violations(page), []);
});

test("images are picked, pasted and dropped, told by their bytes, and limited", async (t) => {
	const { page, press, submit } = await open(t, { allowDelegate: true, questions: [WHY] });
	const pick = (name, buffer) =>
		page.locator("input[type=file]").setInputFiles({ name, mimeType: "image/png", buffer });
	await pick("notes.png", Buffer.from("plain text"));
	await page.getByText("notes.png was not attached: it is not a PNG").waitFor();
	await pick("huge.png", Buffer.concat([PNG, Buffer.alloc(20 << 20)]));
	await page.getByText("huge.png was not attached: it is larger than 10 MB").waitFor();
	await pick("../picked.gif", PNG);
	const deliver = (kind, count) =>
		page.locator("#question-0 textarea").evaluate(
			(field, [kind, count, bytes]) => {
				const data = new DataTransfer();
				for (let n = 0; n < count; n++) data.items.add(new File([new Uint8Array(bytes)], `${kind}${n}.png`));
				const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
				field.dispatchEvent(kind === "paste" ? new ClipboardEvent(kind, init) : new DragEvent(kind, init));
			},
			[kind, count, [...PNG]],
		);
	await deliver("paste", 1);
	await deliver("drop", 11);
	await page.getByText("drop10.png was not attached: a form takes at most 12").waitFor();
	await press("Remove paste0.png");
	const [{ images, state }] = (await submit()).answers;
	assert.deepEqual([state, images.length, images[0].mimeType], ["answered", 11, "image/png"]);
	assert.match(images[0].path, /images-1\/\w+\/picked\.png$/);
	assert.deepEqual(readFileSync(images[0].path), PNG);
});

test("the browser surface: MCP gets the image itself, and never the address", async (t) => {
	const opener = fakeOpener(environment(t).HOME);
	const { client } = await sdkClient(t, { env: { BROWSER: opener.program } });
	const called = client.callTool({ name: "ask_rich_questions", arguments: { questions: [WHY] } });
	const page = await visit(t, await opener.address());
	await page.locator("input[type=file]").setInputFiles({ name: "a.png", mimeType: "image/png", buffer: PNG });
	await page.getByRole("button", { name: "Submit" }).click();
	const { content } = await called;
	assert.deepEqual(content[1], { type: "image", data: PNG.toString("base64"), mimeType: "image/png" });
	assert.doesNotMatch(content[0].text, /127\.0\.0\.1/);
});

for (const [name, count] of [
	["gemini-cli-mcp-client", 1],
	["codex-mcp-client", 0],
]) {
	test(`${name} gets ${count} of two large images, and is told to look at the rest`, async (t) => {
		const home = inbox(t);
		const { at } = await home.serve();
		const { client } = await sdkClient(t, { env: home.env, name });
		const called = client.callTool({ name: "ask_rich_questions", arguments: { questions: [WHY] } });
		const page = await visit(t, at((await until(() => waitingIn(home.env)[0], "the form")).id));
		const buffer = Buffer.concat([PNG, Buffer.alloc(4 << 20)]);
		await page
			.locator("input[type=file]")
			.setInputFiles(["a.png", "b.png"].map((name) => ({ name, mimeType: "image/png", buffer })));
		await page.getByRole("button", { name: "Submit" }).click();
		const { content, structuredContent } = await called;
		assert.equal(content.filter(({ type }) => type === "image").length, count);
		assert.equal(structuredContent.message, content[0].text);
		assert.match(content[0].text, /b\.png"\. If you were not given it, open that file and look/);
	});
}

test("a browser that does not open leaves the form to the next surface", async (t) => {
	const { ask } = await sdkClient(t, { env: { BROWSER: "false" } });
	assert.equal((await ask({ questions: [STORE] })).error.code, "no_ui");
});

test("`ask` keeps the address from a pipe, and its page learns of an answer from elsewhere", async (t) => {
	const { env } = inbox(t);
	const opener = fakeOpener(env.HOME);
	const asker = spawn(BINARY, ["ask"], { env: { ...env, BROWSER: opener.program } });
	t.after(() => asker.kill());
	asker.stdin.end(JSON.stringify({ questions: [STORE] }));
	const [result, said] = [json(asker.stdout), text(asker.stderr)];
	const page = await visit(t, await opener.address());
	answerByScript(env, page.url().split("/").at(-1), { store: "Redis" });
	await page.getByText("A program has answered").waitFor();
	assert.equal((await result).status, "submitted");
	assert.doesNotMatch(await said, /http:/);
});

test("`ask` shows a terminal the address, with a tunnel under SSH", async (t) => {
	const { env } = inbox(t, { SSH_CONNECTION: "10.0.0.2 5000 10.0.0.9 2222", USER: "dev" });
	const opener = fakeOpener(env.HOME);
	writeFileSync(join(env.HOME, "form.json"), JSON.stringify({ questions: [STORE] }));
	const terminal = new Terminal(BINARY, ["ask", "form.json"], {
		env: { ...env, BROWSER: opener.program },
		cwd: env.HOME,
	});
	t.after(() => terminal.kill());
	await terminal.waitFor((await visit(t, await opener.address())).url());
	await terminal.waitFor(/ssh -L (\d+):127\.0\.0\.1:\1 -p 2222 dev@10\.0\.0\.9/);
});

test("`web ID` serves one form, and ends with it", async (t) => {
	const home = inbox(t);
	const [id, other] = [home.post({ questions: [STORE] }), home.post({ questions: [WHY] })];
	const { address, server } = await home.serve(id);
	assert.equal((await call(address, `${other}/form`)).status, 410);
	const [page, exited] = [await visit(t, address), once(server, "exit")];
	page.on("dialog", (dialog) => dialog.accept());
	await page.getByRole("button", { name: "Decline" }).click();
	assert.deepEqual(await exited, [0, null]);
	await assert.rejects(home.result(id), { code: 130 });
	assert.throws(() => execFileSync(BINARY, ["web", "nope"], { env: home.env, stdio: "pipe" }), { status: 2 });
});

test("`o` in the binary's own form", async (t) => {
	const { env } = inbox(t);
	const opener = fakeOpener(env.HOME);
	writeFileSync(join(env.HOME, "form.json"), JSON.stringify({ questions: [STORE] }));
	const terminal = new Terminal(BINARY, ["form.json"], {
		env: { ...env, BROWSER: opener.program },
		cwd: env.HOME,
		size: [80, 24],
	});
	t.after(() => terminal.kill());
	await terminal.waitFor("? help");
	await until(() => opener.opened() || terminal.shows("Opening") || terminal.keys("o"), "the key to be taken");
	const page = await visit(t, await opener.address());
	await terminal.waitFor(page.url());
	await page.getByRole("radio", { name: "Redis" }).check();
	await page.getByRole("button", { name: "Submit" }).click();
	await page.getByText("Your answers were sent").waitFor();
	await terminal.until(() => terminal.exited && terminal.output.includes('"status": "submitted"'), "the result");
});

for (const name of ["interview.json", "findings.json", "pictures.json"]) {
	test(`${name} has no axe violations and does not scroll sideways: light and wide, dark and narrow`, async (t) => {
		const { page, press } = await open(t, { allowDelegate: true, ...fixture(name) });
		assert.deepEqual(await violations(page), []);
		await page.emulateMedia({ colorScheme: "dark" });
		await page.setViewportSize({ width: 390, height: 800 });
		await press("Submit");
		await page.locator(".blocked").first().waitFor();
		assert.deepEqual(await violations(page), []);
		assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
	});
}

test("a first visit downloads little", () => {
	const sizes = ["app.js", "app.css", "tab.wasm"].map(
		(name) => statSync(join(ROOT, `crates/web/assets/${name}.br`)).size,
	);
	assert.ok(sizes.reduce((sum, size) => sum + size) < 225_000, String(sizes));
});
