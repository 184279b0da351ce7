import assert from "node:assert/strict";
import { lstatSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DROP_TABLE, RICH } from "./harness/forms.ts";
import { call, Pi, startPi } from "./harness/pi.ts";

const FILE = ".pi/agent/askform.json";

async function openSetting(pi, number, title) {
	await pi.form("What do you want to change?");
	await pi.keys(String(number), "Enter");
	await pi.form(title);
}

test("the menu edits the file in place, through a symlink, and changes apply at once", async (t) => {
	const files = { "dotfiles/askform.json": '\ufeff// mine\r\n{\r\n  "future": true,\r\n}\r\n' };
	const pi = await startPi(t, { files, replies: [call(RICH, DROP_TABLE)] });
	symlinkSync("../../dotfiles/askform.json", join(pi.home.path, FILE));
	await pi.prompt("/rich-questions settings");
	await openSetting(pi, 6, "[ ] pi_choices");
	await pi.keys("2", "Enter");
	await openSetting(pi, 7, "Move up (up)");
	await pi.keys("/", "(note)", "Enter", "Enter");
	await pi.form("Which keys");
	await pi.keys("CtrlU", "j", "Enter");
	await pi.waitFor("takes j away from “down”");
	await openSetting(pi, 1, "( ) Full screen");
	await pi.keys("Down", "Enter");
	await pi.form("Display: Full screen");
	await pi.keys("Escape");
	await pi.waitForGone("What do you want");

	assert.ok(lstatSync(join(pi.home.path, FILE)).isSymbolicLink());
	assert.match(
		pi.home.read("dotfiles/askform.json"),
		/^\/\/ mine\r\n.*"version": 1.*"future": true.*pi_choices.*"j".*overlay/s,
	);
	await pi.prompt("go");
	await pi.waitFor("j note");
	assert.equal(pi.find("Drop the table?")[1], 1);
	assert.ok(pi.home.offeredTools().includes("pi_choices"));
});

test("two Pi processes that save different keys lose neither", async (t) => {
	const first = await startPi(t);
	t.after(() => first.kill());
	const second = await new Pi(first.home).ready();
	for (const [pi, number] of [
		[first, 2],
		[second, 1],
	]) {
		await pi.prompt("/rich-questions settings");
		await openSetting(pi, number, "(•)");
		await pi.keys("Down");
	}
	await Promise.all([first, second].map((pi) => pi.keys("Enter").then(() => pi.waitFor("What do you want"))));
	assert.deepEqual(JSON.parse(first.home.read(FILE)), { version: 1, bell: false, display: "overlay" });
	await first.kill();
});

for (const [content, notice] of [
	['{"bell": tru', "cannot be read"],
	['{"version": 2}', "newer version"],
]) {
	test(`a file that ${notice === "newer version" ? "is newer" : "is broken"} gets a notice and is never overwritten`, async (t) => {
		const pi = await startPi(t, { files: { [FILE]: content }, size: [250, 40] });
		await pi.waitFor(notice);
		await pi.prompt("/rich-questions settings");
		await openSetting(pi, 2, "(•) On");
		await pi.keys("Down", "Enter");
		await pi.waitFor("was not changed");
		assert.equal(pi.home.read(FILE), content);
	});
}

test("accessible asks through Pi's plain dialogs, and guards them too", async (t) => {
	const pi = await startPi(t, {
		settings: { accessible: true, bell: "loud" },
		replies: [call(RICH, DROP_TABLE)],
		size: [200, 30],
	});
	await pi.waitFor("askform.json: “bell” is ignored");
	await pi.prompt("go");
	const held = setInterval(() => pi.write("\r"), 15);
	await pi.form("1. Yes").finally(() => clearInterval(held));
	await pi.form("1. Yes");
	await pi.keys("Down", "Enter");
	await pi.waitFor("Drop the table? No");
	await pi.keys("Enter");
	assert.match((await pi.result()).text, /Answer: "No"/);
});
