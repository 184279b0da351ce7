/** Which tools are offered, living beside the packages that askform replaces, and languages. */
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import { DROP_TABLE, EVERY_TOOL, RICH } from "./harness/forms.ts";
import { createHome } from "./harness/home.ts";
import { call, installed, openForm, ROOT, startPi } from "./harness/pi.ts";

const NAMES = EVERY_TOOL.map(([tool]) => tool);
const offered = (home) =>
	home
		.offeredTools()
		.filter((name) => NAMES.includes(name))
		.sort();
const SKILL = { ".pi/agent/skills/audit/SKILL.md": "---\nname: audit\ndescription: Audits\n---\nUse checkbox_picker." };

const WAYS = {
	"--tools": [{ args: ["--tools", "pi_choices"] }, "hi", ["pi_choices"]],
	"--tools +name": [{ args: ["--tools", "+pi_choices"] }, "hi", [RICH, "pi_choices"]],
	"the setting": [{ settings: { tools: ["ask_user_question"] } }, "hi", [RICH, "ask_user_question"]],
	"a context file": [{ files: { "AGENTS.md": "Ask with `pi_choices`." } }, "hi", [RICH, "pi_choices"]],
	"an expanded skill": [{ files: SKILL }, "/skill:audit", [RICH, "checkbox_picker"]],
	"a skill that the model reads": [
		{ files: SKILL, replies: [call("read", { path: Object.keys(SKILL)[0] })] },
		"hi",
		[RICH, "checkbox_picker"],
	],
};

for (const [way, [options, prompt, expected]] of Object.entries(WAYS)) {
	test(`a drop-in tool turns on by ${way}`, async (t) => {
		const pi = await startPi(t, options);
		await pi.prompt(prompt);
		await pi.waitFor("DONE");
		assert.deepEqual(offered(pi.home), expected);
	});
}

async function print(t, options) {
	const home = await createHome(options);
	t.after(() => home.remove());
	const run = promisify(execFile)(home.program, [...home.args, "-p", "use checkbox_picker"], {
		env: home.env,
		cwd: home.path,
	});
	run.child.stdin.end();
	await run;
	return home;
}

test("with no UI a tool is offered only by --tools, and a call returns its contract's error", async (t) => {
	assert.deepEqual(offered(await print(t, {})), []);
	const home = await print(t, {
		args: ["--tools", NAMES.join(",")],
		replies: EVERY_TOOL.map(([tool, args]) => call(tool, args)),
	});
	const [rich, askUser, choices, picker] = home.results();
	assert.ok(home.results().every((result) => result.isError));
	assert.deepEqual(
		[rich.details.error.code, askUser.details.error, choices.details.error.code],
		["no_ui", "no_ui", "no_ui"],
	);
	assert.equal(picker.content[0].text, "Checkbox picker cancelled: interactive TUI mode is required.");
});

const PEERS = [installed("@juicesharp/rpiv-ask-user-question"), installed("@juicesharp/rpiv-i18n")];
const ORDERS = {
	first: { extensions: [ROOT, ...PEERS] },
	last: { extensions: [...PEERS, ROOT] },
	"from the settings": { extensions: [], piSettings: { packages: [ROOT, ...PEERS] } },
};

for (const [order, options] of Object.entries(ORDERS)) {
	test(`loaded ${order}, askform leaves rpiv its tool, its flag and /languages`, async (t) => {
		const replies = [
			call("ask_user_question", {
				questions: [
					{ question: "Theirs?", header: "H", options: ["A", "B"].map((label) => ({ label, description: label })) },
				],
			}),
		];
		const pi = await openForm(t, RICH, DROP_TABLE, "abbrechen", { ...options, replies, args: ["--locale", "de"] });
		await pi.keys("Enter", "Enter");
		await pi.form(/1\. A/);
		await pi.keys("Enter");
		await pi.waitFor("DONE");
		await pi.prompt("/languages");
		await pi.waitFor("System default");
	});
}

test("--locale and /languages work alone, and the model still reads English", async (t) => {
	const flagged = await openForm(t, RICH, DROP_TABLE, "取消", {
		args: ["--locale=zh_CN"],
		env: { LANG: "de_DE.UTF-8" },
	});
	await flagged.keys("Enter", "Enter");
	assert.match((await flagged.result()).text, /^The user submitted/);

	const pi = await startPi(t, { files: { ".config/rpiv-i18n/locale.json": { locale: "de" } } });
	await pi.keys("/langu");
	await pi.waitFor("languages");
	await pi.keys("Tab", "Enter");
	await pi.form("abbrechen");
	await pi.keys("/", "(fr", "Enter", "Enter");
	await pi.until(() => pi.home.read(".pi/agent/askform.json")?.includes('"fr"'), "the setting");
	await pi.prompt("/rich-questions demo");
	await pi.waitFor("annuler");
});
