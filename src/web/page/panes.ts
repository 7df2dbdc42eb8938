// The editor of the rules with its messages, and the pane for the work's other texts: what `verify` or
// `compare` reads, and the files that came with a link.
import { Editor } from "../editor/editor";
import type { Message, Span } from "../engine/json";
import { button, byId, download, html } from "../views/dom";
import type { Actions } from "../views/parts";
import { messageView } from "../views/report";
import type { Content, Desk } from "../work/desk";
import { library } from "../work/library";
import { answersIn, isBlank, neededFiles, textIn } from "../work/needs";
import { ownNames } from "../work/shelf";
import { showTexts } from "./settings";

const HINTS = {
  rules: "Type atoms and rules, such as\n\neven(0)\neven(n + 2) where even(n)",
  verify: "One step a line, such as\n\n1. even(0)\n2. even(2) from 1",
  compare: "Type your rules for the same set.",
  mark: "Each answer under a line such as\n\nExercise 1",
};

export interface PaneHost extends Actions {
  edit(changes: Partial<Content>): void;
  run(): void;
  names(): string[];
}

export class Panes {
  private readonly rules: Editor;
  private readonly second: Editor;
  private secondName: string | null = null;
  /** The texts that the question reads, each with what to say while it is empty. */
  private needed = new Map<string, string>();
  private messages: Message[] = [];

  constructor(
    private readonly desk: Desk,
    private readonly host: PaneHost,
  ) {
    this.rules = new Editor(byId("rules"), "Rules", { ...host, edited: (rules) => host.edit({ rules }) });
    this.second = new Editor(byId("second"), "Second text", {
      ...host,
      edited: (text) => host.edit({ texts: { ...desk.work.texts, [this.secondName ?? ""]: text } }),
    });
    byId("unfold-key").addEventListener("click", () => {
      desk.move({ hidesRules: false });
      this.follow();
    });
  }

  showWork(): void {
    this.rules.show(this.desk.work.rules, HINTS.rules);
    this.secondName = null;
    this.needed.clear();
  }

  /** Brings the editors up to date with the work, and opens the second pane if a text is read. */
  follow(): void {
    const { name, rules, question, texts, hidesRules = false } = this.desk.work;
    const files = this.desk.files();
    const answers = answersIn(question, files).filter(
      (answer) => Object.hasOwn(texts, answer.name) || !Object.hasOwn(files, answer.name),
    );
    const used = neededFiles(name, question, files).filter((other) => Object.hasOwn(texts, other));
    const before = this.needed;
    this.needed = new Map(answers.map((answer) => [answer.name, HINTS[answer.command]]));
    for (const other of used) if (!this.needed.has(other)) this.needed.set(other, "");
    const names = [...this.needed.keys()];
    const stays = names.length > 0 && this.tabs().includes(this.secondName ?? "");
    this.rules.follow(rules);
    this.choose(names.find((other) => !before.has(other)) ?? (stays ? this.secondName : (names[0] ?? null)));
    document.body.classList.toggle("keyed", hidesRules);
  }

  /** Puts the cursor into an answer that is still to be typed. */
  inviteAnswer(): void {
    const { texts } = this.desk.work;
    const name = [...this.needed].find(([other, hint]) => hint && isBlank(textIn(texts, other)))?.[0];
    if (!name) return;
    this.choose(name);
    showTexts(true);
    this.second.focus();
  }

  inviteRules(): void {
    if (!isBlank(this.desk.work.rules)) return;
    showTexts(true);
    this.rules.focus();
  }

  mark(ofLoad: Message[], ofCommands: Message[]): void {
    this.messages = [...ofLoad, ...ofCommands];
    if (ofLoad.some((message) => message.severity === "error")) showTexts(true);
    this.rules.underline(this.messages, this.desk.work.name);
    if (this.secondName) this.second.underline(this.messages, this.secondName);
    byId("problems").replaceChildren(...ofLoad.map((message) => messageView(message, "", this.host)));
  }

  /** False if the place is in no text that is shown. */
  reveal(span: Span): boolean {
    const { name, hidesRules } = this.desk.work;
    if (span.file === name ? hidesRules : !this.tabs().includes(span.file)) return false;
    if (span.file !== name) this.choose(span.file);
    showTexts(true);
    (span.file === name ? this.rules : this.second).reveal(span);
    return true;
  }

  private tabs(): string[] {
    return [...new Set([...this.needed.keys(), ...Object.keys(this.desk.work.texts)])].sort();
  }

  private choose(name: string | null): void {
    const isOther = name !== this.secondName;
    this.secondName = name;
    byId("second").hidden = name === null;
    if (name === null) return;
    const text = textIn(this.desk.work.texts, name);
    if (isOther) {
      this.second.show(text, this.needed.get(name) ?? "");
      this.second.underline(this.messages, name);
    } else this.second.follow(text);
    const tabs = this.tabs().map((tab) =>
      button(tab, () => this.choose(tab), { class: "tab", "aria-pressed": String(tab === name) }),
    );
    byId("second-tools").replaceChildren(...tabs, html("span", "spacer"), ...this.toolsFor(name));
  }

  private toolsFor(name: string): HTMLElement[] {
    const { texts } = this.desk.work;
    if (!Object.hasOwn(texts, name)) return [];
    const owner = ownNames().includes(name) ? "your" : library.has(name) && "the library's";
    const remove = (): void => {
      const { [name]: text = "", ...others } = this.desk.work.texts;
      if (isBlank(text) || confirm(`Remove this text of ${name}?`)) this.host.edit({ texts: others });
    };
    return [
      html("span", "aside", owner && `read in place of ${owner} file`),
      button("Download", () => download(name, textIn(this.desk.work.texts, name)), "quiet"),
      button(owner ? `Use ${owner} file` : "Remove", remove, "quiet"),
    ];
  }
}
