// The files run one after another, in one browser.
import { browser } from "./launch.mjs";

try {
  for (const name of [
    "engine",
    "views",
    "proofs",
    "screens",
    "editing",
    "keeping",
    "links",
    "classroom",
    "games",
    "source",
  ]) {
    await import(`./${name}.mjs`);
  }
} finally {
  await browser.close();
}
