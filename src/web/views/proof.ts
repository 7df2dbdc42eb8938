// A proof in words, with cases and lemmas that fold.
import type { ProofLine, Result } from "../engine/json";
import { button, type Child, html } from "./dom";
import { inBatches, maths } from "./parts";

/** A deeper line is not indented further. */
const MOST_DEPTH = 10;
const TONES = { proved: "holds", false: "fails", open: "undecided" };
const RELATIONS: Record<string, string> = { "<=": "≤", ">=": "≥" };

function isHeading({ kind }: ProofLine): boolean {
  return kind === "case" || kind === "lemma";
}

function headingParts({ label, text, open }: ProofLine): Child[] {
  return [
    html("strong", {}, `${label ?? ""}${text ? ":" : ""}`),
    " ",
    text !== null && maths(text),
    open && " ",
    open && html("span", "badge undecided", "open"),
  ];
}

function linkView({ label, text, reason }: ProofLine): HTMLElement[] {
  return [
    html("span", "relation maths", RELATIONS[label ?? ""] ?? label),
    maths(text ?? ""),
    html("span", "reason", reason),
  ];
}

/** Whether the heading at this position, or one under it, is not proved. */
function holdsOpen(lines: ProofLine[], index: number): boolean {
  const end = lines.findIndex((line, at) => at > index && line.depth <= (lines[index]?.depth ?? 0));
  return lines.slice(index, end < 0 ? undefined : end).some((line) => line.open);
}

/** Gives the button for more lines. */
function fillWithLines(root: HTMLElement, lines: ProofLine[]): HTMLElement {
  const sticks = lines.some((line) => line.open);
  const parents: { depth: number; node: HTMLElement }[] = [];
  let chain = html("div");
  return inBatches(root, lines, (line, index) => {
    while ((parents.at(-1)?.depth ?? -1) >= line.depth) parents.pop();
    const parent = parents.at(-1)?.node ?? root;
    const before = lines[index - 1];
    if (line.kind === "link") {
      if (!line.label || before?.kind !== "link" || before.depth !== line.depth) {
        chain = parent.appendChild(html("div", "chain"));
      }
      chain.append(...linkView(line));
    } else if (!isHeading(line)) {
      parent.append(html("p", {}, maths(line.text ?? "")));
    } else if (parents.length < MOST_DEPTH && (lines[index + 1]?.depth ?? 0) > line.depth) {
      const node = html("details", line.open ? "undecided" : "", html("summary", {}, ...headingParts(line)));
      node.open = !sticks || holdsOpen(lines, index);
      parents.push({ depth: line.depth, node: parent.appendChild(node) });
    } else {
      parent.append(html("p", "heading", ...headingParts(line)));
    }
    return null;
  });
}

/** Folds all parts, or unfolds them if none is to be seen. */
function foldButton(root: HTMLElement): Child {
  const isFolded = (): boolean => !root.querySelector(":scope > details[open]");
  const name = (): string => (isFolded() ? "Unfold all" : "Fold all");
  const toggle = (): void => {
    const open = isFolded();
    for (const part of root.querySelectorAll("details")) part.open = open;
    element.textContent = name();
  };
  const element = button(name(), toggle, "quiet");
  // The event does not bubble.
  root.addEventListener("toggle", () => element.replaceChildren(name()), true);
  return root.querySelector("details") && element;
}

export function proofView({ verdict, claim, summary, lines, incomplete }: Result<"proof">): HTMLElement {
  const body = html("div", "argument");
  const more = fillWithLines(body, lines);
  const tone = verdict ? `marked ${TONES[verdict]}` : "";
  return html(
    "div",
    "proof",
    claim !== null && html("p", {}, html("strong", {}, "Claim:"), " ", maths(claim)),
    html("div", "verdict", html("p", tone, maths(summary ?? "")), foldButton(body)),
    body,
    more,
    verdict === "proved" && !incomplete && html("p", { class: "end", "aria-hidden": "true" }),
  );
}
