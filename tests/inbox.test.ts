/** Forms that outlive their call, and forms that are answered away from Pi. */
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { test } from "node:test";
import { DROP_TABLE, labels, RICH, TEXT_QUESTION } from "./harness/forms.ts";
import { createHome } from "./harness/home.ts";
import { call, openForm, ROOT, say, sleep, startPi, testExtension } from "./harness/pi.ts";
import { until } from "./harness/terminal.ts";
import { answerByScript, BINARY, waitingIn } from "./mcp/clients.ts";

const LATER = { ...DROP_TABLE, wait: false };
const letters = (pi) => pi.home.entries().filter((entry) => entry.customType === "rich-answers");
const toldOf = (pi, text) => JSON.stringify(pi.model.requests.at(-1).messages).split(text).length - 1;

async function leftWaiting(t, form = LATER, options = {}) {
	const pi = await openForm(t, RICH, form, "Waiting for you:", options);
	return [pi, await pi.result()];
}

test("wait: false returns at once, a key opens the form, and its answers come once", async (t) => {
	const [pi, { details, text }] = await leftWaiting(t);
	assert.deepEqual(details, { status: "pending", cancelled: true, answers: [], id: details.id });
	assert.match(text, /decided nothing yet/);
	await pi.keys("AltA");
	await pi.form("esc answer later");
	await pi.keys("Space", "Escape");
	await pi.waitFor("Waiting for you:");
	await pi.prompt("/rich-questions inbox");
	await pi.form("Which form");
	await pi.keys("Enter");
	await pi.form("(•) Yes");
	await pi.keys("Enter", "Enter");
	await pi.until(() => toldOf(pi, "The user submitted") === 1, "the model to hear of it");
	await pi.waitForGone("Waiting for you:");
	const again = await pi.restart();
	await sleep(600);
	assert.deepEqual(
		letters(again).map(({ details }) => [details.id, labels(details.answers[0])]),
		[[details.id, ["Yes"]]],
	);
});

test("a clone gets the answer to a form that its history has left waiting, and the original does not", async (t) => {
	const [pi, { details }] = await leftWaiting(t);
	await pi.waitFor("DONE");
	await pi.prompt("/clone");
	await pi.waitFor(/cloned/i);
	await pi.waitFor("Waiting for you:");
	answerByScript(pi.home.env, details.id, { drop: "No" });
	await pi.until(() => toldOf(pi, "A script answered") === 1, "the model to hear of it");
	const shown = () => JSON.parse(execFileSync(BINARY, ["show", details.id], { env: pi.home.env }));
	await pi.until(() => shown().delivery === "collected", "the ledger");
});

test("with no hard links and no watcher, Pi still ends a form and hears of a late answer", async (t) => {
	const replies = [call(RICH, LATER), call(RICH, { ...LATER, title: "Second" })];
	const pi = await startPi(t, { replies, args: ["go"], extensions: [testExtension("poor-system.ts"), ROOT] });
	await pi.waitFor("Forms waiting for you: 2");
	answerByScript(pi.home.env, (await pi.result(1)).details.id, { drop: "No" });
	await pi.until(() => toldOf(pi, "A script answered") === 1, "the late answer");
	await pi.waitFor("Waiting for you:");
	await pi.keys("AltA");
	await pi.form("esc answer later");
	await pi.keys("Enter", "Enter");
	await pi.until(() => toldOf(pi, "The user submitted") === 1, "Pi's own answer");
});

test("what Pi's model said before it asked is in the inbox, and not in Pi's own form", async (t) => {
	const pi = await startPi(t, {
		replies: [{ ...call(RICH, DROP_TABLE), ...say("Nothing reads that table.") }],
		args: ["go"],
	});
	await pi.form("? help");
	assert.equal(pi.screen().split("Nothing reads that table.").length, 2);
	const { id } = await pi.until(() => waitingIn(pi.home.env)[0], "the form");
	assert.match(JSON.parse(execFileSync(BINARY, ["show", id], { env: pi.home.env })).form.context, /^Nothing reads/);
});

