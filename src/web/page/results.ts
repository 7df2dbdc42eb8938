// The column of results: a card for each command.
import type { Message, Report } from "../engine/json";
import type { Job } from "../engine/protocol";
import { button, byId, type Child, html } from "../views/dom";
import { type Actions, card } from "../views/parts";
import { noteView, reportView } from "../views/report";
import { exportButtons } from "./exports";

export class Results {
  private readonly column = byId("cards");
  /** Old results stay until the first new one comes, so that the column does not flicker. */
  private isStale = false;

  constructor(private readonly actions: Actions) {}

  outdate(): void {
    this.isStale = true;
  }

  /** Greys out the old results, while the new ones are slow to come. */
  fade(): void {
    this.column.classList.toggle("stale", this.isStale);
  }

  /** Takes the old results away. */
  settle(): void {
    if (this.isStale) this.column.replaceChildren();
    this.isStale = false;
    this.fade();
  }

  addCard(title: string, tools: Child, content: Child): void {
    this.add(card(title, tools, content));
  }

  /** `view` stands in place of the report's own. */
  addReport(report: Report, job: Job, view: Child = null): void {
    const question = report.command ?? job.question;
    const isDerivation = report.results[0]?.kind === "derivation";
    const exports = report.results.length > 0 && exportButtons({ ...job, question }, isDerivation);
    const build = (): void => this.actions.ask(question.replace(/^derive(\s+all)?/, "build"));
    const canBuild = isDerivation && question.startsWith("derive");
    const tools = canBuild ? html("span", {}, exports, button("Build it yourself", build, "quiet")) : exports;
    this.addCard(question, tools, view || reportView(report, job.question, this.actions));
  }

  addMessage(severity: Message["severity"], text: string): void {
    this.add(noteView(severity, text));
  }

  private add(element: HTMLElement): void {
    this.settle();
    this.column.append(element);
  }
}
