// The question's field with its history, and the questions to click.
import { CHECK } from "../engine/protocol";
import { button, byId, html } from "../views/dom";
import { suggestions } from "../work/library";
import type { Work } from "../work/work";

const MOST_SUGGESTIONS = 16;
/** What can be asked of any file. */
const GENERAL: [label: string, question: string][] = [
  ["Typeset rules", "rules"],
  ["Induction", "induction"],
  ["Quiz", "quiz"],
  ["Verify a derivation", 'verify "steps.txt"'],
  ["Compare rules", 'compare "other.induct"'],
  ["Test assertions", CHECK],
  ["Help", "help"],
];

export class Questions {
  private readonly field = byId<HTMLInputElement>("question");
  private readonly history: string[] = [];
  private position = 0;
  private suggested = "";

  /** `constants` come with a question that the file suggests. */
  constructor(private readonly ask: (question: string, constants?: string) => void) {
    byId("ask").addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    this.field.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      const earlier = step && this.history[this.position + step];
      if (!earlier) return;
      event.preventDefault();
      this.position += step;
      this.field.value = earlier;
    });
  }

  submit(): void {
    this.ask(this.field.value.trim());
  }

  show(question: string): void {
    this.field.value = question;
    if (question && question !== this.history.at(-1)) this.history.push(question);
    this.position = this.history.length - 1;
  }

  suggest({ rules }: Work): void {
    const all = suggestions(rules).slice(0, MOST_SUGGESTIONS);
    // Building the same buttons again would take the keyboard's focus from one.
    if (JSON.stringify(all) === this.suggested) return;
    this.suggested = JSON.stringify(all);
    const setsConstants = all.some(({ constants }) => constants);
    const own = all.map(({ question, constants }) => {
      const label = constants ? `${question} with ${constants}` : question;
      const ask = (): void => this.ask(question, setsConstants ? constants : undefined);
      return button(label, ask, { class: "chip", title: label });
    });
    const general = GENERAL.map(([label, question]) => button(label, () => this.ask(question), "quiet"));
    byId("suggestions").replaceChildren(html("div", {}, ...own), html("div", {}, ...general));
  }
}
