/** Makes Pi's session file refuse writes while the file `full` says yes. */
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

export default function () {
	const append = fs.appendFileSync;
	fs.appendFileSync = (...args) => {
		if (fs.existsSync("full") && fs.readFileSync("full", "utf8") === "yes") throw new Error("ENOSPC: no space left");
		return append(...args);
	};
	syncBuiltinESMExports();
}
