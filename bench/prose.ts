/** How well `askform extract` reads labelled messages: those in `prose.json`, or in the file that `$PROSE` names. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { BINARY, row, table } from "./measure.ts";

const letters = (text = "") => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
/** A form shows these as its Other row. */
const CATCH_ALL = /^(other|otro|outro|autre|sonstig|something else|custom answer|not sure|其他|その他)/i;

function read(text) {
	const { questions } = JSON.parse(execFileSync(BINARY, ["extract"], { input: text }));
	return questions.map((it) => ({ ...it, options: (it.options ?? []).filter(({ label }) => !CATCH_ALL.test(label)) }));
}

function hasOptions(found, { kind, options }) {
	const holds = ({ label, description, preview }, n) =>
		letters([label, description, preview].join("")).includes(letters(options[n]));
	return found.options.length === options.length && (kind === "yesno" || found.options.every(holds));
}

function hasSuggestion(found, { recommended, suggested }) {
	if (recommended !== null) return found.options[recommended]?.recommended === true;
	const [given, wanted] = [letters(found.default), letters(suggested)];
	return given !== "" && (wanted.includes(given.slice(0, 12)) || given.includes(wanted));
}

/** A decision with no question sentence has no one right title, so it is known by its options. */
function find(all, labelled, text) {
	const hasWords = ({ header, question }) =>
		letters([question, header, header, question].join("")).includes(letters(labelled.question));
	const hasSentence = text.split("\n").some((line) => line.includes(labelled.question) && /[?？]/.test(line));
	return (
		all.find(hasWords) ?? all.find((it) => !hasSentence && labelled.kind === "options" && hasOptions(it, labelled))
	);
}

export function prose() {
	const messages = JSON.parse(readFileSync(process.env.PROSE ?? new URL("prose.json", import.meta.url)));
	const results = { found: [], whole: [], suggestions: [], unasked: [], formsForNothing: [] };
	for (const { text, questions } of messages) {
		const all = read(text);
		const left = new Set(all);
		for (const labelled of questions) {
			const found = find([...left], labelled, text);
			left.delete(found);
			results.found.push(found !== undefined);
			results.whole.push(found !== undefined && hasOptions(found, labelled));
			if (labelled.recommended !== null || (labelled.kind === "open" && labelled.suggested))
				results.suggestions.push(found !== undefined && hasSuggestion(found, labelled));
		}
		results.unasked.push(...all.map((it) => left.has(it)));
		if (questions.length === 0) results.formsForNothing.push(all.length > 0);
	}
	const report = (name, outcomes) => {
		const count = outcomes.filter(Boolean).length;
		row(name, `${count} of ${outcomes.length}, ${Math.round((100 * count) / outcomes.length)}%`);
	};
	table("Prose", "Result");
	report("Questions that are found", results.found);
	report("Questions that are whole", results.whole);
	report("Suggested answers that `R` can take", results.suggestions);
	report("Questions of a form that nobody asked", results.unasked);
	report("Messages that ask nothing and give a form", results.formsForNothing);
}
