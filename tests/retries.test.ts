/** Over MCP, an answer belongs to the call that asked, and a form to the project that asked. */
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { fakeOpener, inbox, sharedBrowser } from "./harness/browser.ts";
import { until } from "./harness/terminal.ts";
import { answerByScript, environment, STORE, sdkClient, TOOL, values, waitingIn } from "./mcp/clients.ts";

const visit = sharedBrowser();
const PLAN = { questions: [{ id: "plan", question: "Approve?", file: "plan.md", options: ["Approve", "Revise"] }] };

/** A server whose calls return as pending at once, beside an open inbox. */
async function impatient(t, options = {}) {
	const home = inbox(t);
	const { at } = await home.serve();
	const args = ["--pending-after", "1"];
	return { ...home, at, ...(await sdkClient(t, { env: home.env, cwd: home.env.HOME, args, ...options })) };
}

test("an approval goes to a retry, and never to a call about a rewritten file", async (t) => {
	const { ask, env } = await impatient(t);
	const write = (text) => writeFileSync(join(env.HOME, "plan.md"), text);
	write("Add an index");
	answerByScript(env, (await ask(PLAN)).id, { plan: "Approve" });
	write("Drop the table");
	assert.equal((await ask(PLAN)).status, "pending");
	write("Add an index");
	assert.deepEqual(values((await ask(PLAN)).answers[0]), ["Approve"]);
});

test("an answer goes neither to another thread nor to a call that comes hours later", async (t) => {
	const { client, env, transport } = await impatient(t, { name: "codex-mcp-client" });
	const ask = async (threadId) =>
		(await client.callTool({ name: TOOL, arguments: { questions: [STORE] }, _meta: { threadId } })).structuredContent;
	const { id } = await ask("one");
	answerByScript(env, id, { store: "Redis" });
	const other = await ask("two");
	assert.ok(other.status === "pending" && other.id !== id);

	// The server sleeps, so that it first sees this answer when that is nine hours old.
	process.kill(transport.pid, "SIGSTOP");
	answerByScript(env, other.id, { store: "Redis" });
	const file = join(env.HOME, ".local/state/askform/forms", other.id, "ending.json");
	const ending = JSON.parse(readFileSync(file, "utf8"));
	writeFileSync(file, JSON.stringify({ ...ending, endedAt: ending.endedAt - 9 * 3_600_000 }));
	process.kill(transport.pid, "SIGCONT");
	const late = await ask("two");
	assert.ok(late.status === "pending" && late.id !== other.id);
	assert.deepEqual(values((await ask("one")).answers[0]), ["Redis"]);
});

test("a client's root is the project, wherever it starts the server", async (t) => {
	const project = join(environment(t).HOME, "shop");
	mkdirSync(project);
	const { ask, env, at } = await impatient(t, { roots: [{ uri: pathToFileURL(project).href }] });
	writeFileSync(join(project, "plan.md"), "The plan of the shop");
	writeFileSync(join(env.HOME, "plan.md"), "Somebody's diary");
	const page = await visit(t, at((await ask(PLAN)).id));
	await page.getByText("The plan of the shop").waitFor();
	assert.match(waitingIn(env)[0].cwd, /\/shop$/);
});

for (const [name, getsDraft] of [
	["claude-code", false],
	["codex-mcp-client", false],
	["test", true],
]) {
	test(`${name} ${getsDraft ? "gets" : "does not get"} a declined draft, and the page says so`, async (t) => {
		const { ask, at, env } = await impatient(t, { name, args: [] });
		const result = ask({ questions: [{ question: "Why?" }] });
		const page = await visit(t, at((await until(() => waitingIn(env)[0], "the form")).id));
		await page.getByRole("textbox", { name: "Your answer" }).fill("a rude first thought");
		page.on("dialog", (dialog) => dialog.accept());
		await page.getByRole("button", { name: "Decline" }).click();
		await page.getByText(getsDraft ? "The asker got what you had entered" : "Nothing was sent").waitFor();
		assert.deepEqual([(await result).status, JSON.stringify(await result).includes("rude")], ["cancelled", getsDraft]);
	});
}

test("a model in a loop gets one tab, a few notifications, and then too_many", async (t) => {
	const env = environment(t);
	const opener = fakeOpener(env.HOME);
	const notified = join(env.HOME, "notified");
	mkdirSync(join(env.HOME, ".pi/agent"), { recursive: true });
	const notify = ["sh", "-c", `echo "$0" >> '${notified}'`, "{body}"];
	writeFileSync(join(env.HOME, ".pi/agent/askform.json"), JSON.stringify({ notify }));
	const { ask } = await sdkClient(t, { env: { ...env, BROWSER: opener.program } });
	const codes = [];
	for (let n = 1; n <= 102; n++) codes.push((await ask({ wait: false, questions: [`Question ${n}?`] })).error?.code);
	assert.deepEqual([codes.slice(99), waitingIn(env).length], [[undefined, "too_many", "too_many"], 100]);
	await until(() => readFileSync(notified, "utf8").includes("100 waiting"), "the last notification");
	assert.deepEqual([readFileSync(notified, "utf8").trim().split("\n").length, opener.count()], [4, 1]);
});
