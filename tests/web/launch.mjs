// A server for the built page, and the browser that $BROWSER names, kept from every other host.
import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { delimiter, extname, join } from "node:path";

const { chromium, firefox } = createRequire(new URL("../../src/web/", import.meta.url))("playwright-core");

export const { BUILD, BROWSER } = process.env;
/** Only ends a test that hangs; no test depends on how long anything takes. */
export const PATIENCE = 120_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const DOWNLOADS = join(BUILD, "web-downloads", BROWSER);
mkdirSync(DOWNLOADS, { recursive: true });

/** While it is down, the server drops every connection. */
export const network = { isDown: false };

const server = createServer(async (request, response) => {
  if (network.isDown) return request.destroy();
  const name = request.url.endsWith("/") ? "index.html" : request.url.replace("/course/", "");
  const bytes = await readFile(join(BUILD, "web", name)).catch(() => null);
  const isFound = bytes && request.url.startsWith("/course/");
  response.writeHead(isFound ? 200 : 404, {
    "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
  });
  response.end(bytes);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
server.unref();
/** In a folder, as on a lecturer's site. */
export const HOME = `http://127.0.0.1:${server.address().port}/course/`;

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, BROWSER))
  .find(existsSync);
assert.ok(executablePath, `${BROWSER} is not on PATH; run \`make setup-web\``);

const CHROMIUM = {
  chromiumSandbox: process.getuid() !== 0,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};

/** Driven through WebDriver BiDi, which needs no patched build. Playwright turns off updates and reports. */
const FIREFOX = {
  channel: "moz-firefox",
  // Without this, a release build ignores the address of its settings server.
  env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
  firefoxUserPrefs: {
    "services.settings.server": "data:,",
    "network.dns.disabled": true,
    "network.captive-portal-service.enabled": false,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": false,
    "toolkit.telemetry.enabled": false,
    "toolkit.telemetry.unified": false,
    "telemetry.fog.test.localhost_port": -1,
    // The panel of downloads would take the keyboard from the page for good.
    "browser.download.alwaysOpenPanel": false,
    "browser.download.panel.shown": true,
    // WebDriver cannot ask it for the dark theme, so it has that throughout.
    "ui.systemUsesDarkTheme": 1,
    "layout.css.prefers-color-scheme.content-override": 0,
  },
};

const [type, settings] = BROWSER.includes("firefox") ? [firefox, FIREFOX] : [chromium, CHROMIUM];
export const browser = await type.launch({
  executablePath,
  downloadsPath: DOWNLOADS,
  timeout: PATIENCE,
  ...settings,
});
