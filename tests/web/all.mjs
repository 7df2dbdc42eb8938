// The files run one after another, in one browser.
import { browser } from "./launch.mjs";

try {
  for (const name of [
    "engine",
    "building",
    "views",
    "proofs",
    "screens",
    "editing",
    "keeping",
    "links",
    "classroom",
    "games",
    "sheets",
    "source",
  ]) {
    await import(`./${name}.mjs`);
  }
} finally {
  await browser.close();
}
