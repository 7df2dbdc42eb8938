// Opening a file from the disk: as a rule file, or as an answer to the open one.
import type { Desk } from "../work/desk";
import { openingQuestion } from "../work/library";
import { answersIn, isBlank } from "../work/needs";
import { newWork } from "../work/work";
import { notify } from "./notices";

const MOST_MEGABYTES = 4;

/** Null, after a notice, if the file is no text. */
export async function textOf(file: File): Promise<string | null> {
  if (file.size > MOST_MEGABYTES << 20) {
    notify(`${file.name} is larger than the ${MOST_MEGABYTES} MB that this page opens.`);
    return null;
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    notify(`${file.name} cannot be read as UTF-8. Save it in that encoding, and open it again.`);
    return null;
  }
}

/** Some editors save a rule file as .txt too, so the first line decides. */
function isDerivation(name: string, text: string): boolean {
  return !name.endsWith(".induct") && /^\s*(\d+[.:)]|\(\d+\) *\S)/.test(text.replace(/\/\/.*/g, ""));
}

/** Takes the text into the second pane if it belongs there. False if it does not. */
export function attach(desk: Desk, name: string, text: string): boolean {
  const { question, texts } = desk.work;
  const isAsked = answersIn(question, texts).some((answer) => answer.name === name);
  const isKnown = name !== desk.work.name && (isAsked || Object.hasOwn(texts, name));
  if (!isKnown && !isDerivation(name, text)) return false;
  const old = texts[name] ?? "";
  if (!isBlank(old) && old !== text && !confirm(`Replace the text of ${name} with this file?`)) return true;
  if (!isAsked && !name.endsWith(".induct")) desk.move({ question: `verify ${JSON.stringify(name)}` });
  desk.edit({ texts: { ...texts, [name]: text } });
  return true;
}

export function addRules(desk: Desk, name: string, rules: string): void {
  desk.add(newWork(name, rules, openingQuestion(rules)));
}
