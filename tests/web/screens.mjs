// What can be seen on a projector and on a phone.
import assert from "node:assert/strict";
import { ask, click, isInSight, PHONE, visit } from "./browser.mjs";

await visit("the layer that is stepped to is in sight", async (page) => {
  await ask(page, "layers 20");
  await page.waitForSelector(".band.current");
  for (const key of ["Home", "End", "ArrowLeft"]) {
    await page.press("[aria-label=Layer]", key);
    assert.ok(await isInSight(page.locator(".band.current")), key);
    assert.ok(await isInSight(page.locator("[aria-label=Layer]")), key);
  }
});

await visit("the current layer is in sight from the start, under the earlier ones", async (page) => {
  const areInSight = async (...numbers) => {
    for (const number of numbers) assert.ok(await isInSight(page.locator(".band").nth(number)), `D${number}`);
  };
  await ask(page, "layers 12");
  await page.getByText("D12 adds").waitFor();
  await areInSight(9, 10, 11, 12);
  for (let step = 0; step < 8; step++) await click(page, "Previous layer");
  await areInSight(0, 1, 2, 3, 4);
});

await visit("each premise has an arrow of its own", async (page) => {
  await ask(page, "layers 12");
  await click(page, "(6, 1)");
  const widths = await page.locator(".arrow").evaluateAll((all) => all.map((arrow) => arrow.getBBox().width));
  assert.equal(new Set(widths).size, 3);
  assert.equal(await page.locator(".arrowhead").count(), 3);
});

await visit("a tree opens legibly, unfolds under the pointer, and is followed down", async (page) => {
  await ask(page, "derive N(30)");
  const step = (name) => page.getByRole("button", { name, exact: true }).last();
  const box = (name) =>
    step(name)
      .locator(".box")
      .evaluate((shape) => shape.getBoundingClientRect().toJSON());
  const before = await box("(29, 1)");
  assert.ok(before.height >= 26, String(before.height));
  await step("(29, 1)").click();
  const after = await box("(29, 1)");
  assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 3, JSON.stringify([before, after]));
  await click(page, "Zoom in");
  assert.ok((await box("(29, 1)")).height > before.height);
  await click(page, "Game tree");
  const fact = (pile) => `(${pile}, ${pile % 4 ? 1 : -1})`;
  for (let pile = 28; pile > 20; pile--) {
    await step(fact(pile)).click();
    assert.ok(await isInSight(step(fact(pile - 2)).locator(".box")), fact(pile));
  }
});

await visit("a scrolled table keeps its corner", async (page) => {
  await ask(page, "table a * b for a in 1..60, b in 101..160");
  const corner = await page.locator(".grid").evaluate((grid) => {
    grid.scrollTo(300, 300);
    const { x, y } = grid.getBoundingClientRect();
    return document.elementFromPoint(x + 15, y + 12).textContent;
  });
  assert.equal(corner, "a \\ b");
});

await visit(
  "a phone in the dark gets a dark page that does not scroll sideways, and room for a deep trace",
  async (page) => {
    await ask(page, "layers 3; derive N(9); candidates 8; D(40); 7^400; trace N(60); play 25");
    await page.waitForSelector(".paper");
    const root = await page.evaluate(() => [
      document.documentElement.scrollWidth <= innerWidth,
      document.documentElement.dataset.theme,
    ]);
    assert.deepEqual(root, [true, "dark"]);
    const widths = await page
      .locator("[data-topic=trace] div")
      .evaluateAll((all) => all.map((line) => line.clientWidth));
    assert.ok(Math.min(...widths) > PHONE.width / 2, String(Math.min(...widths)));
    const indents = await page.locator("[data-topic=trace] details > * .line").evaluateAll((all) => {
      const start = (line) => line.getClientRects()[0].left;
      return all.flatMap((line) => {
        const parent = line.closest("details, div").parentElement.querySelector(":scope > summary .line");
        return parent ? start(line) - start(parent) : [];
      });
    });
    assert.ok(indents.length > 0 && Math.min(...indents) > 0, String(Math.min(...indents)));
  },
  { size: PHONE, colorScheme: "dark" },
);
