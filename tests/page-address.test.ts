/** The page's lasting address, and the way to a phone: through Caddy, a QR code and ntfy. */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { call, freePort, inbox, PHONE, sharedBrowser } from "./harness/browser.ts";
import { Terminal, until } from "./harness/terminal.ts";
import { answerByScript, BINARY, STORE, values } from "./mcp/clients.ts";

const visit = sharedBrowser();
const WHY = { questions: [{ id: "why", question: "Why?" }] };
const secretOf = (address) => new URL(address).hash.slice(1);
const answerOn = (page) => page.getByRole("textbox", { name: "Your answer" });
const saved = (page) => page.getByText("Saved", { exact: true }).waitFor();

async function stop(server) {
	server.kill("SIGKILL");
	await once(server, "exit");
}

function configure(home, settings) {
	mkdirSync(join(home.env.HOME, ".pi/agent"), { recursive: true });
	writeFileSync(join(home.env.HOME, ".pi/agent/askform.json"), JSON.stringify(settings));
}

async function listening(t, port, [program, ...args], HOME) {
	const server = spawn(program, args, { env: { HOME, PATH: process.env.PATH }, cwd: HOME, stdio: "ignore" });
	t.after(() => server.kill("SIGKILL"));
	const answers = () => {
		const socket = connect(port, "127.0.0.1");
		return once(socket, "connect").then(
			() => socket.destroy(),
			() => false,
		);
	};
	await until(answers, program);
}

test("a bookmark and an open tab outlast a restart, even onto another port, and --new-address ends both", async (t) => {
	const home = inbox(t);
	const [id, port] = [home.post(WHY), await freePort()];
	const first = await home.serve("--port", port);
	const page = await visit(t, first.at(id));
	const bookmark = page.url();
	assert.equal(bookmark, `http://127.0.0.1:${port}/${id}`);
	assert.deepEqual(await page.context().cookies(), []);
	const file = join(home.env.HOME, ".local/state/askform/page/address-secret.json");
	assert.equal(statSync(file).mode & 0o077, 0);
	assert.throws(
		() => home.post({ questions: [{ question: "See?", file }] }),
		({ stdout }) => /holds a secret/.test(stdout),
	);

	await stop(first.server);
	const second = await home.serve();
	assert.equal(second.address, first.address);
	await page.goto(`${new URL(bookmark).origin}/#${"0".repeat(32)}`);
	await page.goto(bookmark);
	await saved(page);

	await stop(second.server);
	await answerOn(page).fill("typed while it was away");
	const third = await home.serve("--port", await freePort());
	const elsewhere = await visit(t, third.at(id));
	await until(async () => (await answerOn(elsewhere).inputValue()) === "typed while it was away", "the text");

	const renewed = await home.serve("--new-address", "--port", await freePort());
	assert.notEqual(secretOf(renewed.address), secretOf(first.address));
	await elsewhere.getByText("not signed in").waitFor();
	await answerOn(elsewhere).fill("typed while signed out");
	await elsewhere.reload();
	await elsewhere.getByText("not signed in").waitFor();
	await elsewhere.goto(third.at(id).replace(secretOf(first.address), secretOf(renewed.address)));
	assert.equal(await answerOn(elsewhere).inputValue(), "typed while signed out");
});

test("text of a tab that was closed offline is sent from the inbox's page", async (t) => {
	const home = inbox(t);
	const id = home.post(WHY);
	const { address, at } = await home.serve();
	const page = await visit(t, at(id));
	await page.route("**/exchange", (route) => route.abort());
	await answerOn(page).fill("left behind");
	await page.goto(new URL(address).origin);
	await until(async () => (await (await call(address, `${id}/form`)).text()).includes("left behind"), "the text");
});

test("a public address has to be https, and an origin of its own", (t) => {
	const home = inbox(t);
	const refuses = (args, reason) =>
		assert.throws(
			() => execFileSync(BINARY, ["web", "--no-open", ...args], { env: home.env, stdio: "pipe" }),
			({ status, stderr }) => status === 2 && reason.test(stderr),
		);
	for (const url of ["http://box.example.net", "box.example.net"]) refuses(["--public-url", url], /unencrypted/);
	refuses(["--public-url", "https://box.example.net/askform"], /other pages on that host/);
	for (const url of ["https://", "https://me@box", "https://box:99999", "https://a b"])
		refuses(["--public-url", url], /host name/);
	configure(home, { web: { publicUrl: "http://box.example.net" } });
	refuses([], /web\.publicUrl.*https/);
});

