/** The main jobs in the other two engines. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { By, Key } from "selenium-webdriver";
import { freePort, inbox, PNG } from "./harness/browser.ts";
import { until } from "./harness/terminal.ts";
import { drive, ENGINES } from "./harness/webdriver.ts";
import { STORE, values } from "./mcp/clients.ts";

const MOCK_UP = '```html\n<div style="width:1600px;height:800px">wide</div>\n```';
const FORM = {
	title: "Everything",
	context: `${MOCK_UP}\n\n\`\`\`mermaid\nflowchart LR\nA-->B\n\`\`\``,
	questions: [
		{ ...STORE, options: ["Postgres", { label: "Redis", description: "In memory" }] },
		{ type: "checkbox", question: "Extras?", options: ["A", "B", "C"] },
		{ question: "Each?", options: ["Fix", "Skip"], rows: ["one", "two"] },
		{ type: "rank", question: "Order?", options: ["Speed", "Safety"] },
		{ question: "How many?", format: "integer", default: "10" },
		{ question: "Good?", options: ["Yes", "No"], document: "--- a/a.go\n+++ b/a.go\n@@ -1 +1 @@\n-old\n+new\n" },
		{ question: "Why?" },
	],
};

for (const name of Object.keys(ENGINES)) {
	test(`${name}: every kind of question, across a restart of the server`, async (t) => {
		const [browser, home] = [await drive(t, name), inbox(t)];
		const id = home.post(FORM);
		const { address, server } = await home.serve("--port", await freePort());
		const find = (css) => browser.findElement(By.css(css));
		const press = (...keys) =>
			browser
				.actions()
				.sendKeys(...keys)
				.perform();
		async function click(css) {
			await browser.executeScript("arguments[0].scrollIntoView({ block: 'center' })", await find(css));
			await find(css).click();
		}
		await browser.get(address);
		// WebKit's driver returns from a click before the next page has loaded, and fails a search that the load interrupts.
		await browser.get(await find(".forms a").getAttribute("href"));
		await find(".page:not([inert]) img.drawn");
		const [frame, box] = await until(async () => {
			const widths = await browser.executeScript(
				"const frame = document.querySelector('.mock-up iframe'); return [frame.offsetWidth, frame.getBoundingClientRect().width]",
			);
			return widths[0] >= 1600 && widths;
		}, "the mock-up to be measured");
		assert.ok(box < frame);

		await click("#question-0 .description");
		await press("but only 7");
		await click("#question-1 input");
		await press(Key.ARROW_DOWN, Key.ARROW_DOWN, " ");
		await click("#question-2 input");
		await press(Key.ARROW_DOWN, "2");
		server.kill("SIGKILL");
		await find(".connection.lost");
		await click("#question-3 [aria-label$='higher: Safety']");
		await browser.executeScript("document.querySelector('#question-4 fieldset input').focus()");
		await press("030");
		await click("#question-5 .added .number");
		await press("why this");
		await click("#question-5 fieldset input");
		await click("#question-6 textarea");
		await press("typed offline");

		await home.serve();
		await find(".connection.saved");
		await browser.navigate().refresh();
		writeFileSync(join(home.env.HOME, "shot.png"), PNG);
		await find(".page:not([inert]) #question-6 [type=file]").sendKeys(join(home.env.HOME, "shot.png"));
		await find(".images img");
		await click("#submit");
		await find(".ending.answered");
		const [store, extras, rows, order, count, verdict, why] = (await home.result(id)).answers;
		assert.deepEqual([store, extras, order, verdict].map(values), [
			["Redis"],
			["A", "C"],
			["Safety", "Speed"],
			["Yes"],
		]);
		assert.deepEqual(
			[
				store.note,
				rows.rows.map((row) => row.answer),
				count.text,
				verdict.comments[0].text,
				why.text,
				why.images.length,
			],
			["but only 7", ["Fix", "Skip"], "30", "why this", "typed offline", 1],
		);
	});
}
