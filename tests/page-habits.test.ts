/** The page as a hurried person uses it, with a mouse and with a thumb. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inbox, PHONE, PNG, sharedBrowser, violations } from "./harness/browser.ts";
import { fixture } from "./harness/home.ts";
import { until } from "./harness/terminal.ts";
import { answerByScript, BINARY, STORE, values } from "./mcp/clients.ts";

const visit = sharedBrowser();
const WHY = { id: "why", header: "Why", question: "Why?" };
const ROWS = {
	question: "Each?",
	options: ["Fix", "Skip"],
	rows: Array.from({ length: 60 }, (_, n) => `${n % 20 ? "lint" : "crash"} ${n}`),
};
const DIFF = `--- a/a.go\n+++ b/a.go\n@@ -1,0 +1,60 @@\n${Array.from({ length: 60 }, (_, n) => `+step(${n + 1})\n`).join("")}`;

async function open(t, questions, options = {}) {
	const home = inbox(t);
	const id = home.post({ allowDelegate: true, questions });
	const { at } = await home.serve();
	const page = await visit(t, at(id), { permissions: ["clipboard-read", "clipboard-write"], ...options });
	const question = (n) => page.locator(`#question-${n}`);
	const press = (name, within = page) =>
		within.getByRole("button", { name, exact: true })[options.hasTouch ? "tap" : "click"]();
	async function submit() {
		await press("Submit");
		await page.getByText("Your answers were sent").waitFor();
		assert.deepEqual(page.errors, []);
		return home.result(id);
	}
	return { home, id, page, question, press, submit };
}

/** Whether it is in the window, and not under the bar. */
const isInView = (locator) =>
	locator.evaluate((element) => {
		const { top, bottom } = element.getBoundingClientRect();
		const bar = element.closest("footer") ? innerHeight : document.querySelector("footer").getBoundingClientRect().top;
		return top >= 0 && bottom <= bar;
	});

test("Enters in quick succession confirm nothing unread, and submit nothing", async (t) => {
	const { page, question, home, id } = await open(
		t,
		["a", "b"].map((id) => ({ ...STORE, id, default: "Redis" })),
	);
	const session = await page.context().newCDPSession(page);
	let timestamp = Date.now() / 1000;
	async function enters(count, pause) {
		timestamp += 2;
		for (let n = 0; n < count; n++, timestamp += pause)
			for (const type of ["keyDown", "keyUp"])
				await session.send("Input.dispatchKeyEvent", {
					type,
					key: "Enter",
					text: type === "keyDown" ? "\r" : "",
					windowsVirtualKeyCode: 13,
					timestamp,
				});
	}
	await question(0).locator(":checked").focus();
	await enters(3, 0.12);
	await page.getByText("1 of 2 answered").waitFor();
	await enters(2, 0.2);
	await page.getByText("2 of 2 answered").waitFor();
	await page.getByText("Saved", { exact: true }).waitFor();
	assert.equal(JSON.parse(home.run(["show", id])).status, "pending");
	await enters(1, 0);
	assert.equal((await home.result(id)).status, "submitted");
});

for (const isOffline of [false, true]) {
	test(`words stay where the user was, and undo nothing, ${isOffline ? "offline" : "online"}`, async (t) => {
		const recommended = { ...STORE, id: "last", options: [{ label: "Postgres", recommended: true }, "Redis"] };
		const { page, question, press, submit } = await open(t, [
			STORE,
			{ ...STORE, id: "left" },
			{ ...STORE, id: "confirmed", default: "Redis" },
			{ ...STORE, id: "other" },
			{ ...STORE, id: "pasted" },
			{ ...ROWS, rows: ["a", "b"], required: false },
			{ question: "How many?", format: "integer", default: "10" },
			{ question: "Which agent?", format: "integer" },
			{ question: "Which Postgres?", when: { id: "store", is: "Postgres" } },
			recommended,
		]);
		if (isOffline) await page.route("**/exchange", (route) => route.abort());
		const type = (words) => page.keyboard.type(words);
		await question(0).getByRole("radio", { name: "Postgres" }).click();
		await press("Note", question(8));
		await type("a hidden note");
		await press("Ask back", question(8));
		await type("a hidden question");
		await question(0).getByRole("textbox").fill("with care");
		await question(0).getByRole("radio", { name: "Redis" }).click();
		await question(0).getByRole("textbox").press("End");
		await type(", please");
		await press("You decide", question(1));
		await type("but cheap");
		await press("Confirm", question(2));
		await type("as before");
		await question(3).getByText("Other").click();
		await type("SQLite");
		await question(4).getByRole("radio").first().focus();
		await page.evaluate(() => navigator.clipboard.writeText("from the clipboard"));
		await page.keyboard.press("ControlOrMeta+V");
		await question(5).getByRole("radio", { name: "Skip" }).last().click();
		await type("it is flaky");
		await question(6).locator("fieldset input").focus();
		await type("30");
		await question(7).locator("fieldset input").fill("007");
		await press("★ Accept recommendations");
		await type("and be quick");
		await page.unroute("**/exchange");

		const result = await submit();
		const [store, left, confirmed, other, pasted, rows, count, agent] = result.answers;
		assert.deepEqual(
			[values(store), store.text, left.delegated, left.note, confirmed.state, confirmed.note, other.text, pasted.text],
			[["Redis"], "with care, please", true, "but cheap", "answered", "as before", "SQLite", "from the clipboard"],
		);
		assert.deepEqual(
			[rows.rows[1].note, count.text, agent.text, result.additionalText],
			["it is flaky", "30", "7", "and be quick"],
		);
		assert.doesNotMatch(JSON.stringify(result), /a hidden/);
		assert.match(await page.locator(".recap").innerText(), /Not sent\s+a hidden note\s+a hidden question/);
	});
}

