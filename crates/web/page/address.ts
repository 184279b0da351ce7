/** The way to the server. The secret is kept in this origin's storage, since a cookie would reach every other port too. */

const KEY = "askform secret";

function stored(): string {
	try {
		return localStorage.getItem(KEY) ?? "";
	} catch {
		return "";
	}
}

/** It leaves the address at once, so that no bookmark, history or screenshot has it. */
function takeFromAddress(): string | undefined {
	const given = location.hash.match(/^#([\da-f]{32,})$/)?.[1];
	if (given) history.replaceState(null, "", location.pathname);
	return given;
}

let secret: string = takeFromAddress() ?? stored();
addEventListener("hashchange", () => {
	secret = takeFromAddress() ?? secret;
});

/** A POST, if it has a body. It fails with the response, which has the status 0 if none came. */
export async function request(path: string, body?: BodyInit, signal?: AbortSignal): Promise<string> {
	const tried = secret;
	const init = {
		method: body === undefined ? "GET" : "POST",
		headers: { authorization: `Bearer ${tried}` },
		body,
		signal,
	};
	const response = await fetch(path, init).catch(() => Response.error());
	// Another tab may have been signed in since.
	if (response.status === 403 && tried === secret) secret = stored();
	if (!response.ok) throw response;
	try {
		// Only a secret that has worked is kept, so no link can sign the browser out.
		if (stored() !== tried) localStorage.setItem(KEY, tried);
	} catch {
		// This tab still has it.
	}
	return response.text().catch(() => Promise.reject(Response.error()));
}

export const statusOf = (failure: unknown): number => (failure instanceof Response ? failure.status : 0);
