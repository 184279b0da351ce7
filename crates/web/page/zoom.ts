/** Shows a picture at the window's size, and on a second click at its own. */
import { text } from "./text.ts";

export function zoomOnClick(): void {
	document.addEventListener("click", (event) => {
		const picture = (event.target as Element).closest(".zoom")?.querySelector("img");
		if (!picture) return;
		event.preventDefault();
		const dialog = Object.assign(document.createElement("dialog"), { className: "zoomed", ariaLabel: picture.alt });
		const close = Object.assign(document.createElement("button"), { textContent: text("page.close") });
		const copy = picture.cloneNode() as HTMLImageElement;
		dialog.append(close, copy);
		dialog.onclick = ({ target }) => (target === copy ? copy.classList.toggle("actual") : dialog.close());
		dialog.onclose = () => dialog.remove();
		document.body.append(dialog);
		dialog.showModal();
	});
}
