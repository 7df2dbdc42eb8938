// The WebAssembly engine gives the same bytes as the native one.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { visit } from "./browser.mjs";
import { BUILD } from "./launch.mjs";

const names = readdirSync("rules").filter((name) => name.endsWith(".induct"));
const files = Object.fromEntries(names.map((name) => [name, readFileSync(join("rules", name), "utf8")]));

/** Asks the page's own worker. */
function inBrowser(page, job) {
  return page.evaluate(async (job) => {
    if (!globalThis.worker) {
      globalThis.worker = new Worker("worker.js");
      worker.postMessage({ wasm: await (await fetch("induct.wasm")).arrayBuffer() });
    }
    return new Promise((resolve, reject) => {
      let output = "";
      worker.onmessage = ({ data }) => {
        output += data.loaded?.output ?? data.output ?? "";
        if (data.done) resolve(output);
        if (data.failed) reject(new Error(data.failed));
      };
      worker.postMessage({ job });
    });
  }, job);
}

async function agree(page, file, question, format = "json") {
  const options = Object.entries({ format, timeout: "0", seed: "7" });
  const flags = options.map(([name, value]) => `--${name}=${value}`);
  const native = spawnSync(join(BUILD, "induct"), [...flags, file, question], {
    cwd: "rules",
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  assert.ok(native.status <= 1 && native.stdout, `${file}: ${question}: ${native.stderr}`);
  const output = await inBrowser(page, { file, files, options, question });
  assert.deepEqual(output.split("\n"), native.stdout.split("\n"), `${file}: ${question}`);
  return output;
}

await visit("every file of the library gives the same JSON as in the terminal", async (page) => {
  assert.ok(names.length > 0);
  for (const name of names) {
    const questions = [...files[name].matchAll(/^\/\/ +induct \S+ '(.*)'$/gm)].map((match) => match[1]);
    assert.ok(questions.length > 0, `${name} suggests no question`);
    const induction = /^coinductive /m.test(files[name]) ? [] : ["induction"];
    await agree(page, name, [...questions, "rules", ...induction].join("; "));
    await agree(page, name, "--check");
  }
});

await visit("integers are exact at and past 32, 53 and 64 bits", async (page) => {
  for (const bits of [31n, 32n, 53n, 62n, 63n, 64n, 200n]) {
    const x = 2n ** bits;
    const question = `[2^${bits} - 1, -(2^${bits}) - 1, (${x} + 1) * (${x} - 1), 3^200 div ${x}, -1 mod ${x}, ${x} xor -5]`;
    const expected = [x - 1n, -x - 1n, x * x - 1n, 3n ** 200n / x, x - 1n, x ^ -5n];
    const { results } = JSON.parse(await agree(page, "nimm.induct", question));
    assert.equal(results[0].values[0].text, `[${expected.join(", ")}]`);
  }
});

await visit("fractions are reduced and compared at and past 32, 53 and 64 bits", async (page) => {
  for (const bits of [31n, 32n, 53n, 62n, 63n, 64n, 200n, 5000n]) {
    const x = 2n ** bits;
    const question = `[${6n * x} / -${9n * x}, 1/${x} + 1/${x + 1n}, max(${x + 1n}/${x}, ${x + 2n}/${x + 1n}), -${x + 1n}/${x} div 1]`;
    const expected = ["-2/3", `${2n * x + 1n}/${x * (x + 1n)}`, `${x + 1n}/${x}`, "-2"];
    const { results } = JSON.parse(await agree(page, "nimm.induct", question));
    assert.equal(results[0].values[0].text, `[${expected.join(", ")}]`);
  }
});

await visit("positions and sizes do not wrap at 32 bits", async (page) => {
  const far = "2^32 + 1";
  await agree(page, "nimm.induct", `[7, 8][${far}]; "ab"[${far}]; [7, 8][${far} -> 0]; ${far} in 0..5`);
});

await visit("a proof and a counterexample agree", async (page) => {
  const question = "prove forall a in Nat: N(4 * a) = -1; prove forall a in Nat: N(2 * a) = -1";
  const output = await agree(page, "nimm.induct", question);
  assert.match(output, /"verdict":"proved".*"verdict":"false"/s);
});

await visit("the other commands and formats agree", async (page) => {
  const question =
    'layers 4; candidates 8; derive N(5); why (4, 1); trace N(5); count N(200); quiz; size("é€😀"); N(3000)';
  for (const format of ["json", "text", "latex", "typst"]) await agree(page, "nimm.induct", question, format);
});
