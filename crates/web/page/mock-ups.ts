/** Makes a mock-up's frame as large as its content, and scales it down to fit. */

/** A mock-up that is larger scrolls. */
const LARGEST = 4000;

export function fitMockUp(frame: HTMLIFrameElement): void {
	const box = frame.parentElement as HTMLElement;
	let fitted = 0;
	function fit(): void {
		const content = frame.contentDocument?.documentElement;
		if (!content || box.clientWidth === 0) return;
		fitted = box.clientWidth;
		Object.assign(frame.style, { width: "", height: "" });
		const width = Math.min(LARGEST, Math.max(fitted, content.scrollWidth));
		frame.style.width = `${width}px`;
		const [height, scale] = [Math.min(LARGEST, content.scrollHeight), fitted / width];
		Object.assign(frame.style, { height: `${height}px`, scale });
		box.style.height = `${height * scale}px`;
	}
	frame.addEventListener("load", fit);
	new ResizeObserver(() => box.clientWidth !== fitted && requestAnimationFrame(fit)).observe(box);
}
