/** Has Mermaid drawn in a frame that can reach nothing, and shows the result as a plain image. */
import { text } from "./text.ts";

const PATIENCE_MS = 20_000;
const drawn = new Map<string, Promise<string>>();
let queue: Promise<unknown> = Promise.resolve();
let frame: Promise<HTMLIFrameElement> | undefined;

function openFrame(): Promise<HTMLIFrameElement> {
	const element = document.createElement("iframe");
	element.sandbox.add("allow-scripts");
	Object.assign(element, {
		src: `drawing.html${new URL(import.meta.url).search}`,
		className: "drawing",
		title: text("page.diagram"),
		inert: true,
	});
	document.body.append(element);
	return new Promise((resolve) => element.addEventListener("load", () => resolve(element)));
}

/** Empty if it cannot be drawn. */
async function draw(source: string): Promise<string> {
	frame ??= openFrame();
	const { port1, port2 } = new MessageChannel();
	(await frame).contentWindow?.postMessage(source, "*", [port2]);
	return new Promise((resolve) => {
		port1.onmessage = ({ data }) => resolve(String(data));
		setTimeout(() => resolve(""), PATIENCE_MS);
	});
}

function enqueue(source: string): Promise<string> {
	const drawing = queue.then(() => draw(source));
	queue = drawing;
	void drawing.then(async () => {
		if (queue !== drawing) return;
		const idle = frame;
		frame = undefined;
		(await idle)?.remove();
	});
	drawn.set(source, drawing);
	return drawing;
}

export async function showDiagram(place: HTMLElement): Promise<void> {
	const source = place.dataset.source ?? "";
	const svg = await (drawn.get(source) ?? enqueue(source));
	if (!svg) {
		if (place.nextElementSibling instanceof HTMLDetailsElement) place.nextElementSibling.open = true;
		return place.remove();
	}
	const button = Object.assign(document.createElement("button"), { className: "zoom" });
	const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
	button.append(Object.assign(new Image(), { src, alt: text("page.diagram"), className: "drawn" }));
	place.replaceChildren(button);
}
