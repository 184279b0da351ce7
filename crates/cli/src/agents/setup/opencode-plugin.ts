// Written by `askform setup opencode`, which also updates and removes it.
// It offers each question in askform beside opencode's own dialog, and the first answer wins.
import { type ChildProcess, execFile } from "node:child_process";

interface Context {
	directory: string;
	client: { _client: { post(request: object): Promise<unknown> } };
}

interface BusEvent {
	type: string;
	properties: { id: string; requestID: string; questions: unknown };
}

interface Hooks {
	event(input: { event: BusEvent }): Promise<void>;
}

const [PROGRAM = "", ...ARGUMENTS]: string[] = ["askform"];

export async function Askform({ client, directory }: Context): Promise<Hooks> {
	const asking = new Map<string, ChildProcess>();

	function ask({ id, questions }: BusEvent["properties"]): void {
		const child = execFile(PROGRAM, ARGUMENTS, { maxBuffer: 2 ** 28 }, (_error, stdout) => {
			if (!asking.delete(id) || !stdout) return;
			const { route, body } = JSON.parse(stdout);
			const headers = { "content-type": "application/json" };
			client._client.post({ url: `/question/${id}/${route}`, body, headers }).catch(() => {});
		});
		asking.set(id, child);
		child.stdin?.on("error", () => {}).end(JSON.stringify({ questions, cwd: directory }));
	}

	return {
		async event({ event: { type, properties } }) {
			if (type === "question.asked") ask(properties);
			if (type === "question.replied" || type === "question.rejected") asking.get(properties.requestID)?.kill();
		},
	};
}
