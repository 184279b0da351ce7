/** What it costs a new form to look up what the user said last time. */
import { sleep } from "../tests/harness/pi.ts";
import { Terminal } from "../tests/harness/terminal.ts";
import { usualForm } from "./forms.ts";
import { askform, fill } from "./inbox.ts";
import { ASKFORM, alternately, ask, BINARY, row, table } from "./measure.ts";

/** Only the user's own answers are remembered, so these are given by keys. */
async function decide(home) {
	const questions = usualForm(100).questions.reverse();
	for (const { options } of questions) options[0].recommended = true;
	askform(home, ["ask", "--no-wait"], { questions });
	const terminal = new Terminal(BINARY, ["inbox"], { env: home.env });
	await terminal.waitFor("1 waiting").then(() => terminal.keys("Enter"));
	await terminal.waitFor("Plan 100.1").then(() => sleep(400));
	await terminal.keys("R", "Enter");
	await terminal.waitFor("not collected yet");
	await terminal.kill();
}

export async function lastTime(rounds) {
	const history = (home) => {
		fill(home, 10_000, true);
		return decide(home);
	};
	const projects = {
		"No past forms": {},
		"10,000 ended forms, and a hint on each question": { prepare: history, shows: "last time" },
	};
	const measured = await alternately(rounds, Object.values(projects), (options) =>
		ask(ASKFORM, usualForm(), { idle: 4000, ...options }),
	);
	table("Project", "Call to first frame (ms)");
	for (const [index, name] of Object.keys(projects).entries()) row(name, measured("open")[index]);
}
