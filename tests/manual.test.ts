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

test("every link in the manual leads to a file", () => {
	const links = globSync(["*.md", "docs/*.md"], { cwd: ROOT }).flatMap((page) =>
		[...readFileSync(join(ROOT, page), "utf8").matchAll(/\]\(([^):#]+)[)#]/g)].map(([, target]) =>
			join(ROOT, dirname(page), target),
		),
	);
	assert.ok(links.length > 10);
	assert.deepEqual(
		links.filter((path) => !existsSync(path)),
		[],
	);
});
