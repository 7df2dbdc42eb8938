// The controls with which a quiz or a game is answered.
import type { Report, Result } from "../engine/json";
import { button, html } from "./dom";
import { counted } from "./parts";

/** A step that awaits a reply ends in the replies that can be clicked. */
export function isChoices(result: Result): result is Result<"outline"> {
  return result.kind === "outline" && result.topic === "choices";
}

export function isQuestion(result: Result): boolean {
  return result.kind === "outline" && result.topic === "question";
}

export function withoutChoices(report: Report): Report {
  return { ...report, results: report.results.filter((result) => !isChoices(result)) };
}

/** A choice is its own reply, or else a move `N) description`, whose reply is N. */
export function replyForm(
  choices: Result<"outline">,
  send: (reply: string, label: string) => void,
): HTMLElement {
  const buttons = choices.lines.map(({ text }) => {
    const move = text.match(/^(\w+)\) /)?.[1];
    const style = move || text === "yes" || text === "no" ? "choice" : "quiet";
    return button(text, () => send(move ?? text, text), style);
  });
  const field = html("input", {
    "aria-label": "Your answer",
    placeholder: "Your answer",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const unlisted =
    choices.left_out > 0 && html("span", "aside", `${counted(choices.left_out, "more move")} can be typed`);
  const form = html(
    "form",
    "reply",
    html("div", "choices", ...buttons, unlisted),
    html("div", "typed", field, html("button", "primary", "Answer")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (field.value.trim()) send(field.value, field.value);
  });
  return form;
}
