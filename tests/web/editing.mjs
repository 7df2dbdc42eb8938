// The editor, the limits, and working offline.
import assert from "node:assert/strict";
import {
  ask,
  click,
  downloaded,
  EVEN,
  fromMenu,
  go,
  LONG_SEARCH,
  open,
  results,
  rules,
  setOption,
  settled,
  start,
  texts,
  visit,
  write,
} from "./browser.mjs";
import { HOME, network } from "./launch.mjs";

const ENDLESS = "up(n) where up(n + 1)\nup(-1)\nup(10^15)";

await visit("an error is underlined, and the results follow its mend", async (page) => {
  await ask(page, "even(4)");
  await write(page, 'even(0)\neven(n + 2) where "😀" != "", evne(n)');
  assert.match((await texts(page, ".cm-lintRange-error")).join(""), /^evne/);
  assert.match(await page.innerText("#problems"), /Error.*even/s);
  for (const key of Array(7).fill("Backspace")) await page.keyboard.press(key);
  await page.keyboard.type("even(n)");
  assert.match(await results(page), /even\(4\)\s+yes/);
  assert.equal(await page.locator(".cm-lintRange-error, #problems .message").count(), 0);
});

await visit("Tab turns one of LaTeX's names into its symbol", async (page) => {
  await write(page, "syntax n in Nat\njudgment fine: ");
  await page.keyboard.insertText("\\vdash");
  await page.keyboard.press("Tab");
  assert.match(await page.innerText(".cm-content"), /fine: ⊢/);
});

await visit("the file's own names are completed", async (page) => {
  await write(page, "triangular(0)\n");
  await page.keyboard.insertText("trian");
  await page.keyboard.press("Control+Space");
  assert.deepEqual(await texts(page, ".cm-completionLabel"), ["triangular"]);
});

await visit("Stop ends an endless search, and the page goes on", async (page) => {
  await write(page, EVEN);
  await setOption(page, "timeout", "0");
  await start(page, `even(2); ${LONG_SEARCH}`);
  await page.waitForSelector("#progress:not(:empty)");
  await click(page, "Stop");
  assert.match(await results(page), /even\(2\)\s+yes.*Stopped/s);
  assert.equal(await rules(page), EVEN);
  assert.match(await ask(page, "even(3)"), /even\(3\)\s+no/);
});

await visit("running out of memory gives unknown, and the page goes on", async (page) => {
  await ask(page, "up(-1)");
  await write(page, ENDLESS);
  await setOption(page, "memory", "8M");
  assert.match(await ask(page, "up(0)"), /unknown.*memory limit/s);
  assert.equal(await rules(page), ENDLESS);
  assert.match(await ask(page, "up(-2)"), /yes/);
  await setOption(page, "memory", "plenty");
  assert.match(await results(page), /--memory takes a size/);
});

await visit("deep nesting is answered or refused, and the page goes on", async (page) => {
  const nested = (depth) => `size(${"[".repeat(depth)}${"]".repeat(depth)})`;
  assert.match(await ask(page, nested(500)), /\) = 1$/);
  assert.match(await ask(page, nested(9990)), /\) = 1$|nested more deeply|Show all/);
  assert.match(await ask(page, "N(8)"), /N\(8\) = -1/);
});

await visit("no old answer stays in view while the rules have an error", async (page) => {
  await ask(page, "N(8)");
  await write(page, "even(");
  assert.match(await results(page), /^Note There is no answer until the rules are mended.$/i);
});

await visit("a new file greets with no error, and takes the keys", async (page) => {
  await fromMenu(page, "New");
  assert.equal(await page.locator(".error").count(), 0);
  await page.keyboard.type("p(7)");
  assert.deepEqual(await texts(page, ".layers .element"), ["p(7)"]);
});

await visit("a file is opened and saved; one in another encoding is refused", async (page) => {
  await open(page, "größe.induct", Buffer.from("größe(1)", "latin1"));
  await page.getByText("cannot be read as UTF-8").waitFor();
  await open(page, "größe.induct", "\uFEFFgröße(1)\r\ngröße(2)\r\n");
  await page.waitForFunction(() => document.title.startsWith("größe"));
  await settled(page);
  assert.match(await ask(page, "größe(2)"), /yes/);
  const saved = await downloaded(page, 1, () => fromMenu(page, "Save"));
  assert.deepEqual(Object.values(saved), ["größe(1)\r\ngröße(2)\r\n"]);
});

await visit("without a network, Stop leaves a working engine, and the page reloads", async (page) => {
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => null));
  await go(page, HOME);
  network.isDown = true;
  await start(page, LONG_SEARCH);
  await page.waitForSelector("#progress:not(:empty)");
  await click(page, "Stop");
  assert.match(await ask(page, "N(8)"), /N\(8\) = -1/);
  await go(page, HOME);
  assert.match(await results(page), /N\(8\) = -1/);
});
