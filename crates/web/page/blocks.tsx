/** A long list in blocks, of which only those near the window are in the document. */
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

/** Up to this many items all stay, so that the browser can search them. */
const WHOLE = 200;

interface Props {
	count: number;
	size: number;
	itemHeight: number;
	/** An item whose block has to be there, wherever it is. */
	pinned?: number;
	/** It is one of many lists that follow each other, so not even its ends have to stay. */
	isPart?: boolean;
	render: (start: number, end: number) => ComponentChildren;
}

export function Blocks({ count, size, itemHeight, pinned = 0, isPart, render }: Props): JSX.Element {
	const blocks = Array.from({ length: Math.ceil(count / size) }, (_, block) => {
		const [start, end] = [block * size, Math.min(count, (block + 1) * size)];
		// Tab has to find both ends.
		const stays = (!isPart && (count <= WHOLE || start === 0 || end === count)) || (start <= pinned && pinned < end);
		return <Block key={start} stays={stays} estimate={(end - start) * itemHeight} render={() => render(start, end)} />;
	});
	return <div class="blocks">{blocks}</div>;
}

function Block({
	stays,
	estimate,
	render,
}: {
	stays: boolean;
	estimate: number;
	render: () => ComponentChildren;
}): JSX.Element {
	const element = useRef<HTMLDivElement>(null);
	const height = useRef(estimate);
	const [isNear, setNear] = useState(false);
	useEffect(() => {
		const block = element.current as HTMLDivElement;
		const observer = new IntersectionObserver(
			(entries) => {
				if (block.firstChild) height.current = block.offsetHeight;
				setNear(entries.at(-1)?.isIntersecting === true || block.contains(document.activeElement));
			},
			{ rootMargin: "600px" },
		);
		observer.observe(block);
		return () => observer.disconnect();
	}, []);
	const isShown = stays || isNear;
	return (
		<div ref={element} style={{ height: isShown ? "auto" : `${height.current}px` }}>
			{isShown && render()}
		</div>
	);
}
