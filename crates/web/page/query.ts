/** Something that a component asks the server for. */
import { useEffect, useState } from "preact/hooks";
import { useDraft } from "./draft.ts";
import type { Query } from "./wire.ts";

/** The last answer stays until the next has come, so that nothing flickers. It asks again once a lost server is back. */
export function useQuery<T>(query: Query | false): T | undefined {
	const draft = useDraft();
	const isAway = draft.view.connection === "offline";
	const [answer, setAnswer] = useState<T>();
	useEffect(() => {
		let isCurrent = true;
		if (query) void draft.query<T>(query).then((found) => isCurrent && found !== undefined && setAnswer(found));
		else setAnswer(undefined);
		return () => {
			isCurrent = false;
		};
	}, [JSON.stringify(query), isAway]);
	return query ? answer : undefined;
}
