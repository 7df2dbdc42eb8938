// Putting questions to the engine, and showing how it gets on.
import { Engine, type Listener } from "../engine/engine";
import type { Message, Report } from "../engine/json";
import type { Job, Loaded, Progress, Request } from "../engine/protocol";
import { byId } from "../views/dom";
import { helpView } from "../views/help";
import { type Actions, counted } from "../views/parts";
import { Results } from "./results";

/** The words that the terminal's prompt handles by itself. */
const PROMPT_WORDS = new Map([
  ["help", ""],
  ["reload", "The rules are loaded again at every change."],
  ["quit", "There is nothing to quit; your work stays in this browser."],
]);

function reportsIn(output: string): Report[] {
  return output.split("\n").flatMap((line) => (line ? (JSON.parse(line) as Report) : []));
}

function describe({ seconds, layer, facts, memory }: Progress): string {
  const parts = [
    `${seconds.toFixed(1)} s`,
    layer > 0 && `layer ${layer.toLocaleString("en")}`,
    facts > 0 && counted(facts, "fact"),
  ];
  return `Working: ${[...parts, `${Math.ceil(memory / 2 ** 20)} MB`].filter(Boolean).join(" · ")}`;
}

export class Runner {
  /** The names in scope when the rules last loaded. */
  names: string[] = [];
  /** The files that the last question read. */
  paths: string[] = [];
  private readonly engine = new Engine();
  private readonly results: Results;
  private readonly stopButton = byId<HTMLButtonElement>("stop");

  /** `mark` gets the messages about the rules, and then those of the commands so far. */
  constructor(
    actions: Actions,
    private readonly mark: (ofLoad: Message[], ofCommands: Message[]) => void,
  ) {
    this.results = new Results(actions, (text) => this.reply(text));
    this.stopButton.addEventListener("click", () => this.stop());
  }

  /** The text has changed, so what is running is of no more use. */
  abandon(): void {
    this.engine.stop();
    this.results.outdate();
    byId("results").ariaBusy = "true";
  }

  run(job: Job): void {
    this.abandon();
    const word = PROMPT_WORDS.get(job.question);
    const question = word === undefined ? job.question : "";
    let ofLoad: Message[] = [];
    let ofCommands: Message[] = [];
    const loaded = ({ output, usable, names }: Loaded): void => {
      ofLoad = reportsIn(output).flatMap((report) => report.messages);
      this.mark(ofLoad, []);
      if (usable) this.names = names;
      if (word === "") this.results.addCard("help", null, helpView());
      else if (word) this.results.addMessage("note", word);
      else if (!usable) this.results.refuse();
      else if (!question) this.results.settle(false);
    };
    const show = (report: Report): void => {
      this.results.addReport(report, job);
      ofCommands = ofCommands.concat(report.messages);
      this.mark(ofLoad, ofCommands);
    };
    this.send({ job: { ...job, question, options: [...job.options, ["format", "json"]] } }, show, loaded);
  }

  private reply(reply: string): void {
    this.send({ reply }, (report) => this.results.addStep(report, reply));
  }

  private send(request: Request, show: (report: Report) => void, loaded?: Listener["loaded"]): void {
    this.setBusy(true);
    this.engine.send(request, {
      loaded,
      output: (text) => reportsIn(text).forEach(show),
      progress: (progress) => {
        if (progress.seconds < 0.3) return;
        this.results.settle(true);
        byId("progress").textContent = describe(progress);
      },
      done: ({ awaitsReply, paths }) => {
        this.paths = paths;
        if (!awaitsReply) this.results.closeDialogue();
        this.setBusy(false);
      },
      failed: (reason) => this.end("error", reason),
    });
  }

  private stop(): void {
    this.engine.stop();
    this.end("note", "Stopped before the answer was known.");
  }

  private end(severity: Message["severity"], text: string): void {
    this.results.closeDialogue();
    this.results.addMessage(severity, text);
    this.setBusy(false);
  }

  private setBusy(isBusy: boolean): void {
    if (document.activeElement === this.stopButton) byId("run").focus();
    this.stopButton.disabled = !isBusy;
    byId("results").ariaBusy = String(isBusy);
    byId("progress").textContent = "";
  }
}
