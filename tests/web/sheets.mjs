// Exercise sheets: handing one out, answering it, and marking what it saves.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import {
  ask,
  click,
  downloaded,
  forget,
  go,
  isInSight,
  linkTo,
  open,
  PHONE,
  replying,
  secondTab,
  settled,
  texts,
  visit,
} from "./browser.mjs";
import { BUILD } from "./launch.mjs";

const KEY = `use "stlc.induct"
// The secret of this key
even(0)
even(n + 2) where even(n)

sheet "Types <b>and</b> numbers"
exercise "Give the type of the identity on bool." 1: type(∅, λx:bool. x)
exercise "Is true a function?" 1: ∅ ⊢ true : bool → bool
exercise "Derive a type for twice." 4: derive ∅ ⊢ λf:bool → bool. λx:bool. f (f x) : ?τ
exercise "Define the even numbers." 2: define even
`;
const LINK = linkTo({ name: "week.induct", rules: KEY, question: "sheet" });
const TWICE = ["T-Abs", "T-Abs", "T-App", "T-Var", "T-App", "T-Var", "T-Var"];
const EVEN = "even(0)\neven(2)\neven(a + 4) where even(a)";

const exercise = (page, number) => page.getByRole("region", { name: `Exercise ${number}` });
const field = (page, number) => page.getByLabel(`Your answer to exercise ${number}`);
const feedback = (page, number) => exercise(page, number).locator(".feedback").innerText();

async function check(page, number) {
  await exercise(page, number).getByRole("button", { name: "Check" }).click();
  await settled(page);
  return feedback(page, number);
}

async function saved(page) {
  return Object.entries(await downloaded(page, 1, () => click(page, "Save answers")))[0];
}

