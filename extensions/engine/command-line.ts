/** What Pi was started with, which its API does not tell an extension while it loads. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";

function flagValues(...names: string[]): string[] {
	return process.argv.flatMap((word, index) => {
		if (names.includes(word)) return process.argv.slice(index + 1, index + 2);
		const name = names.find((candidate) => word.startsWith(`${candidate}=`));
		return name ? [word.slice(name.length + 1)] : [];
	});
}

export function flagValue(...names: string[]): string | null {
	return flagValues(...names).at(-1) ?? null;
}

function orNothing<T>(read: () => T[]): T[] {
	try {
		return read();
	} catch {
		return [];
	}
}

function configuredSources(folder: string): string[] {
	type Package = string | { source: string; extensions?: string[] };
	const listed = orNothing(() => {
		const text = readFileSync(join(folder, "settings.json"), "utf8").replace(/^\ufeff/, "");
		const { packages = [], extensions = [] }: Record<string, Package[] | undefined> = JSON.parse(text);
		const isOn = (entry: Package): boolean =>
			typeof entry === "string" ? !/^[-!]/.test(entry) : (entry.extensions?.some(isOn) ?? true);
		return [...packages, ...extensions].filter(isOn).map((entry) => (typeof entry === "string" ? entry : entry.source));
	});
	return [...listed, ...orNothing(() => readdirSync(join(folder, "extensions")))];
}

/** Pi refuses to start if two extensions register `--locale`, and rpiv-i18n may load after this one. */
export function rpivI18nWillLoad(): boolean {
	const discovers = !process.argv.includes("--no-extensions") && !process.argv.includes("-ne");
	const folders = discovers ? [getAgentDir(), join(process.cwd(), ".pi")] : [];
	const sources = [...flagValues("-e", "--extension"), ...folders.flatMap(configuredSources)];
	return sources.some((source) => source.includes("rpiv-i18n"));
}
