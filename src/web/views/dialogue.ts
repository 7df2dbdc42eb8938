// A quiz or a game, and the controls with which it is answered. A quiz grows by each step; a game shows
// its position in one place, so that the board stays under the pointer.
import type { Line, Report, Result } from "../engine/json";
import { BoardView } from "./board";
import { button, html } from "./dom";
import { type Actions, counted, straightened } from "./parts";
import { reportView } from "./report";

export interface Controls {
  reply(text: string): void;
  /** Takes back the reply that ended the game. */
  takeBack(): void;
  restart(): void;
}

function hasTopic(result: Result, ...topics: string[]): result is Result<"outline"> {
  return result.kind === "outline" && topics.includes(result.topic);
}

export function linesOn({ results }: Report, ...topics: string[]): Line[] {
  return results.flatMap((result) => (hasTopic(result, ...topics) ? result.lines : []));
}

/** A step that awaits a reply ends in the replies that can be clicked. */
export function isChoices(result: Result): result is Result<"outline"> {
  return hasTopic(result, "choices");
}

function isPosition(result: Result): boolean {
  return result.kind === "board" || hasTopic(result, "position", "picture", "caption");
}

/** The second click of a double click would land on what the first has brought up. */
export function ignoreRepeats(element: HTMLElement): void {
  const ignore = (event: MouseEvent): void => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  element.addEventListener("click", ignore, true);
}

export class DialogueView {
  readonly element: HTMLElement;
  private readonly board = new BoardView((reply) => this.controls.reply(reply));
  private readonly position = html("div");
  private readonly steps = html("div", { class: "steps", "aria-live": "polite" });
  private readonly earlier = html("div");
  private readonly remarks = html("div", { role: "alert" });
  private readonly choices = html("div", "choices");
  private readonly field = html("input", {
    "aria-label": "Your answer",
    placeholder: "Your answer",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  private readonly form = html(
    "form",
    "reply",
    this.choices,
    html("div", "typed", this.field, html("button", "primary", "Answer")),
  );
  private readonly ending = html("div", "choices");
  private readonly footer = html("div", "controls", this.form);

  constructor(
    private readonly isGame: boolean,
    private readonly actions: Actions,
    private readonly controls: Controls,
  ) {
    const restart = button(isGame ? "New game" : "New quiz", controls.restart, "choice");
    this.ending.append(isGame ? button("undo", controls.takeBack, "choice") : "", restart);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.field.value.trim()) controls.reply(straightened(this.field.value));
    });
    for (const part of [this.footer, this.board.element]) ignoreRepeats(part);
    const log = isGame && html("details", "log", html("summary", {}, "Earlier moves"), this.earlier);
    this.board.element.hidden = true;
    const parts = [this.board.element, this.position, this.steps, this.remarks, this.footer, log];
    this.element = html("div", isGame ? "game" : "quiz", ...parts);
  }

  clear(): void {
    this.steps.replaceChildren();
    this.earlier.replaceChildren();
  }

  add(report: Report): void {
    const results = report.results.filter((result) => !isChoices(result));
    if (this.isGame) this.addMoves(report, results);
    else {
      if (this.steps.hasChildNodes()) this.steps.append(html("p", "said", report.command));
      this.steps.append(this.viewOf(report, results));
    }
    this.remarks.replaceChildren();
    this.field.value = "";
    const choices = report.results.findLast(isChoices);
    if (choices) this.offer(choices);
  }

  /** Shows why a reply was not taken. What was typed stays, to be mended. */
  refuse(report: Report): void {
    this.remark(this.viewOf(report, []));
  }

  remark(element: HTMLElement): void {
    this.remarks.replaceChildren(element);
    if (!this.steps.hasChildNodes()) this.footer.replaceChildren(this.ending);
  }

  end(): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.board.freeze();
    this.footer.replaceChildren(this.ending);
    if (hadFocus) this.ending.querySelector("button")?.focus({ preventScroll: true });
  }

  /** Scrolls to the answer to a reply. */
  reveal(): void {
    for (const part of this.isGame ? [this.steps, this.remarks] : [this.footer])
      part.scrollIntoView({ block: "nearest" });
  }

  private viewOf(report: Report, results: Result[]): HTMLElement {
    return reportView({ ...report, results }, report.command ?? "", this.actions);
  }

  private addMoves(report: Report, results: Result[]): void {
    const board = results.find((result) => result.kind === "board");
    if (results.some(isPosition)) {
      const words = results.filter(
        (result) => isPosition(result) && result !== board && !(board && hasTopic(result, "picture")),
      );
      this.position.replaceChildren(this.viewOf({ ...report, messages: [] }, words));
      this.board.element.hidden = !board;
      if (board) this.board.show(board);
    }
    this.earlier.append(...this.steps.children);
    if (report.command === "undo") this.earlier.append(html("p", "aside", "undo"));
    this.steps.append(
      this.viewOf(
        report,
        results.filter((result) => !isPosition(result)),
      ),
    );
  }

  /** A choice is its own reply, or else a move `N) description`, whose reply is N. */
  private offer({ lines, left_out }: Result<"outline">): void {
    const buttons = lines.map(({ text }) => {
      const move = text.match(/^(\w+)\) /)?.[1];
      const style = move || text === "yes" || text === "no" ? "choice" : "quiet";
      return button(text, () => this.controls.reply(move ?? text), style);
    });
    const unlisted =
      left_out > 0 ? html("span", "aside", `${counted(left_out, "more move")} can be typed`) : "";
    const hadFocus =
      this.choices.contains(document.activeElement) || this.ending.contains(document.activeElement);
    this.choices.replaceChildren(...buttons, unlisted);
    if (!this.form.isConnected) this.footer.replaceChildren(this.form);
    // Not the field: a phone's keyboard comes up only for someone who was typing.
    if (hadFocus) buttons[0]?.focus({ preventScroll: true });
  }
}
