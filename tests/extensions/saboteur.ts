/** Makes the engine really trap while it draws, as many times as the file `traps` says. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";

export default function () {
	const Instance = WebAssembly.Instance;
	WebAssembly.Instance = new Proxy(Instance, {
		construct(_target, [module, imports]) {
			if (!imports?.host?.respond) return new Instance(module, imports);
			const respond = (at, length) => {
				const traps = existsSync("traps") ? Number(readFileSync("traps", "utf8")) : 0;
				if (traps === 0 || !Buffer.from(exports.memory.buffer, at, length).includes('"pages"'))
					return imports.host.respond(at, length);
				writeFileSync("traps", String(traps - 1));
				// Running the engine from inside itself panics, and a panic is an `unreachable` trap.
				exports.run();
			};
			const { exports } = new Instance(module, { host: { ...imports.host, respond } });
			return { exports };
		},
	});
}
