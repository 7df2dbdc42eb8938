// The steps that a user takes.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import { browser, DOWNLOADS, HOME, network, PATIENCE } from "./launch.mjs";

export const PROJECTOR = { width: 1280, height: 720 };
export const PHONE = { width: 360, height: 740 };
export const EVEN = "even(0)\neven(n + 2) where even(n)";
/** Takes far longer than any test. It is true, so no proof cuts it short. */
export const LONG_SEARCH = "exists a in 0..10^9, b in 0..10^9: (a * a + b * b) mod 10^19 = 2 * 10^18";

const context = await browser.newContext();
context.setDefaultTimeout(PATIENCE);
const faults = [];
context.on("weberror", (fault) => faults.push(String(fault.error())));
context.on(
  "console",
  (message) => message.type() === "error" && !network.isDown && faults.push(message.text()),
);
context.on("request", (request) => {
  const address = request.url();
  if (!address.includes(new URL(HOME).origin) && !address.startsWith("data:")) faults.push(address);
});
// One tab serves all tests, since starting one takes longer than most of them.
const tab = await context.newPage();
await tab.goto(HOME);
await settled(tab);

/** Runs the body as a first visit. It fails on any script error and any request to another place. */
export function visit(name, body, { size = PROJECTOR, colorScheme = "light" } = {}) {
  return test(name, async () => {
    network.isDown = false;
    for (const other of context.pages()) if (other !== tab) await other.close();
    await forget(tab);
    await tab.setViewportSize(size);
    await tab.emulateMedia({ colorScheme });
    faults.length = 0;
    await go(tab, HOME);
    await body(tab);
    assert.deepEqual(faults, []);
  });
}

/** Leaves the browser as another person's. */
export function forget(page) {
  return page.evaluate(() => {
    localStorage.clear();
    sessionStorage.clear();
  });
}

export async function secondTab() {
  const other = await context.newPage();
  await other.goto(HOME);
  await settled(other);
  return other;
}

export function linkTo(work) {
  return `${HOME}#v=1&work=${deflateSync(JSON.stringify(work)).toString("base64url")}`;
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
    // Firefox would empty the data of a ClipboardEvent that a script makes.
    content.dispatchEvent(
      Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }),
    );
  }, text);
  await settled(page);
}

export async function rules(page, pane = "#rules") {
  return (await texts(page, `${pane} .cm-line`)).join("\n");
}

export async function answer(page, text) {
  await page.fill(".reply input", text);
  await page.press(".reply input", "Enter");
  await settled(page);
}

/** Does the action, and answers the browser's own dialog that it brings up. Gives that dialog's words. */
export async function replying(page, reply, action) {
  const answered = page.waitForEvent("dialog").then(async (dialog) => {
    await (reply === false ? dialog.dismiss() : dialog.accept(reply === true ? undefined : reply));
    return dialog.message();
  });
  const [words] = await Promise.all([answered, action()]);
  await settled(page);
  return words;
}

export async function fromMenu(page, name) {
  await page.getByText("File", { exact: true }).click();
  await click(page, name);
}

export function open(page, name, text) {
  return openAll(page, { [name]: text });
}

/** Chooses these texts, by file name, at once. */
export function openAll(page, files) {
  const asFile = ([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  return page.setInputFiles("#chooser", Object.entries(files).map(asFile));
}

/** Whether the middle of the element is on the screen. */
export function isInSight(locator) {
  return locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return document.elementsFromPoint(x + width / 2, y + height / 2).some((found) => element.contains(found));
  });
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

/** Gives the files that the action saves, by name. Firefox reports no download, and Chromium names no file. */
export async function downloaded(page, count, action) {
  for (const file of readdirSync(DOWNLOADS)) rmSync(join(DOWNLOADS, file));
  const names = new Map();
  const note = async (download) => names.set(await download.path(), download.suggestedFilename());
  page.on("download", note);
  await action();
  for (const end = Date.now() + PATIENCE; Date.now() < end; await pause(50)) {
    const files = readdirSync(DOWNLOADS).flatMap((file) => {
      const name = names.get(join(DOWNLOADS, file)) ?? file;
      const text = /\.(induct|txt|svg)$/.test(name) && readFileSync(join(DOWNLOADS, file), "utf8");
      return text ? [[name, text]] : [];
    });
    if (files.length < count) continue;
    page.off("download", note);
    return Object.fromEntries(files);
  }
  assert.fail(`${count} files were not saved`);
}
