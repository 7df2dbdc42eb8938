// The editor, the user's files, and the limits.
import assert from "node:assert/strict";
import {
  ask,
  choose,
  click,
  downloaded,
  go,
  HOME,
  results,
  rules,
  setOption,
  settled,
  start,
  texts,
  visit,
  write,
} from "./browser.mjs";

const EVEN = "even(0)\neven(n + 2) where even(n)";
const ENDLESS = "up(n) where up(n + 1)\nup(-1)";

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

await visit("the file's own names are completed", async (page) => {
  await write(page, "triangular(0)\n");
  await page.keyboard.insertText("trian");
  await page.keyboard.press("Control+Space");
  assert.deepEqual(await texts(page, ".cm-completionLabel"), ["triangular"]);
});

await visit("Stop ends an endless search, and the page goes on", async (page) => {
  await write(page, EVEN);
  await setOption(page, "timeout", "0");
  await start(page, "even(2); exists a in 0..10^9, b in 0..10^9: (a * a + b * b) mod 4 = 3");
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

await visit("work survives a reload, and the library stays as it is", async (page) => {
  await write(page, EVEN);
  await ask(page, "even(6)");
  await go(page, HOME);
  assert.equal(await rules(page), EVEN);
  assert.match(await results(page), /even\(6\)\s+yes/);
  await choose(page, "nimm");
  assert.match(await rules(page), /R1: \(0, -1\)/);
  await choose(page, "my-nimm");
  assert.equal(await rules(page), EVEN);
});

await visit("two tabs on one file keep both edits", async (page) => {
  await write(page, "a(1)");
  const other = await page.context().newPage();
  await other.goto(HOME);
  await settled(other);
  await write(other, "b(2)");
  await other.close();
  await write(page, "c(3)");
  assert.equal(await page.inputValue("#files"), "my-nimm-2.induct");
  await choose(page, "my-nimm");
  assert.equal(await rules(page), "b(2)");
});

await visit("a file is opened and saved; one in another encoding is refused", async (page) => {
  const open = (buffer) =>
    page.setInputFiles("#chooser", { name: "größe.induct", mimeType: "text/plain", buffer });
  await open(Buffer.from("größe(1)", "latin1"));
  await page.getByText("cannot be read as UTF-8").waitFor();
  await open(Buffer.from("\uFEFFgröße(1)\r\ngröße(2)\r\n"));
  await page.waitForFunction(() => document.title.startsWith("größe"));
  await settled(page);
  assert.match(await ask(page, "größe(2)"), /yes/);
  await page.getByText("File", { exact: true }).click();
  assert.equal((await downloaded(page, "Save")).text, "größe(1)\r\ngröße(2)\r\n");
});
