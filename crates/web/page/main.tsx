/** Shows the inbox, or the form that the address names. */
import { render } from "preact";
import { Draft } from "./draft.ts";
import { EndedForm, endedWith } from "./ended.tsx";
import { Form } from "./form.tsx";
import { InboxPage } from "./inbox.tsx";
import { keptFor, textsIn } from "./keeping.ts";
import { text } from "./text.ts";
import { zoomOnClick } from "./zoom.ts";
import "./styles/base.css";
import "./styles/form.css";
import "./styles/answers.css";
import "./styles/markup.css";
import "./styles/document.css";

async function start(id: string): Promise<void> {
	if (!id) return render(<InboxPage />, document.body);
	const response = await fetch(`${id}/form`).catch(() => new Response(text("page.offline"), { status: 503 }));
	if (response.ok) return render(<Form draft={new Draft(id, await response.json())} />, document.body);
	const ending = endedWith(await response.text());
	render(<EndedForm title="askform" ending={ending} unsaved={textsIn(keptFor(id))} />, document.body);
}

zoomOnClick();
void start(location.pathname.split("/")[2] ?? "");
