#!/usr/bin/env node
// Starts the binary for this platform, which npm has installed as an optional dependency.
const { spawn } = require("node:child_process");
const { constants } = require("node:os");

const platform = `${process.platform}-${process.arch}`;

/** @param {string} reason @returns {never} */
function fail(reason) {
	console.error(`askform: ${reason}`);
	process.exit(1);
}

/** @returns {string} */
function binary() {
	const name = `askform-${platform}`;
	const known = Object.keys(require("./package.json").optionalDependencies);
	if (!known.includes(name)) fail(`there is no binary for ${platform}. On Windows, use WSL; elsewhere, cargo install.`);
	try {
		return require.resolve(`${name}/askform`);
	} catch {
		return fail(`${name} is not installed. Install askform again, without --omit=optional.`);
	}
}

const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]))
	process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`its binary does not start: ${error.message}`));
child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
