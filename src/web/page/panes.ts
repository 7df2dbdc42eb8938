// The editor of the rules with its messages, and the pane for the text that `verify` or `compare` reads.
import { Editor } from "../editor/editor";
import type { Message, Span } from "../engine/json";
import { byId } from "../views/dom";
import type { Actions } from "../views/parts";
import { messageView } from "../views/report";
import type { Desk } from "../work/desk";
import type { Work } from "../work/work";
import { showTexts } from "./settings";

const HINTS: Record<string, string> = {
  rules: "Type atoms and rules, such as\n\neven(0)\neven(n + 2) where even(n)",
  verify: "One step a line, such as\n\n1. even(0)\n2. even(2) from 1",
  compare: "Type other rules for the same set.",
};

export interface PaneHost extends Actions {
  edit(changes: Partial<Work>): void;
  run(): void;
  names(): string[];
}

export class Panes {
  private readonly rules: Editor;
  private readonly second: Editor;
  private secondName: string | null = null;

  constructor(
    private readonly desk: Desk,
    private readonly host: PaneHost,
  ) {
    this.rules = new Editor(byId("rules"), "Rules", { ...host, edited: (rules) => host.edit({ rules }) });
    this.second = new Editor(byId("second"), "Second text", {
      ...host,
      edited: (text) => host.edit({ texts: { ...desk.work.texts, [this.secondName ?? ""]: text } }),
    });
  }

  showWork(): void {
    this.rules.show(this.desk.work.rules, HINTS.rules ?? "");
    this.secondName = null;
  }

  /** Opens the second pane if the question reads a text that is no rule file here. Gives that text. */
  follow(question: string): Work["texts"] {
    const [, command = "", name = ""] = question.match(/(?:^|;)\s*(verify|compare)\s+"([^"\\]+)"/) ?? [];
    const texts = new Map(Object.entries(this.desk.work.texts));
    const isNeeded = name !== "" && (texts.has(name) || !Object.hasOwn(this.desk.files(), name));
    const text = texts.get(name) ?? "";
    if (isNeeded && name !== this.secondName) this.second.show(text, HINTS[command] ?? "");
    this.secondName = isNeeded ? name : null;
    if (isNeeded && text === "") showTexts(true);
    byId("second").hidden = !isNeeded;
    byId("second-name").textContent = name;
    return isNeeded ? { [name]: text } : {};
  }

  mark(ofLoad: Message[], ofCommands: Message[]): void {
    const messages = [...ofLoad, ...ofCommands];
    if (ofLoad.some((message) => message.severity === "error")) showTexts(true);
    this.rules.underline(messages, this.desk.work.name);
    if (this.secondName) this.second.underline(messages, this.secondName);
    byId("problems").replaceChildren(...ofLoad.map((message) => messageView(message, "", this.host)));
  }

  /** False if the place is in neither text. */
  reveal(span: Span): boolean {
    const editor =
      span.file === this.desk.work.name ? this.rules : span.file === this.secondName && this.second;
    if (!editor) return false;
    showTexts(true);
    editor.reveal(span);
    return true;
  }
}
