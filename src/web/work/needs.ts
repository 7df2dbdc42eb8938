// The other files that a rule file and a question read. They are found in the text, so this holds
// before a question has run, and while the rules have an error.
import { fileName } from "../engine/protocol";
import { splitCommands } from "./work";

type Files = Record<string, string>;

/** What a student hands to `verify`, `compare` or `mark`. */
export interface Answer {
  command: "verify" | "compare" | "mark";
  name: string;
}

/** The names under which the page itself offers to take an answer. */
export const USUAL_ANSWERS = { verify: "steps.txt", compare: "other.induct" };

export function answersIn(question: string, files: Files): Answer[] {
  return splitCommands(question).flatMap((text) => {
    const [, command, path] = text.match(/^(verify|compare|mark)\s*"([^"\\]+)"/) ?? [];
    return path ? { command: command as Answer["command"], name: fileName(path, files) } : [];
  });
}

/** The file `name` comes first. */
export function neededFiles(name: string, question: string, files: Files): string[] {
  const names = new Set([name, ...answersIn(question, files).map((answer) => answer.name)]);
  for (const each of names) {
    if (!Object.hasOwn(files, each)) names.delete(each);
    else
      for (const [, path = ""] of files[each]?.matchAll(/^[^\S\r\n]*use\s*"(.+?)"/gm) ?? [])
        names.add(fileName(path, files));
  }
  return [...names];
}

/** Empty if there is no such file, even under a name that every object has, such as `constructor`. */
export function textIn(files: Files, name: string): string {
  return Object.hasOwn(files, name) ? (files[name] ?? "") : "";
}

export function hasExercises(rules: string): boolean {
  return /^exercise\s+["“„]/m.test(rules);
}

export function isBlank(text: string): boolean {
  return text.replace(/\/\/.*/g, "").trim() === "";
}