test("answers that were given while Pi was not running arrive when it is, and only there", async (t) => {
	const [pi, { details }] = await leftWaiting(t);
	await pi.kill();
	answerByScript(pi.home.env, details.id, { drop: "No" });
	let next = pi;
	// Each of these is killed a little later in its delivery.
	for (const delay of [0, 30]) next = await sleep(delay).then(() => next.restart());
	await next.until(() => letters(next).length > 0, "the message");
	await next.waitFor("Answered by a script");
	assert.equal(letters(await next.restart()).length, 1);
});

test("answers that come in the middle of a run steer it", async (t) => {
	const { promise: after, resolve } = Promise.withResolvers();
	const [pi, { details }] = await leftWaiting(t, LATER, { replies: [{ ...call("bash", { command: "true" }), after }] });
	answerByScript(pi.home.env, details.id, { drop: "No" });
	await pi.waitForGone("Waiting for you:");
	resolve();
	await pi.waitFor("DONE");
	assert.deepEqual([pi.model.requests.length, toldOf(pi, "A script answered")], [3, 1]);
});

test("a waiting form can be declined, which starts no turn", async (t) => {
	const [pi] = await leftWaiting(t);
	await pi.prompt("/rich-questions inbox");
	await pi.form("Decline a form");
	await pi.keys("Down", "Enter");
	await pi.form("Which form do you decline");
	await pi.keys("Enter");
	await pi.until(() => letters(pi)[0]?.details.status === "cancelled", "the message");
	assert.equal(pi.model.requests.length, 2);
});

test("a blocking form that is answered elsewhere closes once the sentence has ended, and keeps it", async (t) => {
	const pi = await openForm(t, RICH, TEXT_QUESTION, "What did it print?", {
		settings: { notify: ["touch", "{body}"] },
	});
	await pi.type("mine");
	await pi.until(
		() => pi.home.read("What did it print?") === "" && pi.output.includes("]777;notify;askform: Pi"),
		"notifications",
	);
	const [{ id, agent }] = waitingIn(pi.home.env);
	await pi.type(" and");
	answerByScript(pi.home.env, id, { log: "theirs" });
	await pi.type(" the rest");
	await pi.waitFor("mine and the rest");
	assert.deepEqual([agent, (await pi.result()).details.answers[0].text], ["Pi", "theirs"]);
	await pi.waitFor("answered somewhere else");
	await pi.waitFor("DONE");
	await pi.prompt("/rich-questions inbox");
	await pi.form("Unfinished drafts");
	await pi.keys("Enter");
	await pi.waitFor("❯ mine and the rest");
	assert.equal(letters(pi).length, 0);
});

test("a blocking form whose Pi was killed can still be answered", async (t) => {
	const pi = await openForm(t, RICH, DROP_TABLE, "? help");
	await pi.kill();
	const [{ id, askerGone }] = waitingIn(pi.home.env);
	answerByScript(pi.home.env, id, { drop: "No" });
	const next = await pi.restart();
	await next.until(() => toldOf(next, "A script answered") === 1, "the model to hear of it");
	await next.waitForGone("unfinished form");
	assert.ok(askerGone);
});

test("a print-mode Pi asks through the Pi that it runs under, and otherwise has no tool", async (t) => {
	const child = await createHome({ replies: [say("ALONE"), call(RICH, DROP_TABLE)] });
	t.after(() => child.remove());
	const alone = execFile(child.program, [...child.args, "-p", "go"], { env: child.env, cwd: child.path });
	alone.stdin.end();
	await until(
		() => alone.exitCode === 0,
		() => "the exit",
	);
	assert.ok(!child.offeredTools().includes(RICH));

	const command = `cd ${child.path}; PI_CODING_AGENT_DIR=.pi/agent ${[child.program, ...child.args].join(" ")} -p go </dev/null`;
	const pi = await startPi(t, { replies: [call("bash", { command })] });
	await pi.prompt("delegate");
	await pi.form("Pi subagent · askform-test");
	await pi.keys("Down", "Enter", "Enter");
	assert.match((await pi.result()).text, /DONE/);
	assert.deepEqual(labels((await child.result()).details.answers[0]), ["No"]);
});
