/** Shows the inbox, or the form that the address names. */
import { render } from "preact";
import { request, statusOf } from "./address.ts";
import { Draft } from "./draft.ts";
import { Unavailable } from "./ended.tsx";
import { Engine } from "./engine.ts";
import { Form } from "./form.tsx";
import { InboxPage } from "./inbox.tsx";
import { keptTexts, sendKept } from "./keeping.ts";
import { text } from "./text.ts";
import { zoomOnClick } from "./zoom.ts";
import "./styles/base.css";
import "./styles/form.css";
import "./styles/answers.css";
import "./styles/markup.css";
import "./styles/document.css";
import "./styles/touch.css";

const RETRY_MS = 1000;

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

function tell(id: string, message: string): void {
	render(<Unavailable message={message} unsaved={keptTexts(id)} />, document.body);
}

/** It waits for a server that is away, and for a browser that is signed in only now. */
async function fetchForm(id: string): Promise<Draft> {
	for (;;) {
		try {
			await sendKept(id);
			return new Draft(id, JSON.parse(await request(`${id}/form`)));
		} catch (failure) {
			const status = statusOf(failure);
			const isOurs = status === 410 || status === 422;
			tell(id, isOurs ? await (failure as Response).text() : text(status === 403 ? "page.signedOut" : "page.offline"));
			await pause();
		}
	}
}

async function openForm(id: string): Promise<void> {
	let engine: Engine | undefined;
	const loading = Engine.load().then((loaded) => (engine = loaded));
	const draft = await fetchForm(id);
	if (engine) draft.start(engine);
	render(<Form draft={draft} />, document.body);
	if (!engine) draft.start(await loading);
	while (!(await sendKept(id))) await pause();
}

zoomOnClick();
const id: string = location.pathname.slice(1);
if (id) openForm(id).catch((error) => tell(id, text("page.noEngine", { reason: String(error) })));
else render(<InboxPage />, document.body);
