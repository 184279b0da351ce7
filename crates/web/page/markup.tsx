/** HTML that the server has made. It is the only markup that does not come from a component. */
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { showDiagram } from "./diagrams.ts";
import { fitMockUp } from "./mock-ups.ts";
import type { Html } from "./wire.ts";

interface Props {
	html: Html | null | undefined;
	kind?: string;
	id?: string;
}

export function Markup({ html, kind = "", id }: Props): JSX.Element | null {
	const element = useRef<HTMLDivElement>(null);
	useEffect(() => {
		for (const place of element.current?.querySelectorAll<HTMLElement>(".diagram") ?? []) void showDiagram(place);
		for (const frame of element.current?.querySelectorAll("iframe") ?? []) fitMockUp(frame);
	}, [html]);
	if (html === null || html === undefined) return null;
	return <div ref={element} id={id} dir="ltr" class={`markup ${kind}`} dangerouslySetInnerHTML={{ __html: html }} />;
}
