/** How many keys some jobs take. Each is pressed in the real Pi, and has to end in a submitted form. */
import { call, fixture, ROOT } from "../tests/harness/pi.ts";
import { longDocument, usualForm } from "./forms.ts";
import { ASKFORM, inPi, row, table } from "./measure.ts";

const recommending = ({ questions }) => ({
	questions: questions.map((it) => ({
		...it,
		options: it.options.map((option, n) => ({ ...option, recommended: n === 1 })),
	})),
});
const JOBS = [
	["Say yes to one question", { questions: [{ question: "Deploy?", options: ["Yes", "No"] }] }, "Enter Enter"],
	["Choose the third option in each of 4 questions", usualForm(), `${"3 Enter ".repeat(4)}Enter`],
	["Take the recommendations of those 4", recommending(usualForm()), "R Enter"],
	["Leave all 4 to the agent", usualForm(), "D Enter"],
	["Take the recommendations of a 12-question interview", fixture("interview.json"), "R Enter Enter"],
	["Triage 60 findings, overruling the first two", fixture("findings.json"), "2 2 R Enter"],
	["Approve a plan", longDocument(200), "1 Enter Enter"],
];

export async function jobs() {
	table("Job", "Keys", "Which");
	for (const [name, form, script] of JOBS) {
		const keys = script.split(" ");
		await inPi(ROOT, { replies: [call(ASKFORM.tool, form)], args: ["go"] }, async (pi) => {
			await pi.form("? help");
			await pi.keys(...keys);
			if ((await pi.result()).details.status !== "submitted") throw new Error(name);
		});
		row(name, String(keys.length), script);
	}
}
