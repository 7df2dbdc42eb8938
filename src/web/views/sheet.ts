// The parts of an exercise sheet, and its marks.
import type { Exercise, Mark, Result } from "../engine/json";
import { type Child, html } from "./dom";
import { maths, withCode } from "./parts";

const VERDICTS: Record<Mark["verdict"], [words: string, style: string]> = {
  right: ["Right", "marked holds"],
  partly: ["Partly right", "partly"],
  wrong: ["Not right", "marked fails"],
  missing: ["No answer", "aside"],
  open: ["Left to a person to mark", "aside"],
};

export function inPoints(points: number): string {
  return `${Math.round(points * 100) / 100} point${points === 1 ? "" : "s"}`;
}

export function headView(title: string | null, introduction: string | null, points: number): HTMLElement {
  return html(
    "div",
    "sheet-head",
    html("div", "titled", html("h2", {}, title || "Exercises"), html("span", "aside", inPoints(points))),
    introduction && html("p", {}, maths(introduction)),
  );
}

export function exerciseView({ number, text, points }: Exercise): HTMLElement {
  return html(
    "div",
    "sheet-head",
    html("div", "titled", html("h3", {}, `Exercise ${number}`), html("span", "aside", inPoints(points))),
    html("p", {}, maths(text)),
  );
}

/** `place` words the line of the submission that a remark is about. */
export function markView(
  { verdict, points, most, feedback }: Mark,
  place: (line: number) => string,
): Child[] {
  const [words, style] = VERDICTS[verdict];
  const score = points === null ? "" : `: ${points} of ${inPoints(most)}`;
  const remarks = feedback.map(({ text, line }) =>
    html("li", {}, line !== null && html("span", "aside", place(line)), ...withCode(text)),
  );
  return [html("p", style, words, score), remarks.length > 0 && html("ul", {}, ...remarks)];
}

export function marksView({ exercises, points, open, most }: Result<"marks">): HTMLElement {
  const marks = exercises.map((mark) =>
    html(
      "div",
      "feedback",
      html("h3", {}, `Exercise ${mark.number}`),
      ...markView(mark, (line) => `Line ${line}: `),
    ),
  );
  const left = open > 0 && `; a person marks ${open} more`;
  return html(
    "div",
    {},
    ...marks,
    html("p", "feedback", html("strong", {}, `${points} of ${inPoints(most)}`), left),
  );
}
