// Share links, and text that must stay text.
import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { ask, choose, copied, go, HOME, results, rules, texts, visit, write } from "./browser.mjs";

/** Links like this one are on slides. It must never be changed, and must always open. */
const VERSION_1 =
  "#v=1&work=eJxNjU0KwjAQRq8yzKrBIoq4EbrzGNlEHbSkpjUzQaHkLN7CC_RidurvcuY9vtdjcGfCDSALdTyvwyHtBUvAmBpiBYkJLO4c05tatKEhAQ8VLG04xuEx3KlgcVHM7w4wA2_geqJI8H0a3b4kYqnboPPbYlV-8ASFbqLh_r-ppjaniHYXmEe37XTmZY9YLV-tMecnSeVKSQ";

function linkTo(work) {
  return `${HOME}#v=1&work=${deflateSync(JSON.stringify(work)).toString("base64url")}`;
}

await visit("a link of version 1 opens", async (page) => {
  await go(page, HOME + VERSION_1);
  assert.match(await results(page), /= \{10, 15, 20\}/);
});

await visit("a shared link opens elsewhere, with the files that it uses", async (page) => {
  await write(page, "seed(41)");
  await choose(page, "hanoi");
  await write(page, 'use "my-nimm.induct"\nnächste(n + 1) where seed(n)');
  await ask(page, "nächste(42)");
  const link = await copied(page, "Share");
  assert.ok(link.startsWith(`${HOME}#v=1&`), link);
  await page.evaluate(() => localStorage.clear());
  await go(page, link);
  assert.match(await results(page), /nächste\(42\)\s+yes/);
});

await visit("opening a link, and editing it, overwrites nothing", async (page) => {
  await write(page, "mine(1)");
  await go(page, linkTo({ name: "my-nimm.induct", rules: "theirs(1)", question: "theirs(1)" }));
  assert.equal(await rules(page), "theirs(1)");
  await write(page, "theirs(2)");
  await go(page, page.url());
  assert.equal(await rules(page), "theirs(2)");
  await choose(page, "my-nimm");
  assert.equal(await rules(page), "mine(1)");
});

await visit("a link that cannot be opened says why", async (page) => {
  const cases = [
    [HOME + VERSION_1.slice(0, -9), /damaged/],
    [`${HOME}#v=1&work=%%%`, /damaged/],
    [linkTo({ name: "a", rules: 7 }), /damaged/],
    [`${HOME}#v=2&work=`, /later release/],
    [linkTo({ name: "a", rules: " ".repeat(5 << 20) }), /at most 4 MB/],
  ];
  for (const [link, reason] of cases) {
    await go(page, link);
    assert.match(await page.innerText("#notice"), reason);
    assert.match(await rules(page), /R1: \(0, -1\)/);
  }
});

await visit("markup in a link stays text", async (page) => {
  const markup = "<script>throw 1</script><b id=intruder>";
  const fact = `s("${markup}")`;
  const question = `${fact}; layers 1; derive ${fact}`;
  await go(page, linkTo({ name: markup, rules: `// induct a '${fact}'\n${fact}`, question }));
  assert.deepEqual(await texts(page, ".layers .element"), [fact]);
  assert.deepEqual(await texts(page, ".chip"), [fact]);
  assert.ok((await ask(page, markup)).includes(markup));
  assert.equal(await page.locator("#intruder, body script").count(), 0);
});
