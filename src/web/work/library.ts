// The files of rules/, and the questions that a file suggests in its comments.
import { SHEET } from "./handout";
import { hasExercises } from "./needs";
import { splitCommands } from "./work";

declare const LIBRARY: Record<string, string>;

export const library: ReadonlyMap<string, string> = new Map(Object.entries(LIBRARY));

export interface Suggestion {
  question: string;
  /** Its `--let` options, as the options' field holds them. */
  constants: string;
}

/** Reads comment lines such as `//   induct rules/nimm.induct 'N(8); K(8)'`. */
export function suggestions(rules: string): Suggestion[] {
  return [...rules.matchAll(/^\/\/[ \t]+induct ([^'\n]+)'([^\n]+)'/gm)].flatMap(([, options, commands]) => {
    const constants = [...(options ?? "").matchAll(/--let (\S+)/g)].map(([, pair]) => pair).join("; ");
    return splitCommands(commands ?? "").map((question) => ({ question, constants }));
  });
}

/** The commands of the first such line, or else what any file of its kind can be asked. */
export function openingQuestion(rules: string): string {
  return rules.match(/^\/\/[ \t]+induct \S+ '([^\n]+)'/m)?.[1] ?? (hasExercises(rules) ? SHEET : "layers 3");
}
