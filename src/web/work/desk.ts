// The work that is open. A library file or a link is only borrowed: the first edit makes it a file of
// the user's own, under a free name, so that nothing is ever overwritten.
import { SHEET } from "./handout";
import { library, openingQuestion } from "./library";
import { answersIn } from "./needs";
import * as shelf from "./shelf";
import { newWork, type Work } from "./work";

/** A file that another tab has deleted stays open here, as if borrowed. */
export type Origin = "library" | "link" | "own" | "deleted";
/** What all tabs on a file share. */
export type Content = Pick<Work, "rules" | "texts">;
/** What each has for itself. */
export type Place = Pick<Work, "question" | "options" | "hidesRules">;

const FIRST_FILE = "nimm.induct";
const FIRST_QUESTION = "layers 4; derive N(4)";

function contentOf(work: Work | null): string {
  return JSON.stringify([work?.rules, work?.texts]);
}

export class Desk {
  work: Work = newWork(FIRST_FILE, library.get(FIRST_FILE) ?? "", FIRST_QUESTION);
  origin: Origin = "library";
  /** False while the browser refuses to store the work. */
  isKept = true;
  /** The open file's content, as this tab last saw it in storage. */
  private seen = "";

  constructor() {
    const last = shelf.lastPlace();
    if (last && (this.open(last.name) || this.open(shelf.newName(last.name) ?? "")))
      this.move({ question: last.question, options: last.options });
  }

  /** False if there is no such file. */
  open(name: string): boolean {
    const own = shelf.ownFile(name);
    const rules = library.get(name);
    if (own) this.take(own, "own");
    else if (rules !== undefined) this.take(newWork(name, rules, openingQuestion(rules)), "library");
    // The first release could give a file the name of one of its texts, which it then hid.
    if (own && Object.hasOwn(own.texts, name)) this.rename(name);
    return own !== null || rules !== undefined;
  }

  /** A link's question gets a text of its own for each answer. The rules of a `compare` are its key. */
  borrow(work: Work): void {
    this.take(work, "link");
    const answers = answersIn(work.question, this.files());
    const missing = answers.filter(({ name }) => !Object.hasOwn(this.files(), name));
    const texts = { ...work.texts, ...Object.fromEntries(missing.map(({ name }) => [name, ""])) };
    const hidesRules = answers.some(
      ({ command, name }) => command === "compare" && Object.hasOwn(texts, name),
    );
    this.work = { ...work, texts, hidesRules };
  }

  /** Whether the work is a link to a sheet, whose page has nothing else. */
  isHandedOut(): boolean {
    return this.origin === "link" && this.work.question === SHEET;
  }

  add(work: Work): void {
    this.work = work;
    this.store(this.freeName(work.name));
  }

  /** False, with nothing changed, if the browser has no room. */
  rename(name: string): boolean {
    this.follow();
    const work = { ...this.work, name: this.freeName(name) };
    // Edits that could not be kept do not replace another tab's.
    const isMoved = this.isBehind() ? shelf.keep(work) : shelf.move(this.work.name, work);
    if (isMoved) this.take(work, "own");
    return isMoved;
  }

  /** Gives what was deleted. */
  discard(): Work {
    this.follow();
    const { work } = this;
    if (!this.isBehind()) shelf.discard(work.name);
    this.open(FIRST_FILE);
    return work;
  }

  /** An edit that crosses another tab's goes to a copy. */
  edit(changes: Partial<Content>): void {
    this.work = { ...this.work, ...changes };
    this.store(this.origin !== "own" || this.isBehind() ? this.freeName(this.work.name) : this.work.name);
  }

  /** Leaves the stored content alone, which may be newer than this tab's. */
  move(changes: Partial<Place>): void {
    this.work = { ...this.work, ...changes };
    const stored = this.origin === "own" && shelf.ownFile(this.work.name);
    if (stored) shelf.keep({ ...stored, ...changes });
    if (this.origin !== "link") shelf.keepPlace(this.work);
  }

  /** Takes over what other tabs have done to the open file. */
  follow(): void {
    if (!this.isKept || !this.isBehind()) return;
    const stored = shelf.ownFile(this.work.name) ?? shelf.ownFile(shelf.newName(this.work.name) ?? "");
    if (stored)
      this.take({ ...this.work, name: stored.name, rules: stored.rules, texts: stored.texts }, "own");
    else this.origin = "deleted";
  }

  /** Every file that the engine may read. A link means the same in every browser, so it sees no own file. */
  files(): Record<string, string> {
    const names = this.origin === "link" ? [] : shelf.ownNames();
    const own = names.map((name) => [name, shelf.ownFile(name)?.rules ?? ""]);
    return {
      ...Object.fromEntries([...library, ...own]),
      ...this.work.texts,
      [this.work.name]: this.work.rules,
    };
  }

  private freeName(name: string): string {
    const { question, texts } = this.work;
    const answers = answersIn(question, texts).map((answer) => answer.name);
    return shelf.freeName(name, [...Object.keys(texts), ...answers]);
  }

  private take(work: Work, origin: Origin): void {
    this.work = work;
    this.origin = origin;
    this.isKept = true;
    this.seen = contentOf(shelf.ownFile(work.name));
    if (origin !== "link") shelf.keepPlace(work);
  }

  private store(name: string): void {
    const work = { ...this.work, name };
    const isKept = shelf.keep(work);
    this.take(work, "own");
    this.isKept = isKept;
  }

  private isBehind(): boolean {
    return this.origin === "own" && contentOf(shelf.ownFile(this.work.name)) !== this.seen;
  }
}
