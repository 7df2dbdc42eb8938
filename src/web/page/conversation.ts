// One quiz, game or building of a derivation. It has an engine of its own, so other questions leave it alone. Whenever that engine
// has lost the thread, as after Stop or a reload, the replies so far are played to it again.
import { Engine } from "../engine/engine";
import { type Message, type Report, reportsIn, Status } from "../engine/json";
import { inFormat, type Job, type Request } from "../engine/protocol";
import { type Controls, DialogueView } from "../views/dialogue";
import { button, html } from "../views/dom";
import { type Actions, card } from "../views/parts";
import { noteView } from "../views/report";
import { SketchView } from "../views/sketch";
import type { Dialogue } from "../work/replies";
import { STOPPED, setBusy, showProgress, type Task } from "./activity";
import { exportButtons } from "./exports";

export interface ConversationHost extends Actions {
  /** The page's job as it is now. */
  job(): Job;
  changed(): void;
  restart(conversation: Conversation): void;
  /** Without it, the conversation is part of something else, and has no card of its own. */
  close?(conversation: Conversation): void;
}

/** One of each kind can be open. */
export function kindOf(command: string): "play" | "build" | "quiz" {
  return command.startsWith("play") ? "play" : command.startsWith("build") ? "build" : "quiz";
}

export class Conversation implements Task {
  readonly element: HTMLElement;
  isOver = false;
  private readonly engine = new Engine();
  private readonly view: DialogueView | SketchView;
  /** For a game that is under way; the view offers its own at the end. */
  private readonly newGame = button("New game", () => this.host.restart(this), "quiet");
  /** Whether the engine awaits the next reply. */
  private isInStep = false;
  private isBusy = false;

  constructor(
    readonly dialogue: Dialogue,
    private readonly host: ConversationHost,
  ) {
    const { command } = dialogue;
    const kind = kindOf(command);
    const controls: Controls = {
      reply: (text) => this.reply(text),
      takeBack: () => this.replay(dialogue.replies.slice(0, -1), true),
      restart: () => host.restart(this),
    };
    this.view =
      kind === "build" ? new SketchView(controls) : new DialogueView(kind === "play", host, controls);
    const tools = kind === "play" ? this.newGame : kind === "quiz" && exportButtons(this.job());
    const close = button("Close", () => host.close?.(this), "quiet");
    this.element = host.close
      ? card(command, html("span", {}, tools, close), this.view.element)
      : this.view.element;
  }

  /** What has been built so far, if anything is being built. */
  get written(): string | null {
    return this.view instanceof SketchView ? this.view.written : null;
  }

  /** Starts from a first step that another engine gave. */
  open(report: Report): void {
    this.view.add(report);
  }

  resume(): void {
    this.replay(this.dialogue.replies, false);
  }

  stop(): void {
    this.fail("note", STOPPED);
  }

  close(): void {
    this.engine.close();
    this.setBusy(false);
    this.element.remove();
  }

  private job(): Job {
    const job = this.host.job();
    return {
      ...job,
      question: this.dialogue.command,
      options: [...job.options, ["seed", this.dialogue.seed]],
    };
  }

  private reply(reply: string): void {
    if (this.isBusy) return;
    const replies = [...this.dialogue.replies, reply];
    if (this.isInStep) this.send({ reply }, replies, true);
    else this.replay(replies, true);
  }

  private replay(replies: string[], isAsked: boolean): void {
    this.send({ job: { ...inFormat(this.job(), "json"), replies } }, replies, isAsked);
  }

  /** `replies` are those that will have been given if all goes well. */
  private send(request: Request, replies: string[], isAsked: boolean): void {
    const reports: Report[] = [];
    const expected = "job" in request ? replies.length + 1 : 1;
    this.setBusy(true);
    this.engine.send(request, {
      output: (text) => reports.push(...reportsIn(text)),
      progress: showProgress,
      failed: (reason) => this.fail("error", reason),
      done: ({ awaitsReply }) => {
        const refusal = reports.find((report) => report.status >= Status.error);
        // Only a slip in a new reply leaves the engine of use. After a limit, the next one gets the options anew.
        const isSlip = isAsked && refusal?.status === Status.error && reports.length === expected;
        this.isInStep = awaitsReply && (!refusal || isSlip);
        this.isOver = !awaitsReply && !refusal;
        this.newGame.hidden = this.isOver;
        // A hint about a derivation changes nothing, and may be slow to find again.
        const isKept = (reply: string): boolean => reply !== "hint" || !(this.view instanceof SketchView);
        if (!refusal) this.dialogue.replies = replies.filter(isKept);
        // A refusal changes nothing, so what is shown still holds.
        if (refusal) this.view.refuse(refusal);
        else this.show(reports, "job" in request);
        if (isAsked) this.view.reveal();
        this.setBusy(false);
        this.host.changed();
      },
    });
  }

  private show(reports: Report[], isAll: boolean): void {
    if (isAll) this.view.clear();
    for (const report of reports) this.view.add(report);
    if (this.isOver) this.view.end();
  }

  private fail(severity: Message["severity"], text: string): void {
    this.engine.close();
    this.isInStep = false;
    this.view.remark(noteView(severity, text));
    this.setBusy(false);
  }

  private setBusy(isBusy: boolean): void {
    this.isBusy = isBusy;
    setBusy(this, isBusy);
  }
}
