/** Shows a picture or a mock-up at the window's size, and on a second click at its own. */
import { text } from "./text.ts";

export function zoomOnClick(): void {
	document.addEventListener("click", (event) => {
		const button = (event.target as Element).closest(".zoom, .enlarge");
		const picture = button?.querySelector("img") ?? button?.parentElement?.querySelector("iframe");
		if (!picture) return;
		event.preventDefault();
		const ariaLabel = picture.getAttribute("alt") ?? picture.title;
		const dialog = Object.assign(document.createElement("dialog"), { className: "zoomed", ariaLabel });
		const close = Object.assign(document.createElement("button"), { textContent: text("page.close") });
		const copy = picture.cloneNode() as HTMLElement;
		copy.removeAttribute("style");
		dialog.append(close, copy);
		dialog.onclick = ({ target }) => (target === copy ? copy.classList.toggle("actual") : dialog.close());
		dialog.onclose = () => dialog.remove();
		document.body.append(dialog);
		dialog.showModal();
	});
}
