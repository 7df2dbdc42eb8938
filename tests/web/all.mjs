// The files run one after another, in one browser.
import { close } from "./browser.mjs";

try {
  for (const name of ["engine", "views", "editing", "links", "classroom", "source"]) {
    await import(`./${name}.mjs`);
  }
} finally {
  await close();
}