test("a whole card is the target, a double click is one action, and a removed image leaves the disk", async (t) => {
	const options = ["A", "B"].map((label) => ({ label, description: `About ${label}` }));
	const { page, home, submit } = await open(t, [{ type: "checkbox", question: "Which?", options }]);
	await page.getByText("About A").click();
	await page.getByRole("checkbox", { name: "B" }).dblclick();
	const attach = (...names) =>
		page.locator("input[type=file]").setInputFiles(names.map((name) => ({ name, mimeType: "image/png", buffer: PNG })));
	await attach("one.png", "two.png");
	await page.getByAltText("two.png").waitFor();
	await page.getByRole("button", { name: "Remove one.png" }).dblclick();
	await page.route("**/image/**", (route) => route.abort());
	await attach("three.png");
	await page.getByText("three.png was not attached").waitFor();
	const [answer] = (await submit()).answers;
	assert.deepEqual([values(answer), answer.images.length, existsSync(answer.images[0].path)], [["A", "B"], 1, true]);
	assert.equal(readdirSync(join(home.env.HOME, ".local/state/askform/images-1")).length, 1);
});

test("a bulk answer and Clear change only the rows that are shown, and can be undone", async (t) => {
	const { page, press, submit } = await open(t, [ROWS]);
	await press("All: Skip");
	await page.getByRole("searchbox").fill("crsh");
	assert.equal((await page.locator(".row").first().locator("mark").allInnerTexts()).join(""), "crsh");
	await press("Shown: Fix");
	await press("Clear");
	await page.getByText("57 of 60 answered").waitFor();
	await press("Undo");
	const fixed = (await submit()).answers[0].rows.filter((row) => row.answer === "Fix");
	assert.deepEqual(
		fixed.map((row) => row.label),
		["crash 0", "crash 20", "crash 40"],
	);
});

test("with one thumb: triage, a ranking and a comment on some lines, with the keyboard up", async (t) => {
	const { page, question, press, submit } = await open(
		t,
		[
			{ question: "Good?", options: ["Yes", "No"], document: DIFF },
			fixture("findings.json").questions[0],
			{ type: "rank", question: "Order?", options: ["A", "B", "C"] },
			WHY,
		],
		PHONE,
	);
	await press("Submit");
	assert.ok(await isInView(page.locator("footer").getByText("needs an answer")));
	assert.ok(await isInView(question(0).locator("input:focus")));
	await question(0).getByText("No", { exact: true }).tap();
	await press("a.go:30");
	await press("a.go:32");
	await page.setViewportSize({ width: 390, height: 420 });
	await page.keyboard.type("these\nthree\nlines");
	await until(() => isInView(page.locator("textarea:focus")), "the field to be above the keyboard");
	await page.setViewportSize(PHONE.viewport);

	await question(1)
		.getByRole("button", { name: /^Preview/ })
		.first()
		.tap();
	await question(1).locator(".item .preview pre").waitFor();
	await question(1).locator(".cells").first().getByText("Later").tap();
	await press("More", page.locator("footer"));
	await press("★ Accept recommendations");
	const up = question(2).getByRole("button", { name: "Rank this row higher: C" });
	await up.evaluate((button) => button.scrollIntoView({ block: "start" }) ?? scrollBy(0, -500));
	const { x, y } = await up.boundingBox();
	for (let tap = 0; tap < 2; tap++) await page.touchscreen.tap(x + 20, y + 20);
	await question(3).getByRole("textbox").fill("because");

	const sizes = await page
		.locator(":is(button:not(.number), .option, .cells label):visible")
		.evaluateAll((all) => all.map((it) => it.offsetHeight));
	assert.ok(Math.min(...sizes) >= 44);
	assert.deepEqual(await violations(page), []);
	const [verdict, rows, order] = (await submit()).answers;
	const [{ line, endLine, text }] = verdict.comments;
	assert.deepEqual(
		[line, endLine, text, rows.rows[0].answer, values(order)],
		[30, 32, "these\nthree\nlines", "later", ["C", "A", "B"]],
	);
});

