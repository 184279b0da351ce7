/** Mermaid, drawn by the library that Pi draws it with. It is loaded when a form first has a diagram. */
import { join } from "node:path";
import { getPackageDir } from "@earendil-works/pi-coding-agent";

interface Mermaid {
	render(source: string): { plain: string[]; warnings: string[] } | null;
}

const PATIENCE_MS = 250;
const WORK = Symbol.for("askform.diagram");

/** Empty if it cannot be drawn whole and at once, or if this Pi has no such library. */
export function drawDiagram(source: string): string {
	try {
		const { createRequire } = process.getBuiltinModule("node:module");
		const { runInThisContext } = process.getBuiltinModule("node:vm");
		const mermaid: Mermaid = createRequire(join(getPackageDir(), "package.json"))("lovely-mermaid");
		// Only a script can be given a time limit.
		Reflect.set(globalThis, WORK, () => mermaid.render(source));
		const art: ReturnType<Mermaid["render"]> = runInThisContext(`globalThis[Symbol.for("${WORK.description}")]()`, {
			timeout: PATIENCE_MS,
		});
		return art?.warnings.length === 0 ? art.plain.join("\n") : "";
	} catch {
		return "";
	} finally {
		Reflect.deleteProperty(globalThis, WORK);
	}
}
