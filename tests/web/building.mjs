// Building a derivation by clicking.
import assert from "node:assert/strict";
import { ask, choose, click, go, settled, texts, visit } from "./browser.mjs";
import { HOME } from "./launch.mjs";

const goals = (page) => page.locator(".goal").allTextContents();
const said = (page) => page.innerText(".advised");

await visit("unknowns are filled in as steps decide them, and a misfit says why", async (page) => {
  await ask(page, "derive N(4)");
  await click(page, "Build it yourself");
  await click(page, "R4");
  assert.deepEqual(await goals(page), ["(1, ?b)", "(2, ?c)", "(3, ?d)"]);
  await click(page, "(2, ?c)");
  await click(page, "R4");
  assert.match(await said(page), /a >= 3 fails for a = 2/);
  await click(page, "Hint");
  assert.equal(await said(page), "Try R3.");
  for (const name of ["R3", "R4", "R1"]) await click(page, name);
  await go(page, HOME);
  assert.deepEqual(await goals(page), ["(1, ?b)", "(1, ?f)", "(2, ?g)"]);
  for (const name of ["R2", "Derived already", "Derived already"]) await click(page, name);
  assert.equal(await said(page), "The derivation is complete.");
  assert.equal((await texts(page, ".node > .maths"))[0], "(4, -1)");
  await click(page, "Undo");
  assert.deepEqual(await goals(page), ["(1, ?b)"]);
  await click(page, "Start again");
  assert.deepEqual(await goals(page), ["(4, ?a)"]);
});

await visit("the keyboard picks rules and ways, and fills in an unknown", async (page) => {
  const press = async (key, selector) => {
    await page.keyboard.press(key);
    await page.waitForSelector(selector, { state: "attached" });
    await settled(page);
  };
  await choose(page, "gentzen");
  await ask(page, "build p ∧ q, r ∧ q ⊢ q");
  await page.getByRole("button", { name: "∧E₁" }).focus();
  await press("Tab", "[aria-label=∧E₂]:focus");
  await press("Enter", ".node");
  assert.deepEqual(await goals(page), ["p ∧ q, r ∧ q ⊢ ?a ∧ q"]);
  await page.getByLabel("Its value").fill("(");
  await press("Enter", ".advised .error");
  await page.getByLabel("Its value").fill("¬s");
  await press("Enter", ".rule-choices :focus");
  assert.deepEqual(await goals(page), ["p ∧ q, r ∧ q ⊢ ¬s ∧ q"]);
  await click(page, "Undo");
  await page.getByRole("button", { name: "Ax" }).focus();
  await press("Enter", ".ways :first-child:focus");
  await press("Tab", ".ways :last-child:focus");
  await press("Enter", ".advised .holds");
  assert.equal(
    await page.textContent(".sketch pre"),
    "1. p ∧ q, r ∧ q ⊢ r ∧ q  by Ax\n2. p ∧ q, r ∧ q ⊢ q  by ∧E₂ from 1",
  );
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Undo");
});
