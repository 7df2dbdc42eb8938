// One exercise of a sheet: the place for its answer, and its feedback.
import { expandSymbolInField } from "../editor/symbols";
import type { Exercise, Mark } from "../engine/json";
import type { Job } from "../engine/protocol";
import { button, type Child, html } from "../views/dom";
import { type Actions, straightened } from "../views/parts";
import { exerciseView, markView } from "../views/sheet";
import { type Answer, keepAnswer, recallAnswer } from "../work/answers";
import { Conversation } from "./conversation";
import { notify } from "./notices";

/** For each kind of answer, what its field says while it is empty. */
const PLACEHOLDERS = new Map([
  ["value", "A value"],
  ["solutions", "The solution, or all of them"],
  ["derivation", "One step a line:\n1. FACT  by RULE\n2. FACT  by RULE from 1"],
  ["rules", "Your rules, one a line"],
  ["proof", "Your proof"],
]);
const ONE_LINE = ["value", "solutions"];
const IN_WORDS = ["proof", "text"];

export interface ExerciseHost extends Actions {
  /** Null if the sheet has no key, and so no engine. */
  job: Job | null;
  /** An answer has changed, or is to be checked. */
  changed(): void;
}

export class ExercisePlace {
  readonly element: HTMLElement;
  answer: Answer;
  /** That of the present text. */
  mark: Mark | null = null;
  private readonly field = html("textarea", {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  private readonly switches = html("div", "switch");
  private readonly stage = html("div");
  private readonly feedback = html("div", { class: "feedback", "aria-live": "polite" });
  private building: Conversation | null = null;

  constructor(
    readonly exercise: Exercise,
    readonly key: string,
    private readonly host: ExerciseHost,
  ) {
    this.answer = recallAnswer(key);
    const canCheck = host.job !== null && !IN_WORDS.includes(exercise.answer);
    const check = canCheck && button("Check", () => this.change({ isChecked: true }), "check");
    this.setUpField(canCheck);
    this.element = html(
      "section",
      { class: "exercise", "aria-label": `Exercise ${exercise.number}`, "data-answer": exercise.answer },
      exerciseView(exercise),
      html("div", "answering", this.switches, this.stage, this.field, check),
      this.feedback,
    );
    this.show();
  }

  /** Takes an answer from a file, or from another tab. */
  take(answer: Answer): void {
    this.close();
    this.answer = answer;
    this.showFeedback(null);
    this.show();
  }

  takeText(text: string): void {
    if (text === this.answer.text.trimEnd()) return;
    this.take({ ...this.answer, text, isTyped: true, isChecked: false });
    this.change({});
  }

  showFeedback(mark: Mark | null, ...remarks: Child[]): void {
    this.mark = mark;
    const hasLines = this.answer.text.includes("\n") && !this.building;
    // The file that was marked has a heading before the answer.
    const lines = mark ? markView(mark, (line) => (hasLines && line > 1 ? `Line ${line - 1}: ` : "")) : [];
    this.feedback.replaceChildren(...[...lines, ...remarks].map((part) => part || ""));
    this.feedback.normalize();
  }

  close(): void {
    this.building?.close();
    this.building = null;
  }

  private setUpField(canCheck: boolean): void {
    const { field } = this;
    const { answer, number } = this.exercise;
    const isShort = ONE_LINE.includes(answer);
    field.placeholder = PLACEHOLDERS.get(answer) ?? "Your answer";
    field.ariaLabel = `Your answer to exercise ${number}`;
    const edited = (): void => {
      this.change({
        text: IN_WORDS.includes(answer) ? field.value : straightened(field.value),
        isTyped: true,
      });
      this.fitField();
    };
    field.addEventListener("input", edited);
    field.addEventListener("keydown", (event) => {
      const checks =
        event.key === "Enter" && (event.ctrlKey || event.metaKey || (isShort && !event.shiftKey));
      if (checks && canCheck) this.change({ isChecked: true });
      else if (event.key === "Tab" && !event.shiftKey && expandSymbolInField(field)) edited();
      else return;
      event.preventDefault();
    });
  }

  private fitField(): void {
    this.field.rows = Math.max(
      ONE_LINE.includes(this.exercise.answer) ? 1 : 4,
      this.field.value.split("\n").length,
    );
  }

  private change(changes: Partial<Answer>): void {
    const isNew = changes.text !== undefined && changes.text !== this.answer.text;
    this.answer = { ...this.answer, ...(isNew && { isChecked: false }), ...changes };
    if (isNew || changes.isChecked) this.showFeedback(null);
    if (!keepAnswer(this.key, this.answer))
      notify("This browser will not keep your answers. Save them before you leave.");
    this.host.changed();
  }

  private show(): void {
    const { answer: kind, goal } = this.exercise;
    const { text, isTyped } = this.answer;
    const { job } = this.host;
    const canBuild = kind === "derivation" && job !== null;
    const option = (label: string, isChosen: boolean, choose: () => void): HTMLElement => {
      const act = (): void => {
        if (!isChosen) choose();
        this.show();
        this.switches.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
      };
      return button(label, act, { "aria-pressed": String(isChosen) });
    };
    const words = kind === "truth" ? ["yes", "no"] : [];
    const options = canBuild
      ? [
          option("Build by clicking", !isTyped, () => this.leaveTyping()),
          option("Write it out", isTyped, () => this.change({ isTyped: true })),
        ]
      : words.map((word) => option(word, text === word, () => this.change({ text: word, isTyped: true })));
    this.switches.replaceChildren(...options);
    this.switches.hidden = options.length === 0;
    this.field.value = text;
    this.field.hidden = kind === "truth" || (canBuild && !isTyped);
    this.fitField();
    if (!canBuild || isTyped) this.close();
    else if (!this.building) this.build(`build ${goal}`, job);
    this.stage.hidden = !this.building;
  }

  private leaveTyping(): void {
    const { text } = this.answer;
    if (text.trim() === "" || text === this.answer.built || confirm("Put away what you have typed?"))
      this.change({ isTyped: false });
  }

  private build(command: string, job: Job): void {
    const building: Conversation = new Conversation(
      { command, seed: "0", replies: this.answer.replies },
      {
        ...this.host,
        job: () => job,
        changed: () => this.follow(building),
        restart: () => {
          if (this.answer.text !== "" && !confirm("Put away what you have built?")) return;
          this.close();
          this.change({ text: "", replies: [] });
          this.show();
        },
      },
    );
    this.building = building;
    this.stage.replaceChildren(building.element);
    building.resume();
  }

  /** A derivation that is complete is checked at once. */
  private follow({ written, dialogue, isOver }: Conversation): void {
    const { text, replies } = this.answer;
    // Writing back what was only played again could undo another tab's move.
    if (written === null || (written === text && dialogue.replies.length === replies.length)) return;
    this.change({
      text: written,
      built: written,
      replies: dialogue.replies,
      ...(isOver && { isChecked: true }),
    });
  }
}
