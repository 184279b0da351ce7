/** The test's side of `extensions/neighbour.ts`. */
import { ROOT, testExtension } from "./home.ts";
import { until } from "./terminal.ts";

export const WITH_NEIGHBOUR = { extensions: [ROOT, testExtension("neighbour.ts")] };

export async function order({ home }, action, argument) {
	home.write("order.json", [action, argument]);
	await until(() => home.read("order.json") === undefined, `the neighbour to take "${action}"`);
}

export const events = ({ home }) =>
	(home.read("events.jsonl") ?? "")
		.split("\n")
		.slice(0, -1)
		.map((line) => JSON.parse(line));

export async function logged(pi, name, index = 0) {
	return (await until(() => events(pi).filter((event) => event.name === name)[index], name)).data;
}
