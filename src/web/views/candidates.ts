// The candidate set: for each candidate its rule, and which of its premises are derivable.
import { type Candidate, type Derivable, type Fact, type Premise, type Result, Status } from "../engine/json";
import { button, html } from "./dom";
import { type Actions, counted, inBatches, joined, judgment, leftOut, maths, ruleName } from "./parts";

const VERDICTS: Record<Derivable, [style: string, words: string]> = {
  yes: ["holds", "derivable"],
  no: ["fails", "not derivable"],
  unknown: ["undecided", "unknown"],
};

/** A question about the premise, with its value left open if its set has values. */
function goalOf(fact: Fact, hasValues = false): string {
  const isValued = hasValues || fact.text.endsWith(", _)");
  return judgment(fact.set === "D" && isValued ? { ...fact, value: { text: "_", tree: null } } : fact);
}

function premiseView(premise: Premise, actions: Actions): HTMLElement {
  const [style, words] = VERDICTS[premise.derivable];
  const { values } = premise;
  const note = values.length > 0 ? `${values.length > 1 ? "values" : "value"} ${joined(values)}` : words;
  const question = `${premise.derivable === "no" ? "why" : "candidates"} ${goalOf(premise.fact, values.length > 0)}`;
  const content = html("span", {}, maths(premise.fact.text), html("small", `marked ${style}`, note));
  return button(content, () => actions.ask(question), { class: `premise ${style}`, title: question });
}

function candidateView(candidate: Candidate, actions: Actions): HTMLElement {
  const [style, usual] = VERDICTS[candidate.derivable];
  const lacksValues =
    candidate.derivable === "no" && candidate.premises.every(({ derivable }) => derivable === "yes");
  const words = lacksValues
    ? "its premises are derivable, but not with the values that the rule needs"
    : usual;
  const premises = html("div", "premises");
  const more = inBatches(premises, candidate.premises, (premise) => premiseView(premise, actions), 50);
  const verdict = html("span", `marked ${style}`, words);
  const heading = html("p", {}, maths(candidate.element.text), " by ", ruleName(candidate.rule), verdict);
  return html("li", style, heading, premises, more);
}

/** Where there is no candidate, only an atom can give the goal. */
function atomView(goal: Fact, actions: Actions): HTMLElement {
  const element = html("p", "atom");
  void actions.lookUp(`derive ${goalOf(goal)}`).then(([report]) => {
    const steps = report?.results.flatMap((result) =>
      result.kind === "derivation" ? result.steps.slice(-1) : [],
    );
    for (const { fact, rule } of steps ?? [])
      element.append(
        html("span", "marked holds"),
        maths(fact.text),
        " is an atom, by ",
        ruleName(rule),
        ". ",
      );
    if (report?.status === Status.no)
      element.append(html("span", "marked fails"), "No atom gives it either, so it is not derivable.");
  });
  return element;
}

export function candidatesView(result: Result<"candidates">, actions: Actions): HTMLElement {
  const count = result.candidates.length + result.left_out;
  const words =
    count === 0 ? " is empty: no rule with premises could give " : ` has ${counted(count, "candidate")} for `;
  const list = html("ul", "candidates");
  const more = inBatches(list, result.candidates, (candidate) => candidateView(candidate, actions), 50);
  const heading = html("p", {}, maths(result.question), words, maths(result.goal.text));
  return html(
    "div",
    {},
    heading,
    count === 0 && atomView(result.goal, actions),
    list,
    more,
    leftOut(result.left_out, "candidate"),
  );
}
