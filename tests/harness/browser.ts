/** Real Chromium, and the real binary's server. */
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import { BINARY, environment } from "../mcp/clients.ts";
import { until } from "./terminal.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const PNG = Buffer.from(
	"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
	"base64",
);

export function launch() {
	const found = process.env.PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
	return chromium.launch({ executablePath: process.env.CHROMIUM ?? found.find(existsSync), args: QUIET });
}

/** Gives the way to open pages in one browser, which lasts for the test file. */
export function sharedBrowser() {
	let browser = null;
	after(async () => (await browser)?.close());
	return async (t, address, options = {}) => {
		browser ??= launch();
		const context = await (await browser).newContext({ viewport: { width: 1280, height: 800 }, ...options });
		t.after(() => context.close());
		const page = await context.newPage();
		page.errors = [];
		page.on("pageerror", (error) => page.errors.push(error.message));
		await page.goto(address);
		await page.locator(".page:not([inert]), .sheet").waitFor();
		return page;
	};
}

export async function violations(page) {
	await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
	const { violations } = await page.evaluate(() => globalThis.axe.run({ iframes: false }));
	return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}

/** A request as the page at this address makes it. */
export function call(address, path, body) {
	const { origin, hash } = new URL(address);
	const headers = { origin, authorization: `Bearer ${hash.slice(1)}` };
	return fetch(`${origin}/${path}`, { method: body === undefined ? "GET" : "POST", headers, body });
}

/** A port that no other test's server will take. */
export async function freePort() {
	const server = createServer().listen(0, "127.0.0.1");
	await once(server, "listening");
	const { port } = server.address();
	await once(server.close(), "close");
	return String(port);
}

/** A program for `$BROWSER` that only writes down its address. */
export function fakeOpener(folder) {
	const [program, log] = [join(folder, "my browser"), join(folder, "opened")];
	writeFileSync(program, `#!/bin/sh\necho "$1" >> "${log}"\n`);
	chmodSync(program, 0o755);
	const all = () => (existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : []);
	const opened = () => all().at(-1) ?? false;
	return { program, opened, count: () => all().length, address: () => until(opened, "the browser to be opened") };
}

/** An inbox of the test's own. Forms are asked from its home folder. */
export function inbox(t, variables = {}, binary = BINARY) {
	const env = { ...environment(t), ...variables };
	const options = { env, cwd: env.HOME, encoding: "utf8", maxBuffer: 2 ** 28 };
	const run = (args, input) => execFileSync(binary, args, { ...options, input });
	return {
		env,
		run,
		post: (form) => JSON.parse(run(["ask", "--no-wait"], JSON.stringify(form))).id,
		// It must not block, since a page's requests may pass through this process.
		result: async (id) =>
			JSON.parse((await promisify(execFile)(binary, ["wait", id, "--timeout", "20"], options)).stdout),
		async serve(...args) {
			const server = spawn(binary, ["web", "--no-open", ...args], { env, stdio: ["ignore", "pipe", "inherit"] });
			t.after(() => server.kill());
			const [address] = await once(createInterface(server.stdout), "line");
			return { address, server, at: (id) => address.replace("/#", `/${id}#`) };
		},
	};
}
