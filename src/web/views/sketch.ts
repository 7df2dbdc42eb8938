// A derivation that is being built: its tree with the goals to click, and the rules for the chosen one.
import { expandSymbolInField } from "../editor/symbols";
import type { Report, Result, Rule, SketchedStep } from "../engine/json";
import { type Controls, ignoreRepeats, linesOn } from "./dialogue";
import { button, type Child, html } from "./dom";
import { counted, maths, ruleName, straightened, withCode } from "./parts";
import { noteView } from "./report";

const CITED = "derived already";
/** Of the tree's letters, in pixels. A tree that is too wide for the least is scrolled. */
const SIZES = [18, 16, 14];

type Sketch = Result<"sketch">;

function isSketch(result: Result): result is Sketch {
  return result.kind === "sketch";
}

function withUnknowns(text: string, { unknowns }: Sketch): HTMLElement {
  const isUnknown = (piece: string): boolean => unknowns.some((unknown) => unknown.text === piece);
  const pieces = text.split(/(\?[\p{L}\p{N}_']+)/u);
  return html("span", "maths", ...pieces.map((piece) => (isUnknown(piece) ? html("var", {}, piece) : piece)));
}

/** Where there is little room only its name is shown, unless that was made up and so says nothing. */
function ruleFace({ rule, premises, conclusion, conditions }: Rule): HTMLElement {
  return html(
    "span",
    /\.\d+$/.test(rule ?? "") ? "inference unnamed" : "inference",
    html("span", "above", ...premises.map(maths)),
    ruleName(rule ?? ""),
    html("span", "below", maths(conclusion)),
    conditions.length > 0 && html("span", "conditions", "where ", maths(conditions.join(", "))),
  );
}

export class SketchView {
  readonly element: HTMLElement;
  /** The steps that are derived in full, as numbered lines; null before the first step. */
  written: string | null = null;
  private readonly rules = html("div", { class: "rule-choices", role: "group", "aria-label": "Rules" });
  private readonly ways = html("div", "ways");
  private readonly tools = html("div", "choices");
  private readonly said = html("div", { class: "advised", "aria-live": "polite" });
  private readonly tree = html("div", "proof-tree");
  private readonly conditions = html("div", "conditions");
  private readonly unknown = html("select", { "aria-label": "Unknown" });
  private readonly value = html("input", {
    "aria-label": "Its value",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  private readonly filling = html(
    "form",
    "typed",
    this.unknown,
    "=",
    this.value,
    html("button", {}, "Fill in"),
  );
  private readonly lines = html("pre");
  private readonly writing = html("details", "log", html("summary", {}, "As numbered steps"), this.lines);
  private readonly again = button("Derived already", () => this.controls.reply("again"), "choice");
  private readonly hint = button("Hint", () => this.controls.reply("hint"));
  private readonly undo = button("Undo", () =>
    this.isOver ? this.controls.takeBack() : this.controls.reply("undo"),
  );
  private listedRules = "";
  private isOver = false;

  constructor(private readonly controls: Controls) {
    this.filling.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.value.value.trim())
        controls.reply(`${this.unknown.value} = ${straightened(this.value.value)}`);
    });
    this.value.addEventListener("keydown", (event) => {
      if (event.key === "Tab" && !event.shiftKey && expandSymbolInField(this.value)) event.preventDefault();
    });
    this.tools.append(this.hint, this.undo, button("Start again", controls.restart, "quiet"), this.again);
    const panel = html("div", "moves", this.rules, this.tools, this.said, this.ways);
    for (const part of [this.rules, this.ways]) ignoreRepeats(part);
    const work = html("div", "work", this.tree, this.conditions, this.filling, this.writing);
    this.filling.hidden = this.writing.hidden = this.again.hidden = true;
    this.element = html("div", "sketch", html("div", {}, panel, work));
  }

  clear(): void {
    this.said.replaceChildren();
  }

  add(report: Report): void {
    const sketch = report.results.find(isSketch);
    if (!sketch) return;
    const hadFocus = this.element.contains(document.activeElement);
    const choices = linesOn(report, "choices").map(({ text }) => text);
    this.isOver = choices.length === 0;
    this.written = linesOn(report, "written", "draft")
      .map(({ text }) => text)
      .join("\n");
    this.lines.textContent = this.written;
    this.writing.hidden = !this.isOver;
    this.hint.disabled = this.isOver;
    this.again.hidden = !choices.includes("again");
    this.showRules(sketch);
    this.showWays(choices, sketch);
    this.showTree(sketch);
    this.showUnknowns(sketch);
    this.say(report, sketch);
    if (hadFocus) this.keepFocus();
  }

  /** What was typed stays, to be mended. */
  refuse({ messages }: Report): void {
    this.said.replaceChildren(...messages.map(({ severity, text }) => noteView(severity, text)));
  }

  remark(element: HTMLElement): void {
    this.said.replaceChildren(element);
  }

  end(): void {
    this.isOver = true;
  }

  reveal(): void {
    this.tree.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  private keepFocus(): void {
    const focused = document.activeElement;
    const isKept = this.element.contains(focused) && !focused?.matches(":disabled, [hidden], [hidden] *");
    const next =
      this.ways.querySelector("button") ??
      (isKept ? null : this.rules.querySelector<HTMLElement>("button:enabled"));
    if (next || !isKept) (next ?? this.undo).focus({ preventScroll: true });
  }

  /** The buttons stay while they are the same, and so does their place under the pointer. */
  private showRules({ rules, left_out, goal }: Sketch): void {
    if (goal > 0 && JSON.stringify(rules) !== this.listedRules) {
      this.listedRules = JSON.stringify(rules);
      const buttons = rules.map((rule) =>
        button(ruleFace(rule), () => this.controls.reply(`by ${rule.rule}`), {
          "aria-label": rule.rule ?? "",
        }),
      );
      const unlisted = left_out > 0 ? html("span", "aside", `${counted(left_out, "rule")} left out`) : "";
      this.rules.replaceChildren(...buttons, unlisted);
    }
    for (const choice of this.rules.querySelectorAll("button")) choice.disabled = goal === 0;
  }

  private showWays(choices: string[], sketch: Sketch): void {
    const buttons = choices.flatMap((choice) => {
      const way = choice.match(/^(\d+)\) /)?.[1];
      return way ? button(withUnknowns(choice, sketch), () => this.controls.reply(way), "choice") : [];
    });
    this.ways.replaceChildren(...buttons);
  }

  private showTree(sketch: Sketch): void {
    const views: HTMLElement[] = [];
    const overhangs: number[] = [];
    for (const [index, step] of [...sketch.steps.entries()].reverse()) {
      const premises = step.premises.map((premise) => views[premise] ?? null);
      const view = this.stepView(step, premises, sketch);
      // The names along a tree's right edge hang over, into room that is left beside it.
      const name = step.goal > 0 ? "" : (step.rule ?? CITED);
      overhangs[index] = Math.max(name.length, overhangs[step.premises.at(-1) ?? -1] ?? 0);
      view.style.setProperty("--overhang", String(overhangs[index]));
      views[index] = view;
    }
    this.tree.replaceChildren(views[0] ?? "");
    for (const size of SIZES) {
      this.tree.style.fontSize = `${size}px`;
      if (this.tree.scrollWidth <= this.tree.clientWidth) break;
    }
    this.conditions.replaceChildren(
      ...(sketch.conditions ? ["where ", withUnknowns(sketch.conditions, sketch)] : []),
    );
  }

  private stepView({ text, rule, goal }: SketchedStep, premises: Child[], sketch: Sketch): HTMLElement {
    const fact = withUnknowns(text, sketch);
    if (goal > 0) {
      const attributes = { class: "goal", "aria-pressed": String(goal === sketch.goal) };
      return html(
        "div",
        "leaf",
        button(fact, () => this.controls.reply(`goal ${goal}`), attributes),
      );
    }
    const name = rule === null ? html("span", "rule-name", CITED) : ruleName(rule);
    return html("div", rule === null ? "node cited" : "node", fact, name, html("div", "upper", ...premises));
  }

  private showUnknowns({ unknowns }: Sketch): void {
    const chosen = this.unknown.value;
    const names = unknowns.map(({ text }) => text);
    this.unknown.replaceChildren(...names.map((name) => html("option", {}, name)));
    if (names.includes(chosen)) this.unknown.value = chosen;
    else this.value.value = "";
    this.filling.hidden = names.length === 0 || this.isOver;
  }

  /** With nothing else to say it names the goal, which a screen reader then speaks. */
  private say(report: Report, sketch: Sketch): void {
    const lines = linesOn(report, "verdict", "hint", "text").map(({ text, mark }) =>
      html("p", mark ? `marked ${mark}` : "", ...withCode(text.replace("`again`", "“Derived already”"))),
    );
    const goal = sketch.steps.find((step) => step.goal > 0 && step.goal === sketch.goal);
    if (lines.length === 0 && goal)
      lines.push(html("p", {}, "Pick a rule for ", withUnknowns(goal.text, sketch)));
    this.said.replaceChildren(...lines);
  }
}
