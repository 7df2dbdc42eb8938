// The list of commands.
import { html } from "./dom";

const COMMANDS: [form: string, meaning: string][] = [
  ["N(8), K(8), D2, 1 + 2", "A value, a candidate set, a layer, or any expression"],
  ["even(4), path(1, y)", "Whether it holds, or every solution"],
  ["layers [n] [of SET]", "The layers up to Dn, to step through"],
  ["layers for Q", "The layers of only the facts that Q rests on"],
  ["candidates Q", "The premises that could have given Q, and which are derivable"],
  ["derive [all] Q", "A lowest derivation, or every one"],
  ["count Q", "How many derivations there are"],
  ["trace Q", "The recursion as one works it by hand"],
  ["why Q", "What stops each rule from giving Q"],
  ["table EXPR for a in S [, b in T]", "A row or a grid of values"],
  ["run X [by SET] [up to n]", "The steps from X, as a list or a graph"],
  ["members [of SET] up to n", "The members up to a size, smallest first"],
  ["ambiguous [values] [n] [of SET]", "The first element with two derivations, or two values"],
  ["rules", "The rules as on a slide"],
  ["induction [SET | CLAIM]", "The cases of a proof by induction"],
  ["prove CLAIM [by induction on X]", "A proof, a smallest counterexample, or the case that sticks"],
  ['verify "steps.txt" [for Q]', "Checks your derivation, which you type in a second pane"],
  ['compare "other.induct" [n]', "Holds the rules in a second pane against these"],
  ["build Q", "Build a derivation yourself, by clicking goals and rules"],
  ["sheet [solutions]", "The file's exercises, to answer here or to hand out with Share"],
  ['mark "answers.txt"', "Points and feedback for the answers in a second pane"],
  ["quiz", "Exercises on these rules"],
  ["play POSITION", "A game against the best moves"],
  ["--check", "Tests every assert of the file, and proves every lemma"],
];

export function helpView(): HTMLElement {
  const entries = COMMANDS.flatMap(([form, meaning]) => [
    html("dt", {}, html("code", {}, form)),
    html("dd", {}, meaning),
  ]);
  const note = "Q is a judgment, a call, or an argument of the main set. A semicolon separates commands.";
  return html("div", {}, html("dl", "help", ...entries), html("p", "aside", note));
}
