// What the LGPL asks of the published page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { visit } from "./browser.mjs";
import { BUILD } from "./launch.mjs";

await visit("the page links to directions that find all that relinking needs", async (page) => {
  const address = await page.getByRole("link", { name: "Source" }).evaluate((link) => link.href);
  const directions = await (await fetch(address)).text();
  const commands = directions.match(/^ {2}(mkdir|tar|mv|cp|make) .*/gm).join("\n");
  const folder = mkdtempSync(join(tmpdir(), "relinking "));
  try {
    cpSync(join(BUILD, "web", "source"), folder, { recursive: true });
    const plan = execFileSync("sh", ["-ec", commands.replace("make ", "make -n ")], {
      cwd: folder,
      env: { PATH: process.env.PATH },
      encoding: "utf8",
    });
    assert.match(plan, /emcc .* build\/wasm\/vendor\/mini-gmp\.c/);
    assert.doesNotMatch(plan, /fetch-sources/);
    const compiled = readFileSync(join(BUILD, "wasm", "vendor", "mini-gmp.c"));
    assert.ok(readFileSync(join(folder, "mini-gmp.c")).equals(compiled));
  } finally {
    rmSync(folder, { recursive: true });
  }
});
