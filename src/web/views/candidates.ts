// The candidate set: for each candidate its rule, and which of its premises are derivable.
import type { Candidate, Derivable, Premise, Result } from "../engine/json";
import { button, html } from "./dom";
import { type Actions, counted, inBatches, joined, judgment, leftOut, maths, ruleName } from "./parts";

const VERDICTS: Record<Derivable, [style: string, words: string]> = {
  yes: ["holds", "derivable"],
  no: ["fails", "not derivable"],
  unknown: ["undecided", "unknown"],
};

/** A question about the premise, with its value left open if its set has values. */
function goalOf({ fact, values }: Premise): string {
  const isValued = values.length > 0 || fact.text.endsWith(", _)");
  return judgment(fact.set === "D" && isValued ? { ...fact, value: { text: "_", tree: null } } : fact);
}

function premiseView(premise: Premise, actions: Actions): HTMLElement {
  const [style, words] = VERDICTS[premise.derivable];
  const { values } = premise;
  const note = values.length > 0 ? `${values.length > 1 ? "values" : "value"} ${joined(values)}` : words;
  const question = `${premise.derivable === "no" ? "why" : "candidates"} ${goalOf(premise)}`;
  const content = html("span", {}, maths(premise.fact.text), html("small", `marked ${style}`, note));
  return button(content, () => actions.ask(question), { class: `premise ${style}`, title: question });
}

function candidateView(candidate: Candidate, actions: Actions): HTMLElement {
  const [style, words] = VERDICTS[candidate.derivable];
  const premises = html("div", "premises");
  const more = inBatches(premises, candidate.premises, (premise) => premiseView(premise, actions), 50);
  const verdict = html("span", `marked ${style}`, words);
  const heading = html("p", {}, maths(candidate.element.text), " by ", ruleName(candidate.rule), verdict);
  return html("li", style, heading, premises, more);
}

export function candidatesView(result: Result<"candidates">, actions: Actions): HTMLElement {
  const count = result.candidates.length + result.left_out;
  const words =
    count === 0 ? " is empty: no rule with premises could give " : ` has ${counted(count, "candidate")} for `;
  const list = html("ul", "candidates");
  const more = inBatches(list, result.candidates, (candidate) => candidateView(candidate, actions), 50);
  const heading = html("p", {}, maths(result.question), words, maths(result.goal.text));
  return html("div", {}, heading, list, more, leftOut(result.left_out, "candidate"));
}
