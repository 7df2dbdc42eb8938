// The column of results: a card for each command.
import type { Message, Report } from "../engine/json";
import type { Job } from "../engine/protocol";
import { isChoices, isQuestion, replyForm, withoutChoices } from "../views/dialogue";
import { byId, type Child, html } from "../views/dom";
import type { Actions } from "../views/parts";
import { messageView, reportView } from "../views/report";
import { exportButtons } from "./exports";

export class Results {
  private readonly column = byId("results");
  /** Old results stay until the first new one comes, so that the column does not flicker. */
  private isStale = false;
  /** The card of the open quiz or game. */
  private dialogue: HTMLElement | null = null;

  constructor(
    private readonly actions: Actions,
    private readonly reply: (text: string) => void,
  ) {}

  outdate(): void {
    this.isStale = true;
    this.closeDialogue();
  }

  /** Greys out what no longer belongs to the text, or else takes it away. */
  settle(keepsOld: boolean): void {
    if (this.isStale && !keepsOld) this.column.replaceChildren();
    this.column.classList.toggle("stale", this.isStale && keepsOld);
  }

  /** The rules have an error, which is shown under them. */
  refuse(): void {
    if (this.column.childElementCount === 0)
      this.addMessage("note", "There is no answer until the rules are mended.");
    this.outdate();
    this.settle(true);
  }

  addCard(title: string, tools: Child, content: Child): HTMLElement {
    const card = html("article", {}, html("header", {}, html("h2", {}, title), tools), content);
    this.add(card);
    return card;
  }

  addReport(report: Report, job: Job): void {
    const isGame = report.results.some(isChoices) && !report.results.some(isQuestion);
    const tools = report.results.length > 0 && !isGame && exportButtons(report, job);
    const content = reportView(withoutChoices(report), job.question, this.actions);
    const card = this.addCard(report.command ?? job.question, tools, content);
    if (!report.results.some(isChoices)) return;
    this.closeDialogue();
    this.dialogue = card;
    this.offerChoices(report);
  }

  addMessage(severity: Message["severity"], text: string): void {
    this.add(messageView({ severity, text, file: null }, "", this.actions));
  }

  /** Adds the answer to a reply. One that could not be read has no choices, and the old ones stay. */
  addStep(report: Report, reply: string): void {
    const form = this.dialogue?.querySelector(".reply");
    const step = reportView(withoutChoices(report), reply, this.actions);
    form?.before(step);
    this.offerChoices(report);
    this.dialogue?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  closeDialogue(): void {
    this.dialogue?.querySelector(".reply")?.remove();
    this.dialogue = null;
  }

  private offerChoices(report: Report): void {
    const choices = report.results.findLast(isChoices);
    if (!choices) return;
    const old = this.dialogue?.querySelector(".reply");
    const form = replyForm(choices, (text, label) => {
      if (this.column.ariaBusy === "true") return;
      form.before(html("p", "said", label));
      this.reply(text);
    });
    const focused = old?.contains(document.activeElement) && document.activeElement?.localName;
    old?.remove();
    this.dialogue?.append(form);
    // A phone's keyboard comes up only for someone who was typing.
    if (focused) form.querySelector<HTMLElement>(focused === "input" ? "input" : ".choice, input")?.focus();
  }

  private add(element: HTMLElement): void {
    this.settle(false);
    this.isStale = false;
    this.column.append(element);
  }
}
