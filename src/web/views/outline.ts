// Nested lines that fold: a trace, the reasons for a failure, or a report.
import type { Line, Result } from "../engine/json";
import { html } from "./dom";
import { type Actions, inBatches, isTyped, leftOut, maths, placeLink, withCode } from "./parts";

/** A deeper line is not indented further, but marked with its depth. */
const MOST_DEPTH = 16;

function lineView(line: Line, topic: string, actions: Actions): HTMLElement {
  const style = line.mark === "heading" ? "heading" : line.mark ? `marked ${line.mark}` : "";
  return html(
    "span",
    `line ${style}`,
    line.depth > MOST_DEPTH && html("small", "aside", `[${line.depth}] `),
    topic === "text" ? html("span", "maths", ...withCode(line.text)) : maths(line.text),
    line.file !== null && !isTyped(line) && placeLink(line, actions),
  );
}

export function outlineView({ topic, lines, left_out }: Result<"outline">, actions: Actions): HTMLElement {
  if (topic === "picture") return html("pre", "picture", lines.map((line) => line.text).join("\n"));
  const root = html("div", { class: "outline", "data-topic": topic });
  const parents: HTMLElement[] = [root];
  const more = inBatches(root, lines, (line, index) => {
    const depth = Math.min(line.depth, MOST_DEPTH, parents.length - 1);
    const hasChildren = depth < MOST_DEPTH && (lines[index + 1]?.depth ?? 0) > line.depth;
    const content = lineView(line, topic, actions);
    const node = hasChildren
      ? html("details", { open: "" }, html("summary", {}, content))
      : html("div", {}, content);
    parents[depth]?.append(node);
    parents.splice(depth + 1, Infinity, node);
    return null;
  });
  return html("div", {}, root, more, leftOut(left_out, "line"));
}
