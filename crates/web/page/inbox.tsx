/** The inbox. */
import { Fragment, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { request, statusOf } from "./address.ts";
import { sendKept } from "./keeping.ts";
import { text } from "./text.ts";
import type { InboxList } from "./wire.ts";

const POLL_MS = 1000;

export function InboxPage(): JSX.Element {
	const [list, setList] = useState<InboxList>();
	const [trouble, setTrouble] = useState("");
	/** How many ended forms the user has asked to see past. */
	const [shown, setShown] = useState(0);
	const [query, setQuery] = useState("");
	useEffect(() => {
		let [timer, isCurrent, wasAway] = [0, true, true];
		async function look(): Promise<void> {
			let failure = "";
			const found: InboxList | undefined = await request(
				query.trim() ? `search.json?${encodeURIComponent(query)}` : `inbox.json?${shown}`,
			)
				.then(JSON.parse)
				.catch((response) => {
					failure = statusOf(response) === 403 ? "page.signedOut" : "page.offline";
				});
			if (!isCurrent) return;
			if (found && wasAway) void sendKept();
			wasAway = !found;
			setTrouble(text(failure));
			if (found) setList(found);
			document.title = `${found?.waiting ? `(${found.waiting}) ` : ""}${text("inbox.title")} · askform`;
			timer = window.setTimeout(look, found?.isSearching ? 0 : POLL_MS);
		}
		void look();
		return () => {
			isCurrent = false;
			clearTimeout(timer);
		};
	}, [shown, query]);
	return (
		<main class="sheet">
			<p class="muted">askform</p>
			<h1>{text("inbox.title")}</h1>
			<input
				type="search"
				aria-label={text("inbox.search")}
				placeholder={text("inbox.search")}
				onInput={({ currentTarget }) => setQuery(currentTarget.value)}
			/>
			<p role="status" class={trouble ? "trouble" : "muted"}>
				{trouble || (list?.waiting === 0 && text("inbox.empty"))}
				{query.trim() &&
					list?.groups.every(([, forms]) => forms.length === 0) &&
					(list.isSearching ? "…" : text("inbox.notFound"))}
			</p>
			{list?.groups
				.filter(([, forms]) => forms.length > 0)
				.map(([heading, forms]) => (
					<Fragment key={heading}>
						<h2>{heading}</h2>
						<ul class="forms">
							{forms.map(({ id, title, about, found }) => (
								<li key={id}>
									<a href={id}>
										<strong dir="auto">{title}</strong> <span class="muted">{about}</span>
										{found && <span dir="auto">{found}</span>}
									</a>
								</li>
							))}
						</ul>
					</Fragment>
				))}
			{list?.hasMore && (
				<button type="button" onClick={() => setShown(list.groups.at(-1)?.[1].length ?? 0)}>
					{text("page.older")}
				</button>
			)}
			{list?.errors.map((error) => (
				<p key={error} class="trouble">
					{text("inbox.unreadable")}: {error}
				</p>
			))}
		</main>
	);
}
