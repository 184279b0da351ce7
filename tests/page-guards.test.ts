import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { call, fakeOpener, inbox, PNG, sharedBrowser } from "./harness/browser.ts";
import { openForm } from "./harness/pi.ts";
import { until } from "./harness/terminal.ts";
import { environment, STORE, TOOL } from "./mcp/clients.ts";

const visit = sharedBrowser();
const FORM = { questions: [{ ...STORE, context: "![a](shot.png) ![b](private.txt) ![c](fake.png)" }] };

function statusOf(address, { body, ...options } = {}) {
	return new Promise((resolve, reject) => {
		const sent = request(address, { agent: false, ...options }, (response) => resolve(response.resume().statusCode));
		sent.on("error", reject).end(body);
	});
}

const followed = async (ticket) =>
	new URL((await fetch(ticket, { redirect: "manual" })).headers.get("location"), ticket).href;

async function servedByBinary(t) {
	const home = inbox(t);
	return { folder: home.env.HOME, address: (await home.serve(home.post(FORM))).address };
}

async function servedByPi(t) {
	const opener = fakeOpener(environment(t).HOME);
	const pi = await openForm(t, TOOL, FORM, "? help", { env: { BROWSER: opener.program } });
	await pi.keys("o");
	return { folder: pi.home.path, address: await followed(await opener.address()) };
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
		const { origin, hostname, pathname, hash } = new URL(address);
		const [id, secret, page] = [pathname.slice(1), hash.slice(1), origin + pathname];
		assert.equal(hostname, "127.0.0.1");
		assert.match(secret, /^[\da-f]{32}$/);
		const { headers } = await fetch(page);
		assert.match(
			headers.get("content-security-policy"),
			/^default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self';/,
		);
		assert.deepEqual([headers.get("referrer-policy"), headers.get("set-cookie")], ["no-referrer", null]);
		await assert.rejects(fetch(address.replace("127.0.0.1", "127.0.0.2")), "it listens on one address alone");

		const [real, madeUp] = await Promise.all([page, `${origin}/nothing`].map(async (url) => (await fetch(url)).text()));
		assert.equal(real, madeUp, "the document says nothing of its form");
		for (const given of [undefined, "", secret.slice(0, -1), `${secret}0`])
			for (const path of [
				"inbox.json",
				`${id}/form`,
				"nothing/form",
				`${id}/figure/0`,
				"open/0",
				`${secret}/${id}/form`,
			]) {
				const headers = given === undefined ? {} : { authorization: `Bearer ${given}` };
				assert.equal(await statusOf(`${origin}/${path}`, { headers }), 403, path);
			}
		const signed = { authorization: `Bearer ${secret}` };
		for (const host of ["example.com", "127.0.0.1.example.com", "localhost:80@example.com"])
			for (const url of [page, `${page}/form`])
				assert.equal(await statusOf(url, { headers: { ...signed, host } }), 403, host);
		assert.equal(await statusOf(`${page}/form`, { headers: { ...signed, host: "localhost:9000" } }), 200);

		const post = (body, headers = { origin }) =>
			statusOf(`${page}/exchange`, { method: "POST", headers: { ...signed, ...headers }, body });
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
		const marks = { marks: [{ question: 9, choices: [9], typedLast: false, decided: true }] };
		const texts = { texts: [{ field: { images: 0 }, keep: [0, 0], text: other }] };
		const actions = [
			{ type: { slot: { images: 0 }, base: "", text: other } },
			{ edit: { write: { slot: { images: 0 }, text: other } } },
			{ edit: { restore: { changes: texts } } },
			{ revise: { from: texts, to: texts } },
			{ revise: { from: marks, to: marks } },
			{ edit: { choose: { question: 9, choices: [9] } } },
			{ type: { slot: { answer: 9 }, base: "", text: "x" } },
			{ detach: { question: 9, image: "" } },
			{ chat: { question: 9, seen: 0 } },
			{ edit: { putBack: { slot: { answer: 9 }, id: 1 } } },
		].map((action, index) => ({ action, writer: 1, seq: index + 1, at: Number.MAX_SAFE_INTEGER }));
		assert.equal(await post(JSON.stringify({ seen: 0, writer: 1, actions })), 200);
		const { start, outline } = await (await call(address, `${id}/form`)).json();
		assert.deepEqual([start.state.work, start.state.pictures], [{}, []]);
		const figures = outline.questions[0].context.match(/\w+\/figure\/\w+/g);
		assert.deepEqual(await Promise.all(figures.map((path) => statusOf(`${origin}/${path}`))), [200, 403, 403]);
	});

	test(`${serve.name}: a body that stops is dropped, and strangers do not lock the user out`, async (t) => {
		const { address } = await serve(t);
		const { port, host, origin, pathname, hash } = new URL(address);
		async function begin(request) {
			const socket = connect(port, "127.0.0.1")
				.on("error", () => {})
				.resume();
			t.after(() => socket.destroy());
			await once(socket, "connect");
			socket.write(request);
			return socket;
		}
		const head = `POST ${pathname}/exchange HTTP/1.1\r\nHost: ${host}\r\nOrigin: ${origin}\r\nContent-Length: 99\r\n`;
		const stopped = await begin(`${head}Authorization: Bearer ${hash.slice(1)}\r\n\r\n{`);
		const strangers = [];
		while (strangers.length < 400) strangers.push(await begin(strangers.length % 2 ? head : `${head}\r\n{`));
		assert.equal((await call(address, `${pathname.slice(1)}/form`)).status, 200);
		await until(() => strangers.filter((socket) => !socket.closed).length <= 100, "the oldest to be closed");
		assert.ok(!stopped.closed, "the user's own request is not pushed out");
		await until(() => [stopped, ...strangers].every((socket) => socket.closed), "the rest to time out", 60_000);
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
	await page.getByText("javascript:alert(1)", { exact: true }).click();
	assert.equal(await page.locator(".mock-up iframe").getAttribute("sandbox"), "allow-same-origin");
	assert.deepEqual(await page.locator(".markup a").evaluateAll((links) => links.map((link) => link.href)), [url]);
	assert.equal(await page.locator("main :is(script, img:not(.drawn))").count(), 0);
	assert.ok((await page.locator("h1").innerText()).startsWith(`"'><img`));
	assert.deepEqual([connections, dialogs, page.errors], [0, [], []]);
});
