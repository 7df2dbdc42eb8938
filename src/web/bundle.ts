// Writes the static page. Run from the project's root, with the folder of the compiled engine and the
// folder to write.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { buildSync, type Metafile } from "esbuild";

const [wasm = "", site = ""] = process.argv.slice(2);

function read(path: string): string {
  return readFileSync(path, "utf8");
}

function library(): Record<string, string> {
  const names = readdirSync("rules").filter((name) => name.endsWith(".induct"));
  return Object.fromEntries(names.sort().map((name) => [name, read(join("rules", name))]));
}

/** As in the engine, a synonym comes before the table, and there the first character with a name has it. */
function symbols(): Record<string, string> {
  const [table = "", synonyms = ""] = read("src/base/latex_symbols.c").split("SYNONYMS[]");
  const entries = [...(synonyms + table).matchAll(/U'(.)', "\\(\\[A-Za-z]+)"/gu)];
  return Object.fromEntries(entries.reverse().map(([, symbol = "", name = ""]) => [name, symbol]));
}

function bundledPackages(bundle: Metafile): string[] {
  const folders = Object.keys(bundle.inputs).flatMap(
    (input) => input.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  return [...new Set(folders)].sort();
}

function licences(bundle: Metafile): string {
  const vendor = (name: string): string => read(join(wasm, "vendor", name));
  const openingComment = (name: string): string => vendor(name).split("*/")[0] ?? "";
  const parts = [
    ["Induct", read("LICENSE")],
    [
      "mini-gmp, from the GNU MP Library",
      "induct.wasm holds mini-gmp, unchanged, under the GNU LGPL, version 3.\n" +
        "Its source is in source/, beside this file. source/README.txt says how to link another version.\n",
      openingComment("mini-gmp.h"),
      vendor("COPYING.LESSERv3"),
      vendor("COPYINGv3"),
    ],
    ["utf8proc", vendor("LICENSE.md")],
    ["isl", vendor("isl/LICENSE"), vendor("isl/AUTHORS")],
    ["IMath, a part of isl", openingComment("isl/imath/imath.c")],
    ["xxHash", openingComment("xxhash.h")],
    ["Emscripten", vendor("emscripten.txt")],
    ["musl", vendor("musl.txt")],
    ...bundledPackages(bundle).map((folder) => [
      folder.replace(/.*node_modules\//, ""),
      read(join(folder, readdirSync(folder).find((name) => /^licen[cs]e/i.test(name)) ?? "LICENSE")),
    ]),
  ];
  // A server rarely names a text file's encoding; the byte-order mark does.
  return `\uFEFF${parts.map(([name, ...texts]) => `======== ${name}\n\n${texts.join("\n")}`).join("\n\n")}`;
}

rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });
const { metafile } = buildSync({
  entryPoints: {
    page: "src/web/page/main.ts",
    worker: "src/web/engine/worker.ts",
    offline: "src/web/page/offline.ts",
    style: "src/web/styles/all.css",
  },
  outdir: site,
  bundle: true,
  minify: true,
  metafile: true,
  target: ["chrome103", "firefox113", "safari16.4"],
  alias: { "induct-wasm": resolve(wasm, "induct.js") },
  define: { LIBRARY: JSON.stringify(library()), SYMBOLS: JSON.stringify(symbols()) },
  // Within the style sheet, the fonts are at hand without a network, and for a saved drawing.
  loader: { ".woff2": "dataurl" },
});
writeFileSync(join(site, "licences.txt"), licences(metafile));
for (const file of [join(wasm, "induct.wasm"), "src/web/icon.svg", "src/web/index.html"]) {
  copyFileSync(file, join(site, basename(file)));
}
