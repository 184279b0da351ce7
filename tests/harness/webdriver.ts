/** Firefox and WebKit, through WebDriver. Playwright drives only its own builds of them. */
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Builder } from "selenium-webdriver";
import { environment } from "../mcp/clients.ts";
import { freePort } from "./browser.ts";
import { until } from "./terminal.ts";

const onPath = (...names) =>
	process.env.PATH.split(delimiter)
		.flatMap((folder) => names.map((name) => join(folder, name)))
		.find(existsSync);

export const ENGINES = {
	Firefox: (port) => ({
		command: ["geckodriver", "--port", port],
		capabilities: {
			browserName: "firefox",
			"moz:firefoxOptions": { binary: onPath("firefox-esr", "firefox"), args: ["-headless"] },
		},
	}),
	WebKit: (port) => ({
		command: ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`],
		capabilities: { browserName: "MiniBrowser" },
	}),
};

export async function drive(t, name) {
	let [driver, group] = [undefined, undefined];
	t.after(async () => {
		await driver?.quit();
		process.kill(-group, "SIGKILL");
	});
	const port = await freePort();
	const { command, capabilities } = ENGINES[name](port);
	const env = { HOME: environment(t).HOME, PATH: process.env.PATH, LANG: "C.UTF-8" };
	group = spawn(command[0], command.slice(1), { env, stdio: "ignore", detached: true }).pid;
	const server = `http://127.0.0.1:${port}`;
	await until(() => fetch(`${server}/status`).catch(() => false), `${name}'s driver`, 60_000);
	driver = await new Builder().usingServer(server).withCapabilities(capabilities).build();
	await driver.manage().setTimeouts({ implicit: 30_000 });
	return driver;
}
