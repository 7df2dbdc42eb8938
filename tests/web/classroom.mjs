// Quizzes, games, and the commands that read the second pane.
import assert from "node:assert/strict";
import { ask, click, results, setOption, settled, texts, visit, write } from "./browser.mjs";

async function answer(page, text) {
  await page.fill(".reply input", text);
  await page.press(".reply input", "Enter");
  await settled(page);
}

await visit("a quiz marks typed answers, and ends with a score", async (page) => {
  await setOption(page, "seed", "7");
  await ask(page, "quiz");
  const layerAsked = async () =>
    (await texts(page, "[data-topic=question]")).at(-1).match(/the layer D(\d+)/);
  while (!(await layerAsked())) await click(page, "skip");
  const [, layer] = await layerAsked();
  // Bachet: a pile is lost exactly if it is a multiple of 4.
  const piles = Array.from({ length: Number(layer) + 2 }, (_, a) => `(${a},${a % 4 ? 1 : -1})`);
  await answer(page, "{(");
  assert.equal(await page.locator(".message.error").count(), 1);
  await answer(page, `{${piles.reverse().join(",")}}`);
  assert.equal(await page.locator("[data-topic=verdict] .holds").count(), 1);
  await click(page, "quit");
  assert.match((await texts(page, "[data-topic=score]"))[0], /\b1 /);
  assert.equal(await page.locator(".reply").count(), 0);
});

await visit("a game is won by clicking", async (page) => {
  await ask(page, "play 5");
  await page.getByRole("button", { name: "leaving 4" }).click();
  await settled(page);
  await page.getByRole("button", { name: "leaving 0" }).click();
  assert.match(await results(page), /you (win|have won)/i);
});

await visit("verify underlines the wrong step in the second pane", async (page) => {
  const steps = (value) => `1. (0, -1)\n2. (1, 1)\n3. (2, 1)\n4. (3, ${value}) from 1, 2, 3`;
  await click(page, "Verify a derivation");
  await write(page, steps(-1), "#second");
  assert.deepEqual(await texts(page, "#second .cm-line:has(.cm-lintRange-error)"), [
    "4. (3, -1) from 1, 2, 3",
  ]);
  await write(page, steps(1), "#second");
  assert.match(await results(page), /all 4 steps hold/);
});

await visit("compare reads its rules from the second pane", async (page) => {
  await click(page, "Compare rules");
  await write(page, "(a, if a mod 4 = 0 then -1 else 1) where a in Nat", "#second");
  assert.match(await results(page), /no difference/);
  await write(page, "(a, if a mod 5 = 0 then -1 else 1) where a in Nat", "#second");
  assert.match(await results(page), /\(4, -?1\)/);
});
