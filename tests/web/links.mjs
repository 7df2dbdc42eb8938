// Share links, and text that must stay text.
import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";
import {
  ask,
  choose,
  click,
  copied,
  downloaded,
  EVEN,
  forget,
  go,
  LONG_SEARCH,
  linkTo,
  replying,
  results,
  rules,
  texts,
  visit,
  write,
} from "./browser.mjs";
import { HOME } from "./launch.mjs";

/** Links like these are on slides. They must never be changed, and must always open. */
const VERSION_1 =
  "#v=1&work=eJxNjU0KwjAQRq8yzKrBIoq4EbrzGNlEHbSkpjUzQaHkLN7CC_RidurvcuY9vtdjcGfCDSALdTyvwyHtBUvAmBpiBYkJLO4c05tatKEhAQ8VLG04xuEx3KlgcVHM7w4wA2_geqJI8H0a3b4kYqnboPPbYlV-8ASFbqLh_r-ppjaniHYXmEe37XTmZY9YLV-tMecnSeVKSQ";
const VERSION_1_WITH_TEXTS =
  "#v=1&work=eJxVjkFOhUAQRK_SqRXECQlGF47hJrMZtImEoQfp5n8M4e5mlJi4rlev6oDEmeHRp2jWjPK-vRkc1i2xwmNTpoA-6qhXGBAksdFEHbVBLC-V0ANNNd0_eGXqo3IlNRw-N1Ybs8CjUC_1K914HYcvClDjRRvbLQAOxrsp_PFvqJwqrufi-uPh0TZ0BUEeG_p107DmmVqcDnkpqz--xKUwdU9wiCnBIwvO8xv0OE7c";

async function shared(page) {
  const data = (await copied(page, "Share")).split("work=")[1];
  return JSON.parse(inflateSync(Buffer.from(data, "base64url")));
}

await visit("links of version 1 open, with their texts and options in sight", async (page) => {
  await go(page, HOME + VERSION_1);
  assert.match(await results(page), /= \{10, 15, 20\}/);
  await go(page, HOME + VERSION_1_WITH_TEXTS);
  assert.match(await results(page), /top\(9\)\s+yes.*all 2 steps hold/s);
  assert.deepEqual(await texts(page, ".tab"), ["basis.induct", "steps.txt"]);
  assert.match(await page.innerText("#given"), /--let k=4/);
  await click(page, "Clear");
  assert.match(await results(page), /top\(9\)\s+no/);
});

await visit("a link holds the typed question and just its files, also during a search", async (page) => {
  await write(page, "secret(1)");
  await choose(page, "nim");
  await write(page, "needed(1)");
  await choose(page, "hanoi");
  await write(page, 'use "my-nimm.induct"\np(1)');
  await ask(page, "p(1)");
  await write(page, 'use "my-nim.induct"\n// use "my-nimm.induct"\np(1)');
  await page.fill("#question", LONG_SEARCH);
  await page.click("#share");
  await page.waitForSelector("#copy[open]");
  assert.match(await page.innerText("#copy-details"), /my-hanoi.induct.*exists a.*my-nim.induct/s);
  await page.getByRole("button", { name: "Done" }).click();
  await click(page, "Stop");
  const work = await shared(page);
  assert.deepEqual([work.question, work.texts], [LONG_SEARCH, { "my-nim.induct": "needed(1)" }]);
});

await visit("a link to a quiz sets the same quiz", async (page) => {
  const quiz = await ask(page, "quiz");
  const link = await copied(page, "Share");
  await forget(page);
  await go(page, link);
  assert.equal(await results(page), quiz);
});

await visit(
  "a file that came with a link is shown and saved, and can give way to one's own",
  async (page) => {
    await write(page, "base(1)");
    const theirs = { "my-nimm.induct": "base(2)" };
    await go(
      page,
      linkTo({ name: "a.induct", rules: 'use "my-nimm.induct"', question: "base(2)", texts: theirs }),
    );
    assert.match(await results(page), /yes/);
    assert.equal(await rules(page, "#second"), "base(2)");
    assert.deepEqual(await downloaded(page, 1, () => click(page, "Download")), theirs);
    await replying(page, true, () => click(page, "Use your file"));
    assert.match(await ask(page, "base(1)"), /yes/);
  },
);

await visit(
  "a compare link hides its key, and has an empty pane whatever one's files are called",
  async (page) => {
    await write(page, "old(1)");
    await go(page, linkTo({ name: "key.induct", rules: EVEN, question: 'compare "my-nimm.induct"' }));
    assert.equal(await page.locator(".error").count(), 0);
    await page.keyboard.type("even(0)");
    assert.match(await results(page), /2 is in even of key.induct/);
    await go(page, page.url());
    assert.equal(await rules(page, "#second"), "even(0)");
    assert.equal(await page.isVisible("#rules"), false);
    await click(page, "Show the key");
    assert.equal(await page.isVisible("#rules"), true);
    await choose(page, "my-nimm");
    assert.equal(await rules(page), "old(1)");
  },
);

await visit("a shared link opens elsewhere, with the files that it uses", async (page) => {
  await write(page, "seed(41)");
  await choose(page, "hanoi");
  await write(page, 'use "my-nimm.induct"\nnächste(n + 1) where seed(n)');
  await ask(page, "nächste(42)");
  const link = await copied(page, "Share");
  assert.ok(link.startsWith(`${HOME}#v=1&`), link);
  await forget(page);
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
