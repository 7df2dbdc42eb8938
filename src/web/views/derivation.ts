// A derivation to walk: steps fold and unfold, and any of them can be made the root.
import type { Result, Step } from "../engine/json";
import { button, type Child, html } from "./dom";
import { clickable, Drawing } from "./drawing";
import { hues } from "./palette";
import { counted, maths, ruleName } from "./parts";
import { GAME_TREE, PAPER, type Style, TreePicture } from "./trees";
import { type Branch, foldLevel, isFolded, levelsOf, unfold, unfoldLevel } from "./unfolding";

const STYLES = new Map([
  [PAPER, "On paper"],
  [GAME_TREE, "Game tree"],
]);
/** A wide tree shrinks this far, and then scrolls. */
const SMALLEST_SCALE = 0.7;
const MOST_LEVELS_AT_FIRST = 12;

/** The style last picked, which the next derivation starts in. */
let preferred = PAPER;

export function derivationView({ caption, steps }: Result<"derivation">): Child {
  const last = steps.at(-1);
  const heading = caption !== null && html("p", {}, maths(caption));
  return last ? html("div", "derivation", heading, ...new DerivationView(steps, last).parts) : heading;
}

class DerivationView {
  readonly parts: HTMLElement[];
  private readonly drawing = new Drawing("derivation", () => this.draw());
  private readonly caption = html("p", { class: "caption", "aria-live": "polite" });
  private readonly switches = new Map<Style, HTMLElement>();
  private readonly hues: Map<string, string>;
  /** The roots that “Back” returns to. */
  private readonly trail: Branch[] = [];
  private root: Branch;
  private chosen: Branch | null = null;
  private style = preferred;
  private needsFitting = true;

  constructor(
    private readonly steps: Step[],
    conclusion: Step,
  ) {
    this.root = { step: conclusion, children: [] };
    this.hues = hues(
      steps.map((step) => step.fact.value),
      4,
    );
    for (const [style, name] of STYLES) {
      this.switches.set(
        style,
        button(name, () => this.restyle(style)),
      );
    }
    const tools = html(
      "div",
      "tools",
      html("span", "switch", ...this.switches.values()),
      button("Unfold", () => this.unfoldLevel(), { title: "Unfold a level" }),
      button("Fold", () => this.foldLevel(), { title: "Fold a level" }),
      html("span", "spacer"),
      this.drawing.saveButton(),
    );
    this.parts = [tools, this.drawing.frame, this.caption];
  }

  private restyle(style: Style): void {
    this.style = preferred = style;
    this.draw();
  }

  private unfoldLevel(): void {
    const isFull = !unfoldLevel(this.steps, this.root) && levelsOf(this.root).flat().some(isFolded);
    this.draw();
    if (isFull)
      this.caption.replaceChildren("No more fits in one drawing. Choose a step and go on from there.");
  }

  private foldLevel(): void {
    foldLevel(this.root);
    this.chosen = null;
    this.draw();
  }

  /** A click unfolds a step, or chooses it; a second click folds it. */
  private choose(branch: Branch): void {
    const wasChosen = branch === this.chosen;
    this.chosen = branch;
    if (!isFolded(branch)) {
      if (wasChosen) branch.children = [];
    } else if (!unfold(this.steps, this.root, [branch]) && branch !== this.root) this.descend(branch);
    this.draw();
  }

  private descend(branch: Branch): void {
    this.trail.push(this.root);
    this.root = this.chosen = { step: branch.step, children: [] };
    this.needsFitting = true;
    this.draw();
    this.drawing.frame.querySelector<SVGElement>(".chosen")?.focus({ preventScroll: true });
  }

  private ascend(): void {
    this.root = this.chosen = this.trail.pop() ?? this.root;
    this.draw();
  }

  /** Unfolds as many levels as the frame has room for. */
  private fit(): void {
    for (let level = 1; level < MOST_LEVELS_AT_FIRST && unfoldLevel(this.steps, this.root); level++) {
      if (level > 1 && new TreePicture(this.root, this.style).width * SMALLEST_SCALE > this.drawing.width) {
        foldLevel(this.root);
        break;
      }
    }
    this.needsFitting = false;
  }

  private draw(): void {
    if (this.needsFitting) this.fit();
    const tree = new TreePicture(this.root, this.style);
    const scale = Math.max(SMALLEST_SCALE, Math.min(1, this.drawing.width / tree.width));
    const picture = tree.draw((shape, branch) => this.dress(shape, branch));
    this.drawing.show(tree.width, tree.height, picture, scale);
    this.drawing.centre();
    for (const [style, control] of this.switches) control.ariaPressed = String(style === this.style);
    this.caption.replaceChildren(html("span", {}, ...this.explain()));
  }

  private dress(shape: SVGElement, branch: Branch): void {
    const { fact, premises } = branch.step;
    const hue = this.hues.get(fact.value?.text ?? "") ?? "";
    shape.setAttribute("class", `element ${hue} ${branch === this.chosen ? "chosen" : ""}`);
    if (premises.length > 0) shape.setAttribute("aria-expanded", String(!isFolded(branch)));
    clickable(shape, fact.text, () => this.choose(branch));
  }

  private explain(): Child[] {
    const { chosen, root } = this;
    const above = this.trail.at(-1);
    const back =
      above && button(`Back to ${above.step.fact.text.slice(0, 40)}`, () => this.ascend(), "quiet");
    if (!chosen) {
      const hint = this.steps.length > 1 && " Choose one to unfold it, and again to fold it. ";
      return [`${counted(this.steps.length, "distinct step")}.`, hint, back ?? null];
    }
    const { fact, rule, premises } = chosen.step;
    const shown = chosen.children.length;
    return [
      maths(fact.text),
      " by ",
      ruleName(rule),
      premises.length === 0 ? ", with no premise " : ` from ${counted(premises.length, "premise")} `,
      shown > 0 && isFolded(chosen) && `(${shown} are drawn; choose it again for more) `,
      chosen !== root &&
        premises.length > 0 &&
        button("Go on from here", () => this.descend(chosen), "quiet"),
      back ?? null,
    ];
  }
}
