/** Builds the page's files, or with `--check` fails if those that are committed are out of date. */
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { brotliCompressSync, brotliDecompressSync } from "node:zlib";
import { buildSync } from "esbuild";

const ROOT: string = join(import.meta.dirname, "..");
const ASSETS: string = join(ROOT, "crates", "web", "assets");
const WASM = "wasm32-unknown-unknown";

const read = (...path: string[]): string => readFileSync(join(ROOT, "node_modules", ...path), "utf8");
const notice = (text: string): string => `/*!\n${text.replaceAll("*/", "* /").trim()}\n*/\n`;

/** Writes a file, unless it stands for `wanted` already. */
function update(
	name: string,
	wanted: string,
	make: () => Buffer | string,
	standsFor: (committed: Buffer) => string,
): void {
	const path = join(ASSETS, name);
	if (existsSync(path) && standsFor(readFileSync(path)) === wanted) return;
	if (process.argv.includes("--check")) throw new Error(`${name} is out of date: run \`npm run generate\``);
	writeFileSync(path, make());
}

function buildEngine(): Buffer {
	// Paths of this machine stay out of the file. The flags are separated by the ASCII unit separator.
	const places = [`${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`, `${ROOT}=.`];
	const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: places.map((it) => `--remap-path-prefix=${it}`).join("\x1f") };
	const args = `rustc --quiet --package askform-tab --features abi --profile tab --target ${WASM} --crate-type cdylib`;
	execFileSync("cargo", args.split(" "), { cwd: ROOT, env, stdio: "inherit" });
	return readFileSync(resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", WASM, "tab", "askform_tab.wasm"));
}

const { outputFiles } = buildSync({
	absWorkingDir: join(ROOT, "crates", "web", "page"),
	entryPoints: { app: "main.tsx", drawing: "drawing.ts" },
	outdir: ASSETS,
	bundle: true,
	format: "esm",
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
	`{${files.get("drawing.js")}}`,
];
const script = parts.join("\n").replace(/<(?=!--|\/script)/gi, "\\x3c");
const policy = `script-src 'sha256-${hash("sha256", script, "base64")}'`;
files.delete("drawing.js");
files.set(
	"drawing.html",
	`<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}"><body><script>${script}</script>`,
);
for (const [name, text] of files)
	update(
		`${name}.br`,
		text,
		() => brotliCompressSync(text),
		(committed) => String(brotliDecompressSync(committed)),
	);

// Each compiler gives other bytes, so the engine is told to be current by its sources.
const sources = globSync(["crates/{core,tab}/src/**/*.rs", "crates/{core,tab}/Cargo.toml"], { cwd: ROOT }).sort();
const digest = hash("sha256", sources.map((file) => readFileSync(join(ROOT, file), "utf8")).join("\0"));
const builtFrom = join(ASSETS, "tab.sources.txt");
update(
	"tab.wasm.br",
	digest,
	() => brotliCompressSync(buildEngine()),
	() => readFileSync(builtFrom, "utf8"),
);
update("tab.sources.txt", digest, () => digest, String);

const packed = [...files.keys(), "tab.wasm"].map((name) => readFileSync(join(ASSETS, `${name}.br`)));
const build = hash("sha256", Buffer.concat(packed)).slice(0, 12);
update("build.txt", build, () => build, String);
