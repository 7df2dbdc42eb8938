// The work that is open. A library file or a link is only borrowed: the first edit makes it a file of
// the user's own, under a free name, so that nothing is ever overwritten.
import { library, openingQuestion } from "./library";
import * as shelf from "./shelf";
import { newWork, type Work } from "./work";

export type Origin = "library" | "link" | "own";

const FIRST_FILE = "nimm.induct";
const FIRST_QUESTION = "layers 4; derive N(4)";

export class Desk {
  work: Work = newWork(FIRST_FILE, library.get(FIRST_FILE) ?? "", FIRST_QUESTION);
  origin: Origin = "library";
  /** False while the browser refuses to store the work. */
  isKept = true;
  /** The open file as this tab last saw it in storage. */
  private seen = "";

  constructor() {
    const last = shelf.lastPlace();
    if (last && this.open(last.name)) this.change({ question: last.question, options: last.options });
  }

  /** False if there is no such file. */
  open(name: string): boolean {
    const own = shelf.ownFile(name);
    const rules = library.get(name);
    if (own) this.take(own, "own");
    else if (rules !== undefined) this.take(newWork(name, rules, openingQuestion(rules)), "library");
    return own !== null || rules !== undefined;
  }

  borrow(work: Work): void {
    this.take(work, "link");
  }

  add(name: string, rules: string): void {
    this.take(newWork(shelf.freeName(name), rules, openingQuestion(rules)), "own");
    this.store();
  }

  rename(name: string): void {
    const old = this.work.name;
    this.work = { ...this.work, name: shelf.freeName(name) };
    this.store();
    if (this.isKept) shelf.discard(old);
  }

  discard(): void {
    shelf.discard(this.work.name);
    this.open(FIRST_FILE);
  }

  change(changes: Partial<Work>): void {
    const isEdit = "rules" in changes || "texts" in changes;
    const needsCopy = this.origin === "own" ? this.wasChangedElsewhere() : isEdit;
    this.work = { ...this.work, ...changes };
    if (needsCopy) {
      this.work.name = shelf.freeName(this.work.name);
      this.origin = "own";
    }
    this.store();
  }

  /** Every file that the engine may read. */
  files(): Record<string, string> {
    const own = shelf.ownNames().map((name) => [name, shelf.ownFile(name)?.rules ?? ""]);
    return {
      ...Object.fromEntries([...library, ...own]),
      ...this.work.texts,
      [this.work.name]: this.work.rules,
    };
  }

  private take(work: Work, origin: Origin): void {
    this.work = work;
    this.origin = origin;
    this.seen = this.stored();
    if (origin !== "link") shelf.keepPlace(work);
  }

  private store(): void {
    this.isKept = this.origin !== "own" || shelf.keep(this.work);
    this.take(this.work, this.origin);
  }

  private stored(): string {
    const file = shelf.ownFile(this.work.name);
    return JSON.stringify([file?.rules, file?.texts]);
  }

  private wasChangedElsewhere(): boolean {
    return this.stored() !== this.seen;
  }
}
