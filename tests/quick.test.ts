/** The shortcuts and the previews, in the real Pi. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { RICH } from "./harness/forms.ts";
import { call, fixture, openForm } from "./harness/pi.ts";
import { startRpc } from "./harness/rpc.ts";

const withPreviews = (...previews) => ({
	questions: [{ question: "Which?", options: previews.map((preview, n) => ({ label: `O${n}`, preview })) }],
});
const mermaid = (source) => `\`\`\`mermaid\n${source}\n\`\`\``;

test("the interview takes three keys, and the transcript says how it was answered", async (t) => {
	const pi = await openForm(t, RICH, fixture("interview.json"), "R accept rest");
	await pi.keys("R", "Enter", "Enter");
	assert.equal((await pi.result()).details.answers.filter((answer) => answer.accepted).length, 9);
	await pi.waitFor("8 ✓ Payload: Fat (as recommended)");
});

test("the shortcuts work in Pi's editor, and typing replaces a short default", async (t) => {
	const questions = [{ question: "Port?", default: "80" }, { question: "Why?" }, { question: "Host?", default: "a" }];
	const pi = await openForm(t, RICH, { questions }, "type to replace");
	await pi.keys("4", "4", "3", "Tab", "\x1bd", "\x1br", "\x1bu", "\x1be");
	await pi.form("Review your answers");
	await pi.keys("Enter");
	const { answers } = (await pi.result()).details;
	assert.deepEqual(
		answers.map(({ text, delegated }) => text ?? delegated),
		["443", true, true],
	);
});

test("an RPC client can accept, delegate and ask back", async (t) => {
	const rpc = await startRpc(t, { replies: [call(RICH, fixture("interview.json"))] });
	rpc.send({ type: "prompt", message: "go" });
	await rpc.answer("or ask it", "Ask a question", "why?", "Accept the", "or ask it", "decide this", "Submit");
	const { answers } = (await rpc.home.result()).details;
	assert.deepEqual([answers[0].asks, answers[1].accepted, answers[10].delegated], ["why?", true, true]);
});

test("Mermaid is drawn, and a diagram that is broken is its source", async (t) => {
	const pi = await openForm(
		t,
		RICH,
		withPreviews(mermaid("graph LR\nA[Order] --> B[Queue]"), mermaid("graph LR\nA[Order --> ")),
		"? help",
	);
	assert.match(pi.screen(), /│ Order ├─+[▶►]│ Queue │/);
	await pi.keys("Down");
	await pi.waitFor("A[Order -->");
});

test("a web address is a link where the terminal has them, and nothing else is", async (t) => {
	const form = withPreviews("[docs](https://example.com/a) [run](file:///bin/sh)");
	const pi = await openForm(t, RICH, form, "docs (https://example.com/a)", { env: { TERM_PROGRAM: "WezTerm" } });
	assert.ok(pi.output.includes("]8;;https://example.com/a") && !pi.output.includes("]8;;file:"));
});
