/** Actions that no server has saved yet, in the browser's storage. Each tab has a key of its own. */

import type { Action, Numbered } from "./wire.ts";

const VERSION = 2;
const OPENED_AT = Date.now();
/** Names this tab in every action that is made in it. */
export const TAB = 1 + Math.floor(Math.random() * (2 ** 32 - 1));

/** Version 1 numbered nothing. Its key has the time at which its tab was opened, which is before any of its actions. */
function numbered(key: string, actions: Action[]): Numbered[] {
	const at = Number(key.split(" ")[1]);
	return actions.map((action, index) => ({ ...action, writer: at % 2 ** 32, seq: index + 1, at }));
}

/** Oldest tab first. A browser that keeps nothing throws on every use of its storage. */
function kept(form: string): [string, Numbered[]][] {
	try {
		const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${form} `));
		const stored = keys.sort().map((key) => ({ key, ...JSON.parse(localStorage.getItem(key) ?? "{}") }));
		const known = stored.filter(({ version }) => version === 1 || version === VERSION);
		return known.map(({ key, version, actions }) => [key, version === 1 ? numbered(key, actions) : actions]);
	} catch {
		return [];
	}
}

/** Each tab's in the order in which they were made. Two tabs may both have taken some over. */
export function keptFor(form: string): Numbered[] {
	const all = kept(form).flatMap(([, actions]) => actions);
	const once = new Map(all.map((action) => [`${action.writer} ${action.seq}`, action]));
	return [...once.values()].sort((a, b) => a.at - b.at || a.seq - b.seq);
}

export const textsIn = (actions: Action[]): string[] =>
	actions.flatMap((action) => (action.action === "type" ? [action.text] : []));

/** What other tabs have left becomes this one's. */
export function adopt(form: string): Numbered[] {
	const [others, actions] = [kept(form), keptFor(form)];
	if (keep(form, actions)) for (const [key] of others) localStorage.removeItem(key);
	return actions;
}

/** False if they could not be kept. */
export function keep(form: string, actions: Numbered[]): boolean {
	const key = `${form} ${OPENED_AT} ${TAB}`;
	try {
		if (actions.length === 0) localStorage.removeItem(key);
		else localStorage.setItem(key, JSON.stringify({ version: VERSION, actions }));
		return true;
	} catch {
		return actions.length === 0;
	}
}
