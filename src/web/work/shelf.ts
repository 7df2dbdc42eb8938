// The user's own files, in the browser's storage. Each has a key of its own, so that two tabs on two
// files do not disturb each other.
import { library } from "./library";
import { readWork, type Work } from "./work";

const FILE = "induct.1.file.";
const LAST = "induct.1.last";

/** Storage throws where it is full or forbidden. */
function attempt<T>(action: () => T, otherwise: T): T {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export function recall(key: string): string | null {
  return attempt(() => localStorage.getItem(key), null);
}

/** False if the browser would not keep it. */
export function remember(key: string, value: string): boolean {
  return attempt(() => {
    localStorage.setItem(key, value);
    return true;
  }, false);
}

function workAt(key: string): Work | null {
  return attempt(() => readWork(JSON.parse(recall(key) ?? "null")), null);
}

export function ownNames(): string[] {
  const keys = attempt(() => Object.keys(localStorage), []);
  return keys.flatMap((key) => (key.startsWith(FILE) ? key.slice(FILE.length) : [])).sort();
}

export function ownFile(name: string): Work | null {
  return workAt(FILE + name);
}

export function keep(work: Work): boolean {
  return remember(FILE + work.name, JSON.stringify(work));
}

export function discard(name: string): void {
  attempt(() => localStorage.removeItem(FILE + name), undefined);
}

/** Notes where to come back to. The rules stay with their file. */
export function keepPlace(work: Work): void {
  remember(LAST, JSON.stringify({ ...work, rules: "", texts: {} }));
}

export function lastPlace(): Work | null {
  return workAt(LAST);
}

/** The name, or the nearest one that no file has. */
export function freeName(name: string): string {
  const taken = new Set([...library.keys(), ...ownNames()]);
  const stem = `${library.has(name) ? "my-" : ""}${name.replace(/\.induct$/, "")}`;
  let free = `${stem}.induct`;
  for (let number = 2; taken.has(free); number++) free = `${stem}-${number}.induct`;
  return free;
}
