import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { fakeOpener, inbox, PNG, sharedBrowser } from "./harness/browser.ts";
import { openForm } from "./harness/pi.ts";
import { environment, STORE, TOOL } from "./mcp/clients.ts";

const visit = sharedBrowser();
const FORM = { questions: [{ ...STORE, context: "![a](shot.png) ![b](private.txt) ![c](fake.png)" }] };

function statusOf(address, { body, ...options } = {}) {
	return new Promise((resolve, reject) => {
		const sent = request(address, { agent: false, ...options }, (response) => resolve(response.resume().statusCode));
		sent.on("error", reject).end(body);
	});
}

async function servedByBinary(t) {
	const home = inbox(t);
	return { folder: home.env.HOME, address: (await home.serve(home.post(FORM))).address };
}

async function servedByPi(t) {
	const opener = fakeOpener(environment(t).HOME);
	const pi = await openForm(t, TOOL, FORM, "? help", { env: { BROWSER: opener.program } });
	await pi.keys("o");
	return { folder: pi.home.path, address: (await fetch(await opener.address())).url };
}

for (const serve of [servedByBinary, servedByPi]) {
	test(`${serve.name}: the secret, Host, Origin, sizes and files`, async (t) => {
		const { address, folder } = await serve(t);
		for (const [name, content] of [
			["shot.png", PNG],
			["other.png", PNG],
			["private.txt", "x"],
			["fake.png", "x"],
		])
			writeFileSync(join(folder, name), content);
		const { origin, hostname, pathname } = new URL(address);
		const [, secret, id] = pathname.split("/");
		assert.equal(hostname, "127.0.0.1");
		assert.ok(secret.length >= 22);
		const policy = (await fetch(address)).headers.get("content-security-policy");
		assert.match(policy, /^default-src 'none'; script-src 'self'; style-src 'self';/);
		await assert.rejects(fetch(address.replace("127.0.0.1", "127.0.0.2")), "it listens on one address alone");

		for (const path of [
			"/",
			"/app.js",
			`/${id}/form`,
			`/${secret.slice(0, -1)}/app.js`,
			`/${secret}x/app.js`,
			`//${secret}/`,
		])
			assert.equal(await statusOf(origin + path), 403, path);
		for (const host of ["example.com", "127.0.0.1.example.com", "localhost:80@example.com"])
			assert.equal(await statusOf(address, { headers: { host } }), 403, host);
		assert.equal(await statusOf(address, { headers: { host: "localhost:9000" } }), 200);

		const post = (body, headers = { origin }) => statusOf(`${address}/exchange`, { method: "POST", headers, body });
		const poll = JSON.stringify({ seen: 0, writer: 1, actions: [] });
		assert.equal(await post(poll), 200);
		for (const headers of [{}, { origin: "null" }, { origin: "http://example.com" }, { origin: "http://127.0.0.1:1" }])
			assert.equal(await post(poll, headers), 403);
		assert.equal(await post("{"), 400);
		assert.equal(await post("", { origin, "content-length": 17 << 20 }), 413);
		const chunked = await post(Buffer.alloc(17 << 20), { origin, "transfer-encoding": "chunked" }).catch(
			() => "cut off",
		);
		assert.ok([413, "cut off"].includes(chunked), String(chunked));

		const other = join(folder, "other.png");
		const actions = [
			{ action: "type", slot: { images: 0 }, base: "", text: other },
			{ action: "edit", edit: { edit: "write", slot: { images: 0 }, text: other } },
			{ action: "edit", edit: { edit: "choose", question: 9, choices: [9] } },
			{ action: "type", slot: { answer: 9 }, base: "", text: "x" },
			{ action: "detach", question: 9, image: "" },
			{ action: "chat", question: 9, seen: 0 },
			{ action: "edit", edit: { edit: "putBack", slot: { answer: 9 }, id: 1 } },
		].map((action, index) => ({ ...action, writer: 1, seq: index + 1, at: Number.MAX_SAFE_INTEGER }));
		assert.equal(await post(JSON.stringify({ seen: 0, writer: 1, actions })), 200);
		assert.equal(await statusOf(`${address}/form`), 200);
		const paths = [
			"figure/0",
			"figure/1",
			"figure/2",
			"figure/3",
			`image/0?${other}`,
			"image/9?x",
			"..%2F..%2Fother.png",
		];
		assert.deepEqual(
			await Promise.all(paths.map((path) => statusOf(`${address}/${path}`))),
			[200, 404, 404, 404, 404, 404, 404],
		);
	});
}

test("a model's text runs nothing and fetches nothing", async (t) => {
	let connections = 0;
	const outside = createServer((_, response) => response.end()).on("connection", () => connections++);
	await once(outside.listen(0, "127.0.0.1"), "listening");
	t.after(() => outside.close());
	const url = `http://127.0.0.1:${outside.address().port}/x`;
	const markup = `"'><img src=${url} onerror=alert(1)><script>alert(1)</script>`;
	const mockUp = `<link rel=preconnect href=${url}><meta http-equiv=refresh content="0;url=${url}">${markup}
		<style>@import "${url}"; p { background: url(${url}) }</style><iframe src=${url}></iframe>
		<a href="${url}">away</a><form action=${url}><button>send</button></form>`;
	const context = [
		`${markup} [js](javascript:alert(1)) [JS]( JaVaScRiPt:alert(1)) [data](data:text/html,x) ![far](${url}) ![${markup}](//x/y)`,
		`\`\`\`html\n${mockUp}\n\`\`\``,
		`\`\`\`mermaid\nflowchart LR\nA["<img src='${url}'>"]-->B\nclick B "javascript:alert(1)"\n\`\`\``,
		"```mermaid\nno such diagram\n```",
	].join("\n\n");
	const options = [{ label: markup, description: markup, preview: markup, tag: markup, section: markup }, "B"];
	const home = inbox(t);
	const id = home.post({
		title: markup,
		questions: [{ header: markup, question: markup, context, options, document: markup }],
	});
	const page = await visit(t, (await home.serve(id)).address);
	const dialogs = [];
	page.on("dialog", (dialog) => dialogs.push(dialog.message()) && dialog.dismiss());
	await page.getByText("no such diagram").waitFor();
	const frame = page.frameLocator(".mock-up iframe");
	await frame.getByText("send").click();
	await frame.getByText("away").click();
	await page.getByText("js", { exact: true }).click();
	assert.equal(await page.locator(".mock-up iframe").getAttribute("sandbox"), "");
	assert.deepEqual(await page.locator(".markup a").evaluateAll((links) => links.map((link) => link.href)), [url]);
	assert.equal(await page.locator("main :is(script, img:not(.drawn))").count(), 0);
	assert.ok((await page.locator("h1").innerText()).startsWith(`"'><img`));
	assert.deepEqual([connections, dialogs, page.errors], [0, [], []]);
});
