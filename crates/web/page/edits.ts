/** The engine's edits, and how one looks until the server has said what it really does. */
import type { Action, AnswerView, Snapshot } from "./wire.ts";

export type Slot =
	| "additional"
	| { answer: number }
	| { questionNote: number }
	| { choiceNote: [number, number] }
	| { asks: number }
	| { comment: [number, number, number] };

export type Edit =
	| { edit: "choose"; question: number; choices: number[] }
	| { edit: "tick"; question: number; choices: number[]; on: boolean }
	| { edit: "rank"; question: number; choice: number; place: number }
	| { edit: "assign"; question: number; rows: number[]; option: number | null }
	| { edit: "clear" | "preferText" | "confirm" | "delegate"; question: number }
	| { edit: "putBack"; slot: Slot; id: number }
	| { edit: "acceptRest" | "delegateRest" };

export const keyOf = (slot: Slot): string => JSON.stringify(slot);

function echoOn({ choices, cells, wordsGoAfterChoice }: AnswerView, edit: Edit): Partial<AnswerView> {
	switch (edit.edit) {
		case "choose":
			return { choices: edit.choices, textCounts: false, wordsGo: wordsGoAfterChoice };
		case "preferText":
			return { choices: [], textCounts: true };
		case "tick": {
			const [before, changed] = [new Set(choices), new Set(edit.choices)];
			return { choices: [...(edit.on ? before.union(changed) : before.difference(changed))] };
		}
		case "rank":
			return { choices: choices.filter((choice) => choice !== edit.choice).toSpliced(edit.place, 0, edit.choice) };
		case "assign": {
			const rows = new Set(edit.rows);
			return { cells: cells.map((cell, row) => (rows.has(row) ? edit.option : cell)) };
		}
		default:
			return {};
	}
}

export function echo(snapshot: Snapshot, action: Action): Snapshot {
	if (action.action === "type") return { ...snapshot, texts: { ...snapshot.texts, [keyOf(action.slot)]: action.text } };
	if (action.action !== "edit") return snapshot;
	const { edit } = action;
	if (edit.edit === "putBack") {
		const aside = snapshot.asides.find(({ slot, id }) => id === edit.id && keyOf(slot) === keyOf(edit.slot));
		if (!aside) return snapshot;
		return {
			...snapshot,
			texts: { ...snapshot.texts, [keyOf(aside.slot)]: aside.text },
			asides: snapshot.asides.filter((other) => other !== aside),
		};
	}
	const isEdited = (index: number): boolean => "question" in edit && edit.question === index;
	const questions = snapshot.questions.map((it, index) => (isEdited(index) ? { ...it, ...echoOn(it, edit) } : it));
	return { ...snapshot, questions };
}
