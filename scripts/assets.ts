/** Builds the page's files, or with `--check` fails if those that are committed are out of date. */
import { hash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const ROOT: string = join(import.meta.dirname, "..");
const ASSETS: string = join(ROOT, "crates", "web", "assets");
const read = (...path: string[]): string => readFileSync(join(ROOT, "node_modules", ...path), "utf8");
const notice = (text: string): string => `/*!\n${text.replaceAll("*/", "* /").trim()}\n*/\n`;

const { outputFiles } = buildSync({
	absWorkingDir: join(ROOT, "crates", "web", "page"),
	entryPoints: { app: "main.tsx", drawing: "drawing.ts" },
	outdir: ASSETS,
	bundle: true,
	minify: true,
	write: false,
	jsx: "automatic",
	jsxImportSource: "preact",
});
const files = new Map<string, string>(outputFiles.map(({ path, text }) => [basename(path), text]));
files.set("app.js", notice(`Includes Preact.\n${read("preact", "LICENSE")}`) + files.get("app.js"));
const mermaid = (name: string): string => read("@mermaid-js", "tiny", name);
// A sandboxed frame may not load files from loopback, so its script is part of it.
const parts = [
	notice(`${mermaid("LICENSE")}\n${mermaid("THIRD_PARTY_NOTICES")}`),
	mermaid("dist/mermaid.tiny.js"),
	files.get("drawing.js"),
];
const script = parts.join("\n").replace(/<(?=!--|\/script)/gi, "\\x3c");
const policy = `script-src 'sha256-${hash("sha256", script, "base64")}'`;
files.delete("drawing.js");
files.set(
	"drawing.html.gz",
	`<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}"><body><script>${script}</script>`,
);

for (const [name, text] of files) {
	const [path, isPacked] = [join(ASSETS, name), name.endsWith(".gz")];
	const committed = readFileSync(path);
	if (String(isPacked && committed.length > 0 ? gunzipSync(committed) : committed) === text) continue;
	if (process.argv.includes("--check")) throw new Error(`${name} is out of date: run \`npm run generate\``);
	writeFileSync(path, isPacked ? gzipSync(text, { level: 9 }) : text);
}
