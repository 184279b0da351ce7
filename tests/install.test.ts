import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { call as request } from "./harness/browser.ts";
import { DROP_TABLE, RICH } from "./harness/forms.ts";
import { createHome } from "./harness/home.ts";
import { call, Pi, ROOT } from "./harness/pi.ts";

test("the tarball installs, runs and serves its page with no Rust", async (t) => {
	const PATH = [dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);
	const home = await createHome({ extensions: [], replies: [call(RICH, DROP_TABLE)], env: { PATH } });
	t.after(async () => {
		await home.terminal?.kill();
		home.remove();
	});
	// Packed from a copy without `prepare`, so that the engine is not rebuilt under the other tests.
	const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
	const copy = join(home.path, "copy");
	for (const name of manifest.files) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
	cpSync(join(ROOT, ".gitignore"), join(copy, ".gitignore"));
	writeFileSync(join(copy, "package.json"), JSON.stringify(manifest));
	const tarball = join(copy, execFileSync("npm", ["pack", "--silent"], { cwd: copy, encoding: "utf8" }).trim());
	const { PI_OFFLINE: _offline, ...env } = home.env;
	execFileSync(home.program, ["install", `npm:pi-askform@file:${tarball}`], {
		cwd: home.path,
		env: { ...env, npm_config_offline: "true" },
		stdio: "pipe",
	});

	const pi = await new Pi(home).ready();
	await pi.prompt("go");
	await pi.form("? help");
	await pi.keys("o");
	await pi.waitFor("http://127.0.0.1");
	const [address] = pi.screen().match(/http:\S+/);
	assert.match(await (await request(address, `${new URL(address).pathname.slice(1)}/form`)).text(), /"outline"/);
	await pi.keys("Enter", "Enter");
	assert.equal((await pi.result()).details.status, "submitted");
});

test("the engine is small, and holds no path of the machine that built it", () => {
	for (const [name, limit] of [
		["askform.wasm", 3_200_000],
		["page.wasm", 4_200_000],
	]) {
		const wasm = readFileSync(join(ROOT, "extensions", name));
		assert.ok(wasm.length < limit, `${name}: ${wasm.length} bytes`);
		assert.ok(!wasm.includes(ROOT) && !wasm.includes(join(homedir(), ".cargo")));
	}
});
