/** Packs binaries for npm: `pack.ts OUT TARGET=BINARY...` writes a tarball for each, and one for the launcher. */
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const ROOT: string = join(import.meta.dirname, "..");
const PLATFORMS: Record<string, { os: string[]; cpu: string[]; libc?: string[] }> = {
	"x86_64-unknown-linux-gnu": { os: ["linux"], cpu: ["x64"], libc: ["glibc"] },
	"aarch64-unknown-linux-gnu": { os: ["linux"], cpu: ["arm64"], libc: ["glibc"] },
	"x86_64-apple-darwin": { os: ["darwin"], cpu: ["x64"] },
	"aarch64-apple-darwin": { os: ["darwin"], cpu: ["arm64"] },
};

const [out = "dist", ...binaries] = process.argv.slice(2);
const { version, repository }: { version: string; repository?: string } = JSON.parse(
	readFileSync(join(ROOT, "package.json"), "utf8"),
);
const launcher: { license: string } = JSON.parse(readFileSync(join(ROOT, "npm", "package.json"), "utf8"));
const nameOf = ({ os, cpu }: { os: string[]; cpu: string[] }): string => `askform-${os}-${cpu}`;

function pack(manifest: object, fill: (folder: string) => void): void {
	const folder = mkdtempSync(join(tmpdir(), "askform-pack-"));
	fill(folder);
	cpSync(join(ROOT, "LICENSE"), join(folder, "LICENSE"));
	writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, version, repository }, null, 2));
	execFileSync("npm", ["pack", "--silent", "--pack-destination", resolve(out)], { cwd: folder, stdio: "inherit" });
	rmSync(folder, { recursive: true });
}

mkdirSync(out, { recursive: true });
for (const [target = "", binary = ""] of binaries.map((pair) => pair.split("="))) {
	const platform = PLATFORMS[target];
	if (!platform) throw new Error(`${target} is none of ${Object.keys(PLATFORMS).join(", ")}`);
	const description = `The askform binary for ${target}`;
	pack({ name: nameOf(platform), description, license: launcher.license, ...platform }, (folder) => {
		cpSync(binary, join(folder, "askform"));
		chmodSync(join(folder, "askform"), 0o755);
	});
}
const optionalDependencies = Object.fromEntries(
	Object.values(PLATFORMS).map((platform) => [nameOf(platform), version]),
);
pack({ ...launcher, optionalDependencies }, (folder) => cpSync(join(ROOT, "npm"), folder, { recursive: true }));
