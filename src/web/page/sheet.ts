// A sheet as a page: its rules and exercises, the marking of answers, and the file to hand in.
import { Engine } from "../engine/engine";
import { type Report, reportsIn } from "../engine/json";
import { inFormat, type Job } from "../engine/protocol";
import { button, download, html } from "../views/dom";
import type { Actions } from "../views/parts";
import { noteView } from "../views/report";
import { rulesView } from "../views/rules";
import { headView, inPoints } from "../views/sheet";
import { answerKey, readSubmission, recallAnswer, writeSubmission } from "../work/answers";
import type { Handout } from "../work/handout";
import { recall, remember } from "../work/shelf";
import { STOPPED, setBusy, showProgress, type Task } from "./activity";
import { ExercisePlace } from "./exercise";
import { notify } from "./notices";
import { readFiles } from "./opening";

const STUDENT = "induct.1.student";
/** No file of the page has a slash in its name. */
const MARKED_FILE = "/answer.txt";

export class SheetPage implements Task {
  readonly element: HTMLElement;
  private readonly places: ExercisePlace[];
  private readonly engine = new Engine();
  private readonly score = html("p", { class: "spacer", role: "status" });
  private readonly student = html("input", { placeholder: "Your name", "aria-label": "Your name" });
  private readonly listening = new AbortController();
  private isMarking = false;

  /** Without a job there is no key, and the page only collects answers. */
  constructor(
    readonly handout: Handout,
    private readonly job: Job | null,
    actions: Actions,
  ) {
    const { title, introduction, rules, exercises } = handout;
    const host = { ...actions, job, changed: () => this.markNext() };
    this.places = exercises.map(
      (exercise) => new ExercisePlace(exercise, answerKey(handout, exercise), host),
    );
    const points = exercises.reduce((sum, exercise) => sum + exercise.points, 0);
    this.element = html(
      "div",
      "sheet",
      headView(title, introduction, points),
      rules.length > 0 && rulesView({ kind: "rules", rules, left_out: 0 }),
      ...this.places.map((place) => place.element),
      this.handingIn(),
    );
    addEventListener("storage", (event) => this.followOtherTab(event), { signal: this.listening.signal });
    this.markNext();
  }

  stop(): void {
    this.engine.stop();
    this.isMarking = false;
    for (const place of this.places.filter(isWaiting)) fail(place, noteView("note", STOPPED));
    this.markNext();
  }

  close(): void {
    this.listening.abort();
    this.engine.close();
    for (const place of this.places) place.close();
    setBusy(this, false);
  }

  private handingIn(): HTMLElement {
    const chooser = html("input", { type: "file", hidden: "" });
    chooser.addEventListener("change", async () => {
      const chosen = [...(chooser.files ?? [])];
      chooser.value = "";
      await this.open(chosen);
    });
    this.student.value = recall(STUDENT) ?? "";
    this.student.addEventListener("input", () => remember(STUDENT, this.student.value));
    const save = button("Save answers", () => this.save(), "primary");
    const open = button("Open answers…", () => chooser.click(), "quiet");
    return html(
      "section",
      "handing-in",
      html("div", "choices", this.score, this.student, save, open, chooser),
      html(
        "p",
        "aside",
        "Your answers stay in this browser. Nothing is sent: save them, and hand in that file.",
      ),
    );
  }

  private save(): void {
    const name = this.student.value.trim().replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
    const texts = new Map(this.places.map(({ exercise, answer }) => [exercise.number, answer.text]));
    download(`${name || "answers"}.txt`, writeSubmission(texts), "text/plain");
  }

  private async open(chosen: File[]): Promise<void> {
    const { files, refusals } = await readFiles(chosen);
    const texts = readSubmission(Object.values(files)[0] ?? "");
    const taken = this.places.filter(({ exercise }) => texts.get(exercise.number));
    const replaces = taken.some(
      ({ exercise, answer: { text } }) => text && text.trimEnd() !== texts.get(exercise.number),
    );
    notify(
      refusals[0] ?? (taken.length > 0 ? "" : "That file has no answer under a line such as “Exercise 1”."),
    );
    if (replaces && !confirm("Replace your answers here with those of the file?")) return;
    for (const place of taken) place.takeText(texts.get(place.exercise.number) ?? "");
  }

  private followOtherTab({ key }: StorageEvent): void {
    this.places.find((place) => place.key === key)?.take(recallAnswer(key ?? ""));
    this.markNext();
  }

  /** One answer at a time, each as a file of its own. */
  private markNext(): void {
    this.showScore();
    if (this.isMarking || !this.job) return;
    const place = this.places.find(isWaiting);
    this.isMarking = place !== undefined;
    setBusy(this, this.isMarking);
    if (!place) return;
    const { text } = place.answer;
    const files = {
      ...this.job.files,
      [MARKED_FILE]: writeSubmission(new Map([[place.exercise.number, text]])),
    };
    const reports: Report[] = [];
    const end = (reason = ""): void => {
      if (text === place.answer.text) showMark(place, reports, reason);
      this.isMarking = false;
      this.markNext();
    };
    place.showFeedback(null, html("p", "aside", "Checking…"));
    this.engine.send(
      { job: inFormat({ ...this.job, files, question: `mark "${MARKED_FILE}"` }, "json") },
      {
        output: (output) => reports.push(...reportsIn(output)),
        progress: showProgress,
        done: () => end(),
        failed: end,
      },
    );
  }

  private showScore(): void {
    const answered = this.places.filter(({ answer }) => answer.text.trim()).length;
    const points = this.places.reduce((sum, { mark }) => sum + (mark?.points ?? 0), 0);
    const earned = this.places.some(({ mark }) => mark) ? `; ${inPoints(points)} so far` : "";
    const words = `${answered} of ${this.places.length} answered${earned}`;
    if (this.score.textContent !== words) this.score.textContent = words;
  }
}

function isWaiting({ answer, mark }: ExercisePlace): boolean {
  return answer.isChecked && !mark;
}

function fail(place: ExercisePlace, note: HTMLElement): void {
  place.answer.isChecked = false;
  place.showFeedback(null, note);
}

function showMark(place: ExercisePlace, reports: Report[], reason: string): void {
  const marks = reports.flatMap(({ results }) => results).find((result) => result.kind === "marks");
  const mark = marks?.exercises[place.exercise.number - 1];
  const message = reports.flatMap(({ messages }) => messages)[0]?.text;
  if (mark) place.showFeedback(mark);
  else fail(place, noteView("error", reason || message || "This answer could not be checked."));
}
