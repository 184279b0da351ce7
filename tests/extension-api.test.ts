/** The bridges and events, used from other extensions. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { DROP_TABLE, labels, RICH } from "./harness/forms.ts";
import { events, logged, order, WITH_NEIGHBOUR } from "./harness/neighbour.ts";
import { fixture, openForm, ROOT, startPi } from "./harness/pi.ts";

test("the pi-choices bridge gives the answers, nothing on cancel, and an error for nonsense", async (t) => {
	const pi = await startPi(t, WITH_NEIGHBOUR);
	const questions = [
		{ type: "radio", id: "scope", question: "Scope?", options: ["All"], allowOther: true },
		{ type: "checkbox", id: "features", question: "Features?", options: ["A", "B", "C"] },
		{ type: "input", id: "lang", question: "Language?", placeholder: "e.g. Chinese" },
	];
	await order(pi, "choices", questions);
	await pi.form(/Bridged.*Question 1 \/ 3/);
	await pi.keys("Down", "Enter", "Some", "Enter", "Space", "Down", "Down", "Space", "Enter");
	await pi.waitFor("e.g. Chinese");
	await pi.keys("中文", "Enter");
	assert.deepEqual(await logged(pi, "choices"), { scope: "Some", features: ["A", "C"], lang: "中文" });
	await order(pi, "choices", questions);
	await pi.form("Scope?");
	await pi.keys("Escape");
	assert.equal(await logged(pi, "choices", 1), undefined);
	await order(pi, "choices", []);
	assert.match((await logged(pi, "choices", 2)).threw, /there are none/);
});

test("rpiv's events and askform's go out in order", async (t) => {
	const pi = await openForm(t, "ask_user_question", DROP_TABLE, "? help", WITH_NEIGHBOUR);
	await pi.keys("Enter");
	await logged(pi, "askform:closed");
	const [prompt, blocked, opened, unblocked, closed] = events(pi);
	const options = ["Yes", "No"].map((label) => ({ label, description: "", hasPreview: false }));
	assert.deepEqual(prompt, {
		name: "rpiv:ask-user:prompt",
		data: { questions: [{ question: "Drop the table?", header: "Drop", multiSelect: false, options }] },
	});
	assert.deepEqual([blocked.data, unblocked.data], [{ active: true }, { active: false }]);
	assert.deepEqual(closed.data, { formId: opened.data.formId, status: "submitted" });
});

test("the first answer wins, and a late one is rejected", async (t) => {
	const pi = await openForm(t, RICH, DROP_TABLE, "? help", WITH_NEIGHBOUR);
	const { formId } = await logged(pi, "askform:opened");
	await order(pi, "emit", ["askform:answer", { formId, answers: { drop: "Maybe later" } }]);
	await order(pi, "emit", ["askform:answer", { formId, answers: { drop: "Yes" } }]);
	const { details, text } = await pi.result();
	assert.deepEqual([details.answers[0].text, details.via], ["Maybe later", "script"]);
	assert.match(text, /^A script answered/);
	await pi.waitFor(/script/i);
	assert.equal((await logged(pi, "askform:rejected")).formId, formId);
});

test("the example extension answers from outside, after an invalid answer leaves the form open", async (t) => {
	const extensions = [ROOT, join(ROOT, "examples", "answer-from-outside.ts")];
	const pi = await openForm(t, RICH, fixture("plan.json"), "? help", { extensions });
	assert.deepEqual(
		JSON.parse(pi.home.read("answers.json.questions"))[0].options.map(({ value }) => value),
		["pg", "redis"],
	);
	pi.home.write("answers.json", { store: "pg" });
	assert.match(await pi.until(() => pi.home.read("answers.json.error"), "the rejection"), /workers/);
	assert.ok(pi.shows("? help"));
	pi.home.write("answers.json", { store: "pg", workers: ["Billing"] });
	assert.deepEqual((await pi.result()).details.answers.map(labels), [["Postgres"], ["Billing"], []]);
	await pi.waitForGone("? help");
});
