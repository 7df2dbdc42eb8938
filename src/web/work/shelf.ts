// What the browser keeps. Each of the user's files has a key of its own, which all tabs share; where a
// tab is, it keeps for itself. Every later release must read these keys.
import { library } from "./library";
import { readWork, type Work } from "./work";

const FILE = "induct.1.file.";
const LAST = "induct.1.last";
const RENAMED = "induct.1.renamed";

type Area = "localStorage" | "sessionStorage";

/** Storage throws where it is full or forbidden. */
function attempt<T>(action: () => T, otherwise: T): T {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export function recall(key: string, area: Area = "localStorage"): string | null {
  return attempt(() => window[area].getItem(key), null);
}

/** False if the browser would not keep it. */
export function remember(key: string, value: string, area: Area = "localStorage"): boolean {
  return attempt(() => {
    window[area].setItem(key, value);
    return true;
  }, false);
}

export function parsed(text: string | null): unknown {
  return attempt(() => JSON.parse(text ?? "null"), null);
}

/** Keeps the data for this tab, and for the next new one. */
export function rememberInTab(key: string, data: unknown): void {
  for (const area of ["sessionStorage", "localStorage"] as const) remember(key, JSON.stringify(data), area);
}

export function recallInTab(key: string): unknown {
  return parsed(recall(key, "sessionStorage") ?? recall(key));
}

export function ownNames(): string[] {
  const keys = attempt(() => Object.keys(localStorage), []);
  return keys.flatMap((key) => (key.startsWith(FILE) ? key.slice(FILE.length) : [])).sort();
}

export function ownFile(name: string): Work | null {
  return readWork(parsed(recall(FILE + name)));
}

export function keep(work: Work): boolean {
  return remember(FILE + work.name, JSON.stringify(work));
}

export function discard(name: string): void {
  attempt(() => localStorage.removeItem(FILE + name), undefined);
}

/** Stores the work in place of the file `old`. False, with nothing changed, if there is no room. */
export function move(old: string, work: Work): boolean {
  if (!keep(work)) return false;
  remember(RENAMED, JSON.stringify([old, work.name]));
  discard(old);
  return true;
}

/** What a file that is gone is called now, if it was the last to be renamed. */
export function newName(old: string): string | null {
  const names = parsed(recall(RENAMED));
  return Array.isArray(names) && names[0] === old ? String(names[1]) : null;
}

/** Notes where to come back to. The rules stay with their file. */
export function keepPlace(work: Work): void {
  rememberInTab(LAST, { ...work, rules: "", texts: {} });
}

export function lastPlace(): Work | null {
  return readWork(recallInTab(LAST));
}

/** The name, or the nearest one that no file has and that is not among the `others`. */
export function freeName(name: string, others: string[] = []): string {
  const taken = new Set([...library.keys(), ...ownNames(), ...others]);
  const stem = `${library.has(name) ? "my-" : ""}${name.replace(/\.induct$/, "")}`;
  let free = `${stem}.induct`;
  for (let number = 2; taken.has(free); number++) free = `${stem}-${number}.induct`;
  return free;
}
