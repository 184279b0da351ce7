/** Actions that no server has saved yet, in the browser's storage. Each tab has a key of its own. */
import type { Action } from "./wire.ts";

const VERSION = 1;
const TAB = Date.now();

/** Oldest tab first. A browser that keeps nothing throws on every use of its storage. */
function kept(form: string): [string, Action[]][] {
	try {
		const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${form} `));
		const stored = keys.sort().map((key) => ({ key, ...JSON.parse(localStorage.getItem(key) ?? "{}") }));
		return stored.filter(({ version }) => version === VERSION).map(({ key, actions }) => [key, actions]);
	} catch {
		return [];
	}
}

export const keptFor = (form: string): Action[] => kept(form).flatMap(([, actions]) => actions);

export const textsIn = (actions: Action[]): string[] =>
	actions.flatMap((action) => (action.action === "type" ? [action.text] : []));

/** What other tabs have left becomes this one's. */
export function adopt(form: string): Action[] {
	const [others, actions] = [kept(form), keptFor(form)];
	if (keep(form, actions)) for (const [key] of others) localStorage.removeItem(key);
	return actions;
}

/** False if they could not be kept. */
export function keep(form: string, actions: Action[]): boolean {
	try {
		if (actions.length === 0) localStorage.removeItem(`${form} ${TAB}`);
		else localStorage.setItem(`${form} ${TAB}`, JSON.stringify({ version: VERSION, actions }));
		return true;
	} catch {
		return actions.length === 0;
	}
}
