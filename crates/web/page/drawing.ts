/** Runs in the sandboxed frame: Mermaid source in, SVG out. */
declare const mermaid: {
	initialize(config: object): void;
	render(id: string, source: string): Promise<{ svg: string }>;
};

mermaid.initialize({
	startOnLoad: false,
	securityLevel: "strict",
	theme: "neutral",
	htmlLabels: false,
	fontFamily: "system-ui, sans-serif",
});

async function svgOf(source: string): Promise<string> {
	const { svg } = await mermaid.render("diagram", source);
	// An image has to be XML, and to know its own size.
	const element = new DOMParser().parseFromString(svg, "text/html").querySelector("svg") as SVGSVGElement;
	const { width, height } = element.viewBox.baseVal;
	element.setAttribute("width", String(width));
	element.setAttribute("height", String(height));
	element.removeAttribute("style");
	return new XMLSerializer().serializeToString(element);
}

addEventListener("message", async ({ data, ports }) => ports[0]?.postMessage(await svgOf(data).catch(() => "")));
