/** Actions that no server has saved yet, in the browser's storage. Each tab has a key of its own. */
import { request, statusOf } from "./address.ts";

const OPENED_AT = Date.now();
/** Names this tab in every action that is made in it. */
export const TAB = 1 + Math.floor(Math.random() * (2 ** 32 - 1));

const UNREADABLE = 400;

const ownKey = (form: string): string => `${form} ${OPENED_AT} ${TAB}`;

interface Kept {
	key: string;
	form: string;
	openedAt: string;
	json: string;
}

/** Oldest tab first. A browser that keeps nothing throws on every use of its storage. */
function allKept(): Kept[] {
	try {
		return Object.keys(localStorage)
			.sort()
			.flatMap((key) => {
				const [, form, openedAt] = key.match(/^(\w+) (\d+)/) ?? [];
				return form && openedAt ? [{ key, form, openedAt, json: localStorage.getItem(key) ?? "" }] : [];
			});
	} catch {
		return [];
	}
}

/** Sends what other tabs have left of this form, or of all. False if some of it has to be sent again. */
export async function sendKept(id?: string): Promise<boolean> {
	let isDone = true;
	for (const { key, form, openedAt, json } of allKept()) {
		if (form !== (id ?? form) || key === ownKey(form)) continue;
		const response = await request(`${form}/kept?${openedAt}`, json).catch(statusOf);
		// Its tab may still be open, and have added to it.
		if (response === "true" && localStorage.getItem(key) === json) localStorage.removeItem(key);
		isDone &&= response === "true" || response === UNREADABLE;
	}
	return isDone;
}

/** What was typed for a form and has reached no server. Every version of the outbox calls that `text`. */
export function keptTexts(id: string): string[] {
	const texts = new Set<string>();
	for (const { json } of allKept().filter(({ form }) => form === id))
		for (const [, typed] of json.matchAll(/"text":("(?:[^"\\]|\\.)+")/g)) texts.add(JSON.parse(typed as string));
	return [...texts];
}

/** False if it could not be kept. */
export function keep(form: string, json: string): boolean {
	const key = ownKey(form);
	try {
		if (json === "null") localStorage.removeItem(key);
		else localStorage.setItem(key, json);
		return true;
	} catch {
		return json === "null";
	}
}
