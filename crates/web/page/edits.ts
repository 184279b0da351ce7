/** The names of the engine's edits, as far as the page makes them. */

export type Slot =
	| "additional"
	| { answer: number }
	| { questionNote: number }
	| { choiceNote: [number, number] }
	| { asks: number }
	| { comment: [number, number, number] };

type Of = { question: number };

export type Edit =
	| { tick: Of & { choices: number[]; on: boolean } }
	| { rank: Of & { choice: number; place: number } }
	| { assign: Of & { rows: number[]; option: number | null } }
	| { preferText: Of }
	| { confirm: Of }
	| { delegate: Of }
	| { putBack: { slot: Slot; id: number } }
	| "acceptRest"
	| "delegateRest";

export const keyOf = (slot: Slot): string => JSON.stringify(slot);
