/** Another extension: it uses the bridges, opens dialogs of its own, and logs every event to `events.jsonl`. */
import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";

const log = (name, data) => appendFileSync("events.jsonl", `${JSON.stringify({ name, data })}\n`);
const EVENTS = [
	"askform:opened",
	"askform:closed",
	"askform:rejected",
	"rpiv:ask-user:prompt",
	"rpiv:ask-user:blocked",
];

export default function (pi) {
	for (const name of EVENTS) pi.events.on(name, (data) => log(name, data));
	const actions = {
		ask: (ctx, args) => globalThis[Symbol.for("askform.v1")].ask(ctx, args),
		choices: (ctx, questions) =>
			globalThis[Symbol.for("pi-choices.bridge.v1")].ask(ctx, questions, { title: "Bridged" }),
		select: (ctx, title) => ctx.ui.select(title, ["Left", "Right"]),
		theme: (ctx, name) => ctx.ui.setTheme(name),
		emit: (_ctx, [name, data]) => pi.events.emit(name, data),
		abort: (ctx) => ctx.abort(),
		quit: (ctx) => ctx.shutdown(),
		reload: (ctx) => ctx.reload(),
		newSession: (ctx) => ctx.newSession(),
	};
	// A form has the keyboard, so the test asks for things through a file.
	let commandContext: unknown;
	pi.registerCommand("lend", {
		handler: async (_args, ctx) => {
			commandContext = ctx;
		},
	});
	pi.on("session_start", (_event, ctx) => {
		const timer = setInterval(async () => {
			if (!existsSync("order.json") || readFileSync("order.json", "utf8") === "") return;
			const [action, argument] = JSON.parse(readFileSync("order.json", "utf8"));
			rmSync("order.json");
			try {
				log(action, await actions[action](commandContext ?? ctx, argument));
			} catch (error) {
				log(action, { threw: error.message });
			}
		}, 20).unref();
		pi.on("session_shutdown", () => clearInterval(timer));
	});
}
