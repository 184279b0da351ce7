/** Messages in the user's language. They come with the document. */
export const MESSAGES: Record<string, string> = JSON.parse(document.body.dataset.messages ?? "{}");

export function text(key: string, values: Record<string, string | number> = {}): string {
	return (MESSAGES[key] ?? "").replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ""));
}
