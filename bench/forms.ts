const range = (count) => Array.from({ length: count }, (_, n) => n + 1);

/** 16 lines of markdown and code. */
const preview = (name) =>
	[
		`## ${name}`,
		"",
		"Runs the job **once**, and retries with `backoff`.",
		"",
		"- Safe to repeat",
		"- Needs no new service",
		"",
		"```ts",
		...range(7).map((n) => `const step${n} = await queue.run("${name}", { attempt: ${n} });`),
		"```",
	].join("\n");

export const usualForm = (questions = 4) => ({
	questions: range(questions).map((q) => ({
		question: `How should stage ${q} run?`,
		header: `Stage ${q}`,
		options: range(4).map((o) => ({
			label: `Plan ${q}.${o}`,
			description: `The trade-off of plan ${o}`,
			preview: preview(`Plan ${q}.${o}`),
		})),
	})),
});

export const longList = (count) => ({
	questions: [
		{
			question: "Which files?",
			type: "checkbox",
			options: range(count).map((n) => ({ label: `src/module_${n}.rs`, description: `Changed in commit ${n}` })),
		},
	],
});

const withPreview = (text) => ({ questions: [{ question: "Which?", options: [{ label: "This", preview: text }] }] });

export const bigPreview = (bytes) => withPreview(`${preview("Big")}\n\n`.repeat(bytes / preview("Big").length));

export const nestedPreview = (depth) => withPreview(`${"> - ".repeat(depth / 2)}deep`);

export function manyRows(count) {
	const rows = Array.from({ length: count }, (_, n) => ({
		label: `Finding ${n}`,
		tag: "HML"[n % 3],
		recommended: "Fix",
	}));
	return { questions: [{ question: "Each?", options: ["Fix", "Skip", "Later"].map((label) => ({ label })), rows }] };
}

export function longDocument(lines) {
	const document = Array.from({ length: lines }, (_, n) => `- Step ${n} moves **one** more worker`).join("\n");
	return { questions: [{ question: "Approve?", options: [{ label: "Approve" }, { label: "Reject" }], document }] };
}

/** About 4 KB for each file. */
export function longDiff(files) {
	const hunk = (n) =>
		`@@ -${n * 40 + 1},4 +${n * 40 + 1},4 @@ function step${n}() {\n \tconst job = await queue.next(${n});\n-\tretry(job, 3);\n+\tretry(job, limit);\n \tlog.info("moved one more worker", job.id, ${n});\n \treturn job;\n`;
	const hunks = Array.from({ length: 22 }, (_, n) => hunk(n)).join("");
	const file = (path) => `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n${hunks}`;
	return Array.from({ length: files }, (_, n) => file(`src/part${n % 30}/file${n}.ts`)).join("");
}
