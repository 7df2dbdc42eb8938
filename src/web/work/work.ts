// A piece of work: a rule file, and what is asked of it. Links and the browser's storage hold this
// shape, so a field may be added but never changed.
import type { Option } from "../engine/protocol";
import { type Handout, readHandout } from "./handout";

export const OPTION_NAMES = ["timeout", "memory", "bound", "let", "seed", "all"] as const;
export type Options = Partial<Record<(typeof OPTION_NAMES)[number], string>>;

export interface Work {
  name: string;
  rules: string;
  question: string;
  /** Further files by name: what `verify` and `compare` read, and in a link what `use` needs. */
  texts: Record<string, string>;
  options: Options;
  /** The rules are the key to an exercise, and stay out of sight until they are asked for. */
  hidesRules?: boolean;
  /** In a link without a key: the sheet, in place of the rules. */
  handout?: Handout | null;
}

export function newWork(name: string, rules: string, question: string): Work {
  return { name, rules, question, texts: {}, options: {} };
}

function stringsOf(data: unknown): Record<string, string> {
  return Object.fromEntries(Object.entries(data ?? {}).filter(([, value]) => typeof value === "string"));
}

/** Null if the data, which may come from anyone, is no piece of work. */
export function readWork(data: unknown): Work | null {
  const { name, rules, question = "" } = stringsOf(data);
  if (!name || rules === undefined) return null;
  const { texts, options, hidesRules, handout } = data as Record<string, unknown>;
  return {
    name,
    rules,
    question,
    texts: stringsOf(texts),
    options: stringsOf(options),
    hidesRules: hidesRules === true,
    ...(handout !== undefined && { handout: readHandout(handout) }),
  };
}

/** Half of what the engine can address, which leaves room for a table to move as it grows. */
const DEFAULT_MEMORY = "1G";

function givenOptions(options: Options): Option[] {
  return OPTION_NAMES.flatMap((name) => {
    const values = name === "let" ? splitCommands(options.let ?? "") : [options[name]?.trim() ?? ""];
    return values.filter(Boolean).map((value): Option => (name === "all" ? [name] : [name, value]));
  });
}

export function engineOptions(options: Options): Option[] {
  return [["memory", DEFAULT_MEMORY], ...givenOptions(options)];
}

/** As on a command line. */
export function asFlags(options: Options): string {
  return givenOptions(options)
    .map((option) => `--${option.join(" ")}`)
    .join(" ");
}

/** Splits at each `;` outside strings and brackets. */
export function splitCommands(line: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const piece of line.match(/"(\\.|[^"\\])*"|./gs) ?? []) {
    if (/^[([{⟨⟦]$/.test(piece)) depth++;
    if (/^[)\]}⟩⟧]$/.test(piece)) depth--;
    parts.push(piece === ";" && depth <= 0 ? "" : parts.pop() + piece);
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}
