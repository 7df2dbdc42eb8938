// A server for the built page, a browser, and the steps that a user takes.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { delimiter, extname, join } from "node:path";
import { test } from "node:test";

const { chromium } = createRequire(new URL("../../src/web/", import.meta.url))("playwright-core");

export const BUILD = process.env.BUILD;
/** Only ends a test that hangs; no test depends on how long anything takes. */
const PATIENCE = 120_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const server = createServer(async (request, response) => {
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
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
assert.ok(executablePath, "chromium is not on PATH; run `make setup-web`");
const browser = await chromium.launch({
  executablePath,
  timeout: PATIENCE,
  chromiumSandbox: process.getuid() !== 0,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});

export function close() {
  return browser.close();
}

const context = await browser.newContext();
context.setDefaultTimeout(PATIENCE);
const faults = [];
context.on("weberror", (fault) => faults.push(String(fault.error())));
context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
context.on(
  "request",
  (request) => request.url().includes(new URL(HOME).origin) || faults.push(request.url()),
);
// One tab serves all tests, since starting one takes longer than most of them.
const tab = await context.newPage();
await tab.goto(HOME);
await settled(tab);

/** Runs the body as a first visit. It fails on any script error and any request to another place. */
export function visit(name, body, { width = 1280, colorScheme = "light" } = {}) {
  return test(name, async () => {
    await tab.evaluate(() => localStorage.clear());
    await tab.setViewportSize({ width, height: 800 });
    await tab.emulateMedia({ colorScheme });
    faults.length = 0;
    await go(tab, HOME);
    await body(tab);
    assert.deepEqual(faults, []);
  });
}

/** Waits for the results of the last edit, question or reply. */
export function settled(page) {
  return page.waitForSelector("#results[aria-busy=false]", { state: "attached" });
}

/** Loads the address afresh, even if only its fragment is new. */
export async function go(page, address) {
  await page.evaluate((address) => history.replaceState(null, "", address), address);
  await page.reload();
  await settled(page);
}

export async function choose(page, name) {
  await page.selectOption("#files", `${name}.induct`);
  await settled(page);
}

export async function start(page, question) {
  await page.fill("#question", question);
  await page.press("#question", "Enter");
}

/** Gives the text of the results. */
export async function ask(page, question) {
  await start(page, question);
  return results(page);
}

export async function results(page) {
  await settled(page);
  return page.innerText("#results");
}

export async function click(page, name) {
  await page.getByRole("button", { name, exact: true }).first().click();
  await settled(page);
}

/** Replaces the text of a pane, as pasting does. */
export async function write(page, text, pane = "#rules") {
  await page.click(`${pane} .cm-content`);
  await page.keyboard.press("ControlOrMeta+a");
  await page.locator(`${pane} .cm-content`).evaluate((content, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
  await settled(page);
}

export async function rules(page) {
  return (await texts(page, "#rules .cm-line")).join("\n");
}

/** Waits for the first match, since a drawing appears only once its frame has a width. */
export async function texts(page, selector) {
  await page.waitForSelector(selector, { state: "attached" });
  return page.locator(selector).allTextContents();
}

export async function setOption(page, name, value) {
  await page.getByText("Options", { exact: true }).click();
  await page.fill(`#options [name=${name}]`, value);
  await page.keyboard.press("Escape");
  await settled(page);
}

/** Clicks a button that offers a text to copy, and gives that text. */
export async function copied(page, name) {
  await click(page, name);
  await page.waitForSelector("#copy[open]");
  const text = await page.inputValue("#copy-text");
  await click(page, "Done");
  return text;
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
}
