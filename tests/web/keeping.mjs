// No work is lost: across reloads, tabs, releases and a full storage.
import assert from "node:assert/strict";
import {
  ask,
  choose,
  click,
  downloaded,
  EVEN,
  forget,
  fromMenu,
  go,
  open,
  openAll,
  replying,
  results,
  rules,
  secondTab,
  texts,
  visit,
  write,
} from "./browser.mjs";
import { HOME } from "./launch.mjs";

/** As the first release wrote it. It must never be changed, and must always open. */
const VERSION_1 = {
  "induct.1.file.blatt.induct":
    '{"name":"blatt.induct","rules":"let k = 1\\ntop(k)","question":"top(1)","texts":{"steps.txt":"1. top(4)"},"options":{}}',
  "induct.1.file.my-nimm.induct":
    '{"name":"my-nimm.induct","rules":"p(1)","question":"compare \\"my-nimm.induct\\"","texts":{"my-nimm.induct":"p(2)"},"options":{}}',
  "induct.1.last":
    '{"name":"blatt.induct","rules":"","question":"verify \\"steps.txt\\"","texts":{},"options":{"let":"k=4"}}',
  "induct.1.theme": "dark",
};

function shows(page, text) {
  return page.waitForFunction(
    (text) => document.querySelector("#rules .cm-content").textContent === text,
    text,
  );
}

await visit("the storage of version 1 opens whole", async (page) => {
  await forget(page);
  await page.evaluate((items) => void Object.assign(localStorage, items), VERSION_1);
  await go(page, HOME);
  assert.equal(await rules(page), "let k = 1\ntop(k)");
  assert.equal(await rules(page, "#second"), "1. top(4)");
  assert.match(await results(page), /holds?/);
  assert.equal(await page.innerText("#theme"), "Light");
  await choose(page, "my-nimm");
  assert.deepEqual([await rules(page), await rules(page, "#second")], ["p(1)", "p(2)"]);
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

await visit(
  "tabs follow each other's edits, renames and deletions, and keep their own places",
  async (page) => {
    await write(page, "p(1)");
    await ask(page, "p(2)");
    const other = await secondTab();
    await write(other, "p(2)");
    await ask(other, "p(3)");
    await page.bringToFront();
    await shows(page, "p(2)");
    await go(page, HOME);
    assert.match(await results(page), /p\(2\)\s+yes/);
    await replying(page, "kept", () => fromMenu(page, "Rename…"));
    await other.waitForFunction(() => document.title.startsWith("kept"));
    assert.deepEqual(await page.locator("[label='Your files'] option").allTextContents(), ["kept"]);
    assert.equal(await rules(page), "p(2)");
    await replying(page, true, () => fromMenu(page, "Delete…"));
    await other.getByText("kept.induct (deleted)").waitFor({ state: "attached" });
    assert.equal(await rules(other), "p(2)");
    await click(page, "Undo");
    assert.equal(await rules(page), "p(2)");
  },
);

await visit("a text that the question does not read follows another tab too", async (page) => {
  await ask(page, 'verify "a.txt"');
  await write(page, "1. (0, -1)", "#second");
  await ask(page, 'verify "b.txt"');
  await click(page, "a.txt");
  // As another tab's edit arrives.
  await page.evaluate((key) => {
    const work = JSON.parse(localStorage.getItem(key));
    localStorage.setItem(key, JSON.stringify({ ...work, texts: { "a.txt": "1. (1, 1)" } }));
    dispatchEvent(new StorageEvent("storage", { key }));
  }, "induct.1.file.my-nimm.induct");
  assert.equal(await rules(page, "#second"), "1. (1, 1)");
});

await visit("a tab that has not heard of an edit does not overwrite it", async (page) => {
  // A tab hears nothing of what it writes itself.
  const editUnheard = (name, rules) =>
    page.evaluate(
      ([name, rules]) => localStorage.setItem(`induct.1.file.${name}`, JSON.stringify({ name, rules })),
      [name, rules],
    );
  await write(page, "p(1)");
  await editUnheard("my-nimm.induct", "p(2)");
  await ask(page, "p(2)");
  await replying(page, "kept", () => fromMenu(page, "Rename…"));
  assert.equal(await rules(page), "p(2)");
  await editUnheard("kept.induct", "p(3)");
  await write(page, "p(4)");
  assert.equal(await page.inputValue("#files"), "kept-2.induct");
  await choose(page, "kept");
  assert.equal(await rules(page), "p(3)");
});

await visit("with a full storage, the page asks before it drops an edit", async (page) => {
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await write(page, EVEN);
  assert.match(await replying(page, false, () => choose(page, "hanoi")), /not kept/);
  assert.equal(await rules(page), EVEN);
  await replying(page, true, () => choose(page, "hanoi"));
  assert.match(await rules(page), /Hanoi/);
});

await visit("the second pane is saved, and opens as a derivation again", async (page) => {
  await write(page, EVEN);
  await click(page, "Verify a derivation");
  await write(page, "1. even(0)\n2. even(2) from 1", "#second");
  const saved = await downloaded(page, 2, () => fromMenu(page, "Save"));
  assert.deepEqual(saved, { "my-nimm.induct": EVEN, "steps.txt": "1. even(0)\n2. even(2) from 1" });
  await open(page, "again.induct", EVEN);
  await page.waitForFunction(() => document.title.startsWith("again"));
  await open(page, "steps.txt", saved["steps.txt"]);
  await page.getByText("all 2 steps hold").waitFor();
  assert.equal(await page.inputValue("#files"), "again.induct");
});

await visit("a comparison that was saved opens in another browser, at once or file by file", async (page) => {
  const other = "even(0)\neven(n + 4) where even(n)";
  await write(page, EVEN);
  await click(page, "Compare rules");
  await write(page, other, "#second");
  const saved = await downloaded(page, 2, () => fromMenu(page, "Save"));
  for (const batches of [[saved], [{ "my-nimm.induct": EVEN }, { "other.induct": other }]]) {
    await forget(page);
    await go(page, HOME);
    for (const files of batches) {
      await openAll(page, files);
      await page.waitForFunction(() => document.title.startsWith("my-nimm"));
    }
    assert.equal(await rules(page, "#second"), other);
    assert.equal(await rules(page), EVEN);
    assert.equal(await page.inputValue("#question"), 'compare "other.induct"');
    assert.deepEqual(await texts(page, "[label='Your files'] option"), ["my-nimm"]);
  }
});

await visit("of several files, a used one goes with its user, and a bad one is named", async (page) => {
  await openAll(page, {
    "a.induct": 'use "b.induct"\nodd(n + 1) where even(n)',
    "b.induct": EVEN,
    "c.induct": "c(1)",
    "d.induct": Buffer.from("größe(1)", "latin1"),
  });
  await page.getByText(/d.induct cannot be read.*your files: c.induct, a.induct/).waitFor();
  assert.equal(await rules(page, "#second"), EVEN);
  assert.match(await ask(page, "odd(3)"), /yes/);
});

await visit("Rename says when the name is taken", async (page) => {
  await write(page, EVEN);
  await replying(page, "hanoi", () => fromMenu(page, "Rename…"));
  assert.match(await page.innerText("#notice"), /hanoi is taken, so this file is now hanoi-2.induct/);
});
