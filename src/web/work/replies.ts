// How far each quiz and game has got. The engine repeats itself, so the replies are all that must be kept.
// They belong to the rules that they were given for, whichever file or link holds those.
import { recallInTab, rememberInTab } from "./shelf";

const KEY = "induct.1.dialogues";
const MOST_KEPT = 40;

export interface Dialogue {
  command: string;
  seed: string;
  replies: string[];
}

type Entry = Dialogue & { rules: number };

/** Tells one state of the rules from another (FNV-1a). */
export function checksum(texts: string[]): number {
  let sum = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(texts))) sum = Math.imul(sum ^ byte, 0x1000193);
  return sum;
}

function entries(): Entry[] {
  const data = recallInTab(KEY);
  return Array.isArray(data) ? data : [];
}

export function dialoguesFor(rules: number): Dialogue[] {
  return entries().filter((entry) => entry.rules === rules);
}

export function keepDialogues(rules: number, dialogues: Dialogue[]): void {
  // Each edit of the rules starts a dialogue, and those must not crowd out one that has replies.
  const others = entries().filter((entry) => entry.rules !== rules && entry.replies.length > 0);
  rememberInTab(KEY, [...others, ...dialogues.map((dialogue) => ({ ...dialogue, rules }))].slice(-MOST_KEPT));
}