test("only the name that was given is let in", async (t) => {
	const [home, port] = [inbox(t), await freePort()];
	const { address } = await home.serve("--port", port, "--public-url", "HTTPS://Box.example.net:443/");
	assert.match(address, /^https:\/\/box\.example\.net\/#[\da-f]{32}$/);
	async function status(host, origin) {
		const headers = { host, authorization: `Bearer ${secretOf(address)}`, ...(origin && { origin }) };
		const [response] = await once(request(`http://127.0.0.1:${port}/inbox.json`, { headers }).end(), "response");
		return response.resume().statusCode;
	}
	const [own, local] = ["box.example.net", `127.0.0.1:${port}`];
	for (const [host, origin] of [[own], [`${own}:443`], [own, `https://${own}`], [local, `https://${own}`]])
		assert.equal(await status(host, origin), 200, `${host} ${origin}`);
	for (const [host, origin] of [
		[`${own}:8443`],
		[`x.${own}`],
		[own, `http://${own}`],
		[own, `https://${own}:8443`],
		[local, "https://example.net"],
	])
		assert.equal(await status(host, origin), 403, `${host} ${origin}`);
});

/** The code on a terminal's screen, as a picture of 8 dots to a module. */
function scan(screen, folder) {
	const lines = screen.split("\n").filter((line) => /[▀▄█]/.test(line));
	const width = Math.max(...lines.map((line) => line.length)) + 4;
	const modules = ["", "", ...lines, "", ""].flatMap((line) =>
		["▀█", "▄█"].map((dark) =>
			[...line.padEnd(width)].map((cell) => (dark.includes(cell) ? "0 " : "255 ").repeat(8)).join(""),
		),
	);
	const picture = join(folder, "code.pgm");
	writeFileSync(
		picture,
		`P2 ${width * 8} ${modules.length * 8} 255\n${modules.map((row) => `${row}\n`.repeat(8)).join("")}`,
	);
	return execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", picture], { encoding: "utf8" }).trim();
}

test("a phone scans the code, gets a push message, and answers through a proxy with TLS", async (t) => {
	const home = inbox(t);
	const { HOME } = home.env;
	const [port, tls, push] = [await freePort(), await freePort(), await freePort()];
	const [origin, topic] = [`https://localhost:${tls}`, `http://127.0.0.1:${push}/mine`];
	writeFileSync(
		join(HOME, "Caddyfile"),
		`{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n${origin} {\nbind 127.0.0.1\ntls internal
log {\noutput file access.log\n}\nreverse_proxy 127.0.0.1:${port}\n}\n`,
	);
	await listening(t, tls, ["caddy", "run"], HOME);
	await listening(t, push, ["ntfy", "serve", "--listen-http", `127.0.0.1:${push}`], HOME);
	configure(home, { web: { publicUrl: origin }, notify: ["ntfy", "publish", "--click", "{url}", topic, "{body}"] });
	const pushed = (title) =>
		until(async () => {
			const lines = (await (await fetch(`${topic}/json?poll=1`)).text()).split("\n").filter(Boolean);
			return lines.map((line) => JSON.parse(line)).find(({ message }) => message.startsWith(title));
		}, "the push message");

	const before = home.post({ title: "Before {url}", ...WHY });
	const first = await pushed("Before {url}");
	assert.equal(first.click, undefined, "no page is served yet");
	answerByScript(home.env, before, { why: "done" });

	const env = { ...home.env, ASKFORM_LOG: join(HOME, "askform.log") };
	const terminal = new Terminal(BINARY, ["web", "--no-open", "--port", port], { env, cwd: HOME, size: [80, 30] });
	t.after(() => terminal.kill());
	await terminal.waitFor(`forward to 127.0.0.1:${port}`);
	const address = scan(terminal.screen(), HOME);
	assert.equal(address, terminal.screen().split("\n")[0].trim());
	// Caddy makes its certificate only after it has started to listen.
	const page = await until(() => visit(t, address, { ...PHONE, ignoreHTTPSErrors: true }).catch(() => false), "TLS");
	await page.getByText("Nothing is waiting").waitFor();

	const id = home.post({ title: "Storage", questions: [STORE] });
	const message = await pushed("Storage");
	assert.equal(message.click, `${origin}/${id}`);
	const stranger = await visit(t, message.click, { ignoreHTTPSErrors: true });
	await stranger.getByText("not signed in").waitFor();
	assert.doesNotMatch(await stranger.content(), /Storage/);

	await page.goto(message.click);
	await page.getByText("Redis").tap();
	await page.getByRole("button", { name: "Submit" }).tap();
	assert.deepEqual(values((await home.result(id)).answers[0]), ["Redis"]);
	const logs = ["access.log", "askform.log"]
		.map((name) => join(HOME, name))
		.filter(existsSync)
		.map((file) => readFileSync(file, "utf8"));
	assert.match(logs[0], /exchange/);
	for (const text of [...logs, JSON.stringify([message, await home.result(id)])])
		assert.ok(!text.includes(secretOf(address)));
});