test("a form that ends elsewhere leaves the sentence in view, and is whole when it is opened again", async (t) => {
	const { page, home, id, question, press } = await open(t, [{ ...STORE, context: "Sessions are small." }, WHY]);
	await question(1).getByRole("textbox").pressSequentially("half a");
	answerByScript(home.env, id, { store: "Redis", why: "scripted" });
	await page.getByText("A program has answered").waitFor();
	await page.keyboard.type(" sentence");
	assert.equal(await question(1).getByRole("textbox").inputValue(), "half a sentence");
	await press("See how it ended");
	await page.locator(".recap").getByText("half a sentence").waitFor();
	await page.reload();
	await page.locator(".final").getByText("Sessions are small.").waitFor();
	assert.ok(await page.getByRole("radio", { name: "Redis", disabled: true }).isChecked());
	assert.equal(await question(1).getByRole("textbox").inputValue(), "scripted");
	for (const colorScheme of ["light", "dark"]) {
		await page.emulateMedia({ colorScheme });
		assert.deepEqual(await violations(page), []);
	}
});

test("keys on a page that has just opened go to its first question, and a pasted secret to no other place", async (t) => {
	const secret = { question: "Token?", format: "secret", required: false };
	const [first, second] = [await open(t, [secret]), await open(t, [STORE, secret])];
	await second.page.keyboard.press("2");
	for (const { page } of [first, second]) {
		await page.evaluate(() => navigator.clipboard.writeText("sk-1"));
		await page.keyboard.press("ControlOrMeta+V");
	}
	await second.page.getByText("choose a field before you paste").waitFor();
	const [one, other] = [await first.submit(), await second.submit()];
	assert.deepEqual([one.answers[0].text, one.additionalText, values(other.answers[0])], ["sk-1", undefined, ["Redis"]]);
	assert.doesNotMatch(JSON.stringify(other), /sk-1/);
});

test("undo in one field never changes another", async (t) => {
	const { page, question, submit } = await open(t, [WHY, STORE]);
	await question(0).getByRole("textbox").pressSequentially("a careful reason");
	await page.getByRole("radio", { name: "Redis" }).click();
	await page.keyboard.type("oops");
	for (let undo = 0; undo < 3; undo++) await page.keyboard.press("ControlOrMeta+Z");
	assert.equal((await submit()).answers[0].text, "a careful reason");
});

test("a reload after Submit blames nobody", async (t) => {
	const { page, submit } = await open(t, [{ ...WHY, required: false }]);
	await submit();
	await page.reload();
	await page.getByText("This form has been answered.").waitFor();
});

test("a mock-up is whole and can be enlarged, a link shows its path, and Hebrew runs from the right", async (t) => {
	const preview = '```html\n<div style="width:1200px;height:900px">wide</div>\n```';
	const { page, question, press } = await open(t, [
		{
			question: "Like this?",
			context: "See [the code](src/queue.ts) and [`a.ts`](a.ts).",
			options: [{ label: "Yes", preview }, "No"],
		},
		{ question: "Redis או Postgres?", options: ["Redis", "Postgres"] },
	]);
	assert.equal(await question(0).locator(".context").innerText(), "See the code (src/queue.ts) and a.ts.");
	const direction = (n) =>
		question(n)
			.locator(".prompt p")
			.evaluate((prompt) => getComputedStyle(prompt).direction);
	assert.deepEqual([await direction(0), await direction(1)], ["ltr", "rtl"]);
	const isWhole = (frame) => {
		const { scrollWidth, scrollHeight } = frame.contentDocument.documentElement;
		return (
			scrollWidth > 1200 &&
			scrollWidth <= frame.offsetWidth &&
			scrollHeight <= frame.offsetHeight &&
			frame.getBoundingClientRect().width < 600
		);
	};
	await until(() => page.locator(".mock-up iframe").evaluate(isWhole), "the mock-up to fit");
	await press("Enlarge");
	await page.frameLocator("dialog iframe").getByText("wide").waitFor();
	assert.equal((await page.locator("dialog iframe").boundingBox()).width, 1280);
});

test("two projects with one name are told apart", async (t) => {
	const home = inbox(t);
	for (const folder of ["shop/api", "bank/api", "web"]) {
		const cwd = join(home.env.HOME, folder);
		mkdirSync(cwd, { recursive: true });
		execFileSync(BINARY, ["ask", "--no-wait"], { env: home.env, cwd, input: JSON.stringify({ questions: [WHY] }) });
	}
	const page = await visit(t, (await home.serve()).address);
	await page.locator(".forms").waitFor();
	const askers = (await page.locator(".forms .muted").allInnerTexts()).map((about) => about.split(" · ")[1]);
	assert.deepEqual(askers, ["shop/api", "bank/api", "web"]);
});
