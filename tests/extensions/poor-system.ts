/** A system with no hard links, as Termux, on which no folder can be watched. */
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

export default function () {
	const fail = (code) => () => {
		throw Object.assign(new Error(code), { code });
	};
	const { watch } = fs;
	fs.linkSync = fail("EACCES");
	fs.watch = (path, ...rest) => (String(path).includes("askform/") ? fail("EMFILE")() : watch(path, ...rest));
	syncBuiltinESMExports();
}
