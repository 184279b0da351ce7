/** What the scripted models ask. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const option = (label) => ({ label, description: `About ${label}` });

export const asked = (question, header, multiSelect) => ({
	question,
	header,
	multiSelect,
	options: [option("Postgres"), option("Redis")],
});

/** For an agent's own question tool. */
export const NATIVE = { questions: [asked("Which store?", "Store", false)] };

function planned(request) {
	const [file] = request.match(/\/[^\s"`]+\/plans\/[\w-]+\.md/);
	mkdirSync(dirname(file), { recursive: true });
	writeFileSync(file, "# Plan\n\nDrop the table.\n");
	return {};
}

export const PLANNING = [
	["ToolSearch", { query: "select:ExitPlanMode" }],
	["ExitPlanMode", planned],
];
