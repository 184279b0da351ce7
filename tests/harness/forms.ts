export const RICH = "ask_rich_questions";

export const DROP_TABLE = {
	questions: [{ id: "drop", question: "Drop the table?", options: [{ label: "Yes" }, { label: "No" }] }],
};

export const TEXT_QUESTION = { questions: [{ id: "log", question: "What did it print?" }] };

/** The same yes-or-no question for each tool, and the keys that answer "Yes" and submit. */
export const EVERY_TOOL = [
	[RICH, DROP_TABLE, ["Enter", "Enter"]],
	["ask_user_question", DROP_TABLE, ["Enter"]],
	[
		"pi_choices",
		{ questions: [{ type: "radio", id: "drop", question: "Drop the table?", options: ["Yes", "No"] }] },
		["Enter"],
	],
	[
		"checkbox_picker",
		{ title: "Drop the table?", sections: [{ heading: "S", items: [{ id: "Y", label: "Yes" }] }] },
		["Space", "Enter"],
	],
];

export const labels = (answer) => answer.selected.map((choice) => choice.label);
