import assert from "node:assert/strict";
import { test } from "node:test";
import { DROP_TABLE, EVERY_TOOL, labels, RICH } from "./harness/forms.ts";
import { logged, order, WITH_NEIGHBOUR } from "./harness/neighbour.ts";
import { CURRENT_PI, call, fixture, OLDEST_PI } from "./harness/pi.ts";
import { startRpc } from "./harness/rpc.ts";

const PROMPT = { type: "prompt", message: EVERY_TOOL.map(([tool]) => tool).join(" ") };

for (const [version, pi] of [
	["1.10", CURRENT_PI],
	["0.85", OLDEST_PI],
]) {
	test(`Pi ${version}: all four tools work one prompt at a time`, async (t) => {
		const rpc = await startRpc(t, {
			pi,
			replies: [call(RICH, fixture("plan.json")), ...EVERY_TOOL.slice(1).map(([tool, args]) => call(tool, args))],
		});
		rpc.send(PROMPT);
		await rpc.answer("Other", null, "Add a note", "Redis", "too much", "Redis", "Back", "Postgres");
		await rpc.answer("Mail", "Other", "Fax", "Done", "Sunday", "Submit");
		const [store, workers, window] = (await rpc.home.result()).details.answers;
		assert.deepEqual(
			[labels(store), store.unselected[0].note, labels(workers), workers.text, window.text],
			[["Postgres"], "too much", ["Mail"], "Fax", "Sunday"],
		);
		await rpc.answer("Yes", "Submit", "Yes", "Submit", "Yes", "Done", "Submit");
		for (const index of [1, 2, 3]) assert.match((await rpc.home.result(index)).text, /Yes/);
	});
}

test("an abort closes the prompt, and is no refusal", async (t) => {
	const rpc = await startRpc(t, { replies: [call(RICH, DROP_TABLE)] });
	rpc.send(PROMPT);
	await rpc.next();
	rpc.send({ type: "abort" });
	assert.equal((await rpc.home.result()).details.status, "aborted");
});

test("a time-out is no cancellation", async (t) => {
	const rpc = await startRpc(t, { settings: { timeoutSeconds: 1 }, replies: [call(RICH, DROP_TABLE)] });
	rpc.send(PROMPT);
	assert.ok((await rpc.next()).timeout >= 1000);
	assert.equal((await rpc.home.result()).details.status, "timed_out");
});

test("both bridges work", async (t) => {
	const rpc = await startRpc(t, WITH_NEIGHBOUR);
	await order(rpc, "ask", DROP_TABLE);
	await rpc.answer("No", "Submit");
	assert.deepEqual(labels((await logged(rpc, "ask")).answers[0]), ["No"]);
	await order(rpc, "choices", [{ type: "input", id: "name", question: "Name?" }]);
	await rpc.answer("Ada", "Submit");
	assert.deepEqual(await logged(rpc, "choices"), { name: "Ada" });
});
