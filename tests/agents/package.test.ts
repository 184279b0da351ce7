import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { globSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { inbox } from "../harness/browser.ts";
import { ROOT } from "../harness/home.ts";
import { Terminal } from "../harness/terminal.ts";
import { BINARY, environment, STORE, values } from "../mcp/clients.ts";

const TARGET = `${process.arch === "arm64" ? "aarch64" : "x86_64"}-unknown-linux-gnu`;

/** `ASKFORM_TARBALLS` names a folder from `npm run release`. Without it, the build under test is packed. */
function install(t, names) {
	const { HOME } = environment(t);
	const folder = process.env.ASKFORM_TARBALLS ?? join(HOME, "dist");
	if (!process.env.ASKFORM_TARBALLS)
		execFileSync("node", [join(ROOT, "scripts/pack.ts"), folder, `${TARGET}=${BINARY}`]);
	const tarballs = globSync(names.map((name) => join(folder, `${name}-[0-9]*.tgz`)));
	execFileSync("npm", ["install", "--global", "--offline", "--prefix", join(HOME, "a prefix"), ...tarballs], {
		cwd: HOME,
	});
	mkdirSync(join(HOME, "bin"));
	symlinkSync(process.execPath, join(HOME, "bin", "node"));
	return { launcher: join(HOME, "a prefix/bin/askform"), PATH: join(HOME, "bin") };
}

test("the tarballs install outside the checkout, and work with nothing but Node on the PATH", async (t) => {
	const { launcher, PATH } = install(t, ["askform", `askform-linux-${process.arch}`]);
	const home = inbox(t, { PATH }, launcher);
	const id = home.post({ questions: [STORE] });
	assert.throws(() => home.run(["wait", id, "--timeout", "0"]), { status: 75 });
	assert.match(await (await fetch(`${dirname((await home.serve(id)).address)}/app.js`)).text(), /Preact/);

	const terminal = new Terminal(launcher, ["inbox"], { env: home.env, cwd: home.env.HOME });
	t.after(() => terminal.kill("SIGTERM"));
	await terminal.waitFor("Which store?");

	home.run(["setup", "claude"]);
	const { command } = JSON.parse(readFileSync(join(home.env.HOME, ".claude/settings.json"))).hooks.PreToolUse[0]
		.hooks[0];
	assert.match(command, /askform-linux-\w+\/askform' hook claude/);
	assert.equal(spawnSync("/bin/sh", ["-c", command], { env: { HOME: home.env.HOME }, input: "{}" }).status, 0);
	home.run(["answer", id, "--answers", "-"], '{"store":"Redis"}');
	assert.deepEqual(values((await home.result(id)).answers[0]), ["Redis"]);
});

test("a launcher without its binary says so", (t) => {
	const { status, stderr } = spawnSync(install(t, ["askform"]).launcher, ["--version"], { encoding: "utf8" });
	assert.deepEqual([status, stderr.includes("is not installed")], [1, true]);
});
