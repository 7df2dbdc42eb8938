// Putting a question to the engine, and showing its answers as they come.
import { Engine } from "../engine/engine";
import { type Message, type Report, reportsIn } from "../engine/json";
import { inFormat, type Job, type Loaded } from "../engine/protocol";
import { isChoices } from "../views/dialogue";
import { helpView } from "../views/help";
import type { Actions } from "../views/parts";
import { type Handout, handoutIn, SHEET } from "../work/handout";
import { STOPPED, setBusy, showProgress, type Task } from "./activity";
import { Results } from "./results";

/** The words that the terminal's prompt handles by itself. */
const PROMPT_WORDS = new Map([
  ["help", ""],
  ["reload", "The rules are loaded again at every change."],
  ["quit", "There is nothing to quit; your work stays in this browser."],
]);

export interface RunnerHost extends Actions {
  /** Gets the messages about the rules, and then those of the commands so far. */
  mark(ofLoad: Message[], ofCommands: Message[]): void;
  /** Gets the first step of a quiz or a game. */
  converse(report: Report): void;
  /** The page on which a sheet is answered. */
  present(handout: Handout, job: Job | null): HTMLElement;
}

/** Answers a question on the side, with an engine of its own. */
export function lookUp(job: Job): Promise<Report[]> {
  const engine = new Engine();
  const reports: Report[] = [];
  return new Promise((resolve) => {
    const end = (): void => {
      engine.close();
      resolve(reports);
    };
    const output = (text: string): void => void reports.push(...reportsIn(text));
    engine.send({ job: inFormat(job, "json") }, { output, done: end, failed: end });
  });
}

export class Runner implements Task {
  /** The names in scope when the rules last loaded. */
  names: string[] = [];
  private readonly engine = new Engine();
  private readonly results: Results;

  constructor(private readonly host: RunnerHost) {
    this.results = new Results(host);
  }

  /** The text has changed, so what is running is of no more use. */
  abandon(): void {
    this.engine.stop();
    this.results.outdate();
    setBusy(this, true);
  }

  /** The notes stand before the answers. */
  run(job: Job, notes: string[]): void {
    this.abandon();
    const word = PROMPT_WORDS.get(job.question);
    let ofLoad: Message[] = [];
    let ofCommands: Message[] = [];
    const loaded = ({ output, usable, names }: Loaded): void => {
      ofLoad = reportsIn(output).flatMap((report) => report.messages);
      this.host.mark(ofLoad, []);
      if (usable) this.names = names;
      if (word === "") this.results.addCard("help", null, helpView());
      else if (word) this.results.addMessage("note", word);
      else if (!usable) this.results.addMessage("note", "There is no answer until the rules are mended.");
      else for (const note of notes) this.results.addMessage("note", note);
    };
    const show = (report: Report): void => {
      this.results.settle();
      const handout = handoutIn(report);
      if (report.results.some(isChoices)) this.host.converse(report);
      else this.results.addReport(report, job, handout && this.host.present(handout, job));
      ofCommands = ofCommands.concat(report.messages);
      this.host.mark(ofLoad, ofCommands);
    };
    this.engine.send(
      { job: inFormat(word === undefined ? job : { ...job, question: "" }, "json") },
      {
        loaded,
        output: (text) => reportsIn(text).forEach(show),
        progress: (progress) => showProgress(progress) && this.results.fade(),
        done: () => this.end(),
        failed: (reason) => this.end("error", reason),
      },
    );
  }

  /** A sheet without its key needs no engine. */
  show(handout: Handout): void {
    this.abandon();
    this.results.addCard(SHEET, null, this.host.present(handout, null));
    this.end();
  }

  stop(): void {
    this.engine.stop();
    this.end("note", STOPPED);
  }

  private end(severity?: Message["severity"], text = ""): void {
    if (severity) this.results.addMessage(severity, text);
    this.results.settle();
    setBusy(this, false);
  }
}