/** The line of the class's CSV that the terminal program gives the file. */
function marked([name, text]) {
  const cwd = mkdtempSync(join(tmpdir(), "induct-"));
  try {
    writeFileSync(join(cwd, "week.induct"), KEY);
    writeFileSync(join(cwd, name), text);
    const settings = { cwd, encoding: "utf8", stdio: "pipe" };
    return execFileSync(join(BUILD, "induct"), ["week.induct", "--mark", name], settings).split(/\r?\n/)[1];
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** Gives the link of that kind, the words that offer it, and all that it holds. */
async function handedOut(page, kind) {
  await click(page, "Share");
  await page.waitForSelector("#copy[open]");
  const first = await page.inputValue("#copy-text");
  if (!(await page.getByLabel(kind).isChecked())) {
    await page.getByLabel(kind).check();
    await page.waitForFunction((old) => document.getElementById("copy-text").value !== old, first);
  }
  const link = await page.inputValue("#copy-text");
  const words = await page.innerText("#copy label:has(:checked)");
  await click(page, "Done");
  return { link, words, held: inflateSync(Buffer.from(link.split("work=")[1], "base64url")).toString() };
}

async function setSheet(page) {
  await open(page, "week.induct", KEY);
  await page.waitForSelector(".sheet");
  await settled(page);
}

await visit(
  "a sheet from a link is answered by clicking, and --mark gives its file full points",
  async (page) => {
    await setSheet(page);
    const { link, words, held } = await handedOut(page, /for feedback/);
    assert.match(words, /its key.*anyone with the link can get it out/s);
    assert.match(held, /secret/);
    await forget(page);
    await go(page, link);
    assert.deepEqual(await texts(page, ".sheet h2"), ["Types <b>and</b> numbers"]);
    assert.doesNotMatch(await page.innerText("body"), /secret|even\(n/);
    assert.equal(await page.isVisible("#question"), false);
    await field(page, 1).fill("bool → bool");
    await click(page, "no");
    for (const rule of TWICE) await click(page, rule);
    assert.match(await feedback(page, 3), /^Right: 4 of 4 points/);
    await field(page, 4).fill(EVEN);
    await page.getByLabel("Your name").fill("Student 17/b");
    assert.equal(marked(await saved(page)), "Student-17-b.txt,1,1,4,2,8");
  },
);

await visit("feedback is about the present answer, and all of it outlasts a reload", async (page) => {
  // As when it is pasted: after `go`, Firefox would reload the address without its fragment.
  await page.evaluate((link) => location.assign(link), LINK);
  await field(page, 1).fill("bool");
  assert.match(await check(page, 1), /^Not right: 0 of 1 point/);
  await field(page, 1).fill("bool \\to");
  await field(page, 1).press("Tab");
  assert.equal(await feedback(page, 1), "");
  await page.keyboard.type(" bool");
  await field(page, 1).press("Enter");
  await settled(page);
  assert.match(await feedback(page, 1), /^Right/);
  for (const rule of TWICE.slice(0, 4)) await click(page, rule);
  await field(page, 4).fill("even(0)\neven(");
  assert.match(await check(page, 4), /Line 2: .*never closed/);
  const before = await page.innerText(".sheet");
  await page.reload();
  await page.waitForSelector(".goal");
  await settled(page);
  assert.equal(await page.innerText(".sheet"), before);
  assert.equal(await field(page, 1).inputValue(), "bool → bool");
  assert.match((await saved(page))[1], /Exercise 3\n1\. .* ⊢ f : bool → bool {2}by T-Var\n/);
  await go(
    page,
    linkTo({ name: "new.induct", rules: KEY.replace("even numbers", "evens"), question: "sheet" }),
  );
  assert.equal(await field(page, 1).inputValue(), "bool → bool");
});

await visit("a link without the key holds none of it, and collects answers", async (page) => {
  await setSheet(page);
  const { link, words, held } = await handedOut(page, /without the key/);
  assert.match(words, /no feedback/);
  assert.doesNotMatch(held, /secret|even\(|type\(|true : bool → bool/);
  await forget(page);
  await go(page, link);
  assert.ok((await texts(page, ".sheet .rule-name")).includes("T-Abs"));
  assert.equal(await page.getByRole("button", { name: "Check" }).count(), 0);
  await click(page, "yes");
  await field(page, 4).fill(EVEN);
  await go(page, link);
  assert.equal(marked(await saved(page)), "answers.txt,0,0,0,2,2");
});

await visit("another question shares the key in plain sight, and says so", async (page) => {
  await setSheet(page);
  await ask(page, "even(2)");
  await click(page, "Share");
  assert.match((await texts(page, "#copy[open] li"))[0], /the key to its exercises, in plain sight/);
});

await visit("a derivation can be written out, and saved answers open again", async (page) => {
  await go(page, LINK);
  for (const rule of TWICE) await click(page, rule);
  await click(page, "Write it out");
  const built = await field(page, 3).inputValue();
  await field(page, 3).fill(built.replace("by T-Var", "by T-True"));
  assert.match(await check(page, 3), /^Partly right.*Line 1: /s);
  const [name, text] = await saved(page);
  await replying(page, true, () => click(page, "Build by clicking"));
  assert.match(await feedback(page, 3), /^Right/);
  await forget(page);
  await go(page, LINK);
  const buffer = Buffer.from(text.replaceAll("\n", "\r\n"));
  await page.setInputFiles(".handing-in [type=file]", { name, mimeType: "text/plain", buffer });
  await field(page, 3).waitFor();
  assert.equal((await saved(page))[1], text);
});

await visit("two tabs on a sheet follow each other", async (page) => {
  await go(page, LINK);
  const other = await secondTab();
  await go(other, LINK);
  await field(other, 1).fill("bool → bool");
  await page.bringToFront();
  await page.getByText("1 of 4 answered").waitFor();
  assert.equal(await field(page, 1).inputValue(), "bool → bool");
});

await visit("a sheet in a link may be anything", async (page) => {
  const handout = {
    title: 7,
    rules: [null, { premises: 1 }],
    exercises: [{ text: "<i>Why?</i>", answer: "constructor" }, 3],
  };
  await go(page, linkTo({ name: "odd", rules: "", question: "sheet", handout }));
  assert.deepEqual(await texts(page, ".exercise .maths"), ["<i>Why?</i>", ""]);
});

await visit(
  "on a phone, a sheet fits the width, and the goal and the rules are both in sight",
  async (page) => {
    await go(page, LINK);
    for (const rule of TWICE.slice(0, 5)) await click(page, rule);
    assert.ok(await isInSight(page.locator(".goal[aria-pressed=true]")));
    assert.ok(await isInSight(page.getByRole("button", { name: "T-Var" })));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  { size: PHONE },
);
