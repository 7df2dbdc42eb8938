// Proofs on the page.
import assert from "node:assert/strict";
import { ask, click, PHONE, texts, visit, write } from "./browser.mjs";

function line(kind, depth, label, text, more = {}) {
  return { kind, depth, label, text, reason: null, open: false, ...more };
}

function squares(open) {
  return {
    kind: "proof",
    verdict: open ? "open" : "proved",
    claim: "g(n) <= n * n",
    summary: open ? "not proved" : "proved, by induction on n",
    lines: [
      line("lemma", 0, "Lemma 1", "n >= 0"),
      line("text", 1, null, "By <b>arithmetic</b>."),
      line("case", 0, "Case R1", null),
      line("case", 0, "Case R2", "n = k + 1"),
      line("link", 1, null, "g(k + 1)"),
      line("link", 1, "=", "g(k) + k + 1", { reason: "by R2" }),
      line("link", 1, "<=", `k * k${" + k + 1".repeat(12)}`, { reason: "by the induction hypothesis" }),
      line("case", 1, "Case", "k = 0"),
      line("text", 2, null, "Both are 1."),
      line("case", 1, "Case", "k > 0", { open }),
      line("text", 2, null, "It remains to show k < k * k."),
    ],
  };
}

/** Shows a proof of a known shape as the answer to a question. */
async function show(page, proof) {
  await page.evaluate((proof) => {
    const parse = JSON.parse;
    JSON.parse = (text) => {
      const report = parse(text);
      return report?.command === "0" ? { ...report, results: [proof] } : report;
    };
  }, proof);
  await ask(page, "0");
}

function unfolded(page) {
  return page.locator(".proof details").evaluateAll((all) => all.map((part) => part.open));
}

await visit("a proof's cases fold by click and by key, and its chains are aligned", async (page) => {
  await show(page, squares(false));
  assert.deepEqual(await unfolded(page), [true, true, true, true]);
  assert.deepEqual(await texts(page, ".proof .relation"), ["", "=", "≤"]);
  assert.ok(await page.getByText("By <b>arithmetic</b>.").isVisible());
  const starts = await page
    .locator(".proof .reason")
    .evaluateAll((all) => all.map((reason) => reason.getBoundingClientRect().x));
  assert.equal(new Set(starts).size, 1);
  await page.getByText("Lemma 1:").click();
  await page.locator(".proof summary").nth(1).press("Enter");
  assert.deepEqual(await unfolded(page), [false, false, true, true]);
  assert.ok(await page.getByText("Both are 1.").isHidden());
  await click(page, "Unfold all");
  assert.deepEqual(await unfolded(page), [true, true, true, true]);
  await click(page, "Fold all");
  assert.deepEqual(await unfolded(page), [false, false, false, false]);
});

await visit(
  "on a phone, an open proof shows the case that sticks, and does not scroll sideways",
  async (page) => {
    await show(page, squares(true));
    assert.deepEqual(await unfolded(page), [false, true, false, true]);
    assert.deepEqual(await texts(page, ".proof summary:has(.badge)"), ["Case: k > 0 open"]);
    assert.ok(await page.getByText("It remains to show").isVisible());
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  { size: PHONE },
);

await visit("the editor colours a lemma, but not a set of that name", async (page) => {
  await write(page, "lemma(0)\nlemma 2.1: lemma(n) implies n = 0 by induction on n");
  assert.deepEqual(await texts(page, "#rules .token-keyword"), ["lemma", "implies", "by induction on"]);
  assert.deepEqual(await texts(page, "#rules .token-label"), ["2.1:"]);
});
