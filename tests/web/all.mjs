// The files run one after another, in one browser. "building" needs Tab to move the focus, and so comes before
// "views", after which Firefox's window is no longer active.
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
