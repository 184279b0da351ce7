import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT, startPi } from "./harness/pi.ts";

test("the manual's extension asks through the bridge", async (t) => {
	const [, source] = /```ts\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs", "extensions.md"), "utf8"));
	const pi = await startPi(t, { files: { ".pi/agent/extensions/deploy.ts": source } });
	await pi.prompt("/deploy");
	await pi.form("Deploy where?");
	await pi.keys("Enter", "Enter");
	await pi.waitFor("Chosen: staging");
});

test("every link in the manual leads to a file, and to a heading in it", () => {
	const anchorsOf = (path) =>
		[...readFileSync(path, "utf8").matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
			heading
				.toLowerCase()
				.replace(/[^\w -]/g, "")
				.replaceAll(" ", "-"),
		);
	const links = globSync(["*.md", "docs/*.md"], { cwd: ROOT }).flatMap((page) =>
		[...readFileSync(join(ROOT, page), "utf8").matchAll(/\]\(([^):#]*)(?:#([^)]+))?\)/g)].map(([, target, anchor]) => [
			target ? join(ROOT, dirname(page), target) : join(ROOT, page),
			anchor,
		]),
	);
	assert.ok(links.length > 10);
	assert.deepEqual(
		links.filter(([path, anchor]) => !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor))),
		[],
	);
});
