// The question's field with its history, and the questions to click.
import { expandSymbolInField } from "../editor/symbols";
import { CHECK } from "../engine/protocol";
import { button, byId, html } from "../views/dom";
import { straightened } from "../views/parts";
import { SHEET } from "../work/handout";
import { suggestions } from "../work/library";
import { hasExercises, USUAL_ANSWERS } from "../work/needs";
import type { Work } from "../work/work";

const MOST_SUGGESTIONS = 16;
/** What can be asked of any file. */
const GENERAL: [label: string, question: string][] = [
  ["Typeset rules", "rules"],
  ["Induction", "induction"],
  ["Quiz", "quiz"],
  ["Verify a derivation", `verify "${USUAL_ANSWERS.verify}"`],
  ["Compare rules", `compare "${USUAL_ANSWERS.compare}"`],
  ["Test assertions", CHECK],
  ["Help", "help"],
];

export class Questions {
  private readonly field = byId<HTMLInputElement>("question");
  private readonly history: string[] = [];
  /** The questions that led to this one, by clicks in their results. */
  private trail: string[] = [];
  private position = 0;
  private suggested = "";

  /** `constants` come with a question that the file suggests. */
  constructor(private readonly ask: (question: string, constants?: string) => void) {
    byId("ask").addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    byId("back").addEventListener("click", () =>
      this.travel(this.trail.at(-1) ?? "", this.trail.slice(0, -1)),
    );
    this.field.addEventListener("keydown", (event) => {
      if (event.key === "Tab" && !event.shiftKey && expandSymbolInField(this.field)) event.preventDefault();
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      const earlier = step && this.history[this.position + step];
      if (!earlier) return;
      event.preventDefault();
      this.position += step;
      this.field.value = earlier;
    });
  }

  typed(): string {
    return straightened(this.field.value.trim());
  }

  submit(): void {
    this.put(this.typed());
  }

  put(question: string, constants?: string): void {
    this.forgetTrail();
    this.ask(question, constants);
  }

  /** Asks a question that a result leads to, and offers the way back. */
  goOn(from: string, question: string): void {
    this.travel(question, [...this.trail, from]);
  }

  forgetTrail(): void {
    this.showTrail([]);
  }

  show(question: string): void {
    this.field.value = question;
    if (question && question !== this.history.at(-1)) this.history.push(question);
    this.position = this.history.length - 1;
  }

  suggest({ rules }: Work): void {
    const all = suggestions(rules).slice(0, MOST_SUGGESTIONS);
    if (hasExercises(rules) && !all.some(({ question }) => question === SHEET))
      all.unshift({ question: SHEET, constants: "" });
    // Building the same buttons again would take the keyboard's focus from one.
    if (JSON.stringify(all) === this.suggested) return;
    this.suggested = JSON.stringify(all);
    const setsConstants = all.some(({ constants }) => constants);
    const own = all.map(({ question, constants }) => {
      const label = constants ? `${question} with ${constants}` : question;
      const ask = (): void => this.put(question, setsConstants ? constants : undefined);
      return button(label, ask, { class: "chip", title: label });
    });
    const general = GENERAL.map(([label, question]) => button(label, () => this.put(question), "quiet"));
    byId("suggestions").replaceChildren(html("div", {}, ...own), html("div", {}, ...general));
  }

  private travel(question: string, trail: string[]): void {
    this.showTrail(trail);
    this.ask(question);
  }

  private showTrail(trail: string[]): void {
    this.trail = trail;
    byId("back").hidden = trail.length === 0;
    byId("back").textContent = `‹ Back to ${trail.at(-1)}`;
  }
}
