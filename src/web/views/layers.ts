// Layers to step through. Choosing an element marks its premises and names its rule.
import { Bands, type Layer, type Member, membersOf, textOf } from "./bands";
import { button, type Child, html } from "./dom";
import { Drawing } from "./drawing";
import { hues } from "./palette";
import { type Actions, counted, judgment, maths, ruleName } from "./parts";

/** Of more layers than this, those up to the reached one are drawn. */
const MOST_BANDS = 24;

export class LayersView {
  readonly element: HTMLElement;
  private readonly drawing = new Drawing("layers", () => this.draw());
  private readonly caption = html("p", { class: "caption", "aria-live": "polite" });
  private readonly slider = html("input", { type: "range", "aria-label": "Layer" });
  private readonly name = html("output", "maths");
  private readonly hues: Map<string, string>;
  private chosen: Member | null = null;

  constructor(
    private readonly layers: Layer[],
    private readonly isExcerpt: boolean,
    private readonly actions: Actions,
  ) {
    const values = layers.flatMap((layer) => layer.additions.map((addition) => addition.fact.value));
    this.hues = hues(values, 4);
    this.slider.max = String(layers.length - 1);
    this.slider.valueAsNumber = Math.min(layers.length, MOST_BANDS) - 1;
    this.slider.addEventListener("input", () => this.step(0));
    const tools = html(
      "div",
      "tools",
      button("‹", () => this.step(-1), { class: "step", "aria-label": "Previous layer" }),
      this.slider,
      button("›", () => this.step(1), { class: "step", "aria-label": "Next layer" }),
      this.name,
      html("span", "spacer"),
      this.drawing.saveButton(),
    );
    this.element = html("div", "layers", tools, html("div", {}, this.drawing.frame, this.caption));
  }

  private step(by: number): void {
    this.slider.valueAsNumber += by;
    this.chosen = null;
    this.draw();
    this.drawing.reveal(this.drawing.frame.querySelectorAll(".band.current"));
  }

  private draw(): void {
    const index = this.slider.valueAsNumber;
    const layer = this.layers[index];
    if (!layer) return;
    const first = Math.max(0, index + 1 - MOST_BANDS);
    const bands = new Bands({
      layers: this.layers.slice(first, first + MOST_BANDS),
      reached: layer.number,
      isExcerpt: this.isExcerpt,
      chosen: this.chosen,
      hues: this.hues,
      width: this.drawing.width,
      choose: (member) => {
        this.chosen = member;
        this.draw();
      },
    });
    this.drawing.show(this.drawing.width, bands.height, bands.picture);
    const current = this.drawing.frame.querySelector(".band.current");
    if (current && !this.chosen) this.drawing.scrollDownTo(current);
    this.name.value = `D${layer.number}`;
    const words = this.chosen ? this.explain(this.chosen) : summary(layer, this.isExcerpt);
    this.caption.replaceChildren(html("span", {}, ...words));
  }

  private explain(member: Member): Child[] {
    const words: Child[] = [maths(textOf(member)), " by ", ruleName(member.rule)];
    if (!("fact" in member)) return [...words, ", for every such element"];
    const premises = member.premises.map((premise) => premise.text).join(", ");
    const derive = (): void => this.actions.ask(`derive ${judgment(member.fact)}`);
    const source = premises ? [" from ", maths(premises)] : [", with no premise"];
    return [...words, ...source, " ", button("Derive it", derive, "quiet")];
  }
}

function summary(layer: Layer, isExcerpt: boolean): Child[] {
  const name = maths(`D${layer.number}`);
  if (layer.number === 0) return [name, " is empty."];
  const before = maths(`D${layer.number - 1}`);
  const added = layer.families.length > 0 ? "infinitely many elements" : counted(layer.added, "element");
  const hint = membersOf(layer).length > 0 && " Choose an element to see its premises.";
  if (isExcerpt)
    return [
      `The answer rests on ${added} that `,
      layer.added === 1 ? "is" : "are",
      " first in ",
      name,
      ".",
      hint,
    ];
  return [
    name,
    ` adds ${added} to `,
    before,
    ".",
    layer.partial && ` It is partial: ${layer.partial}.`,
    hint,
  ];
}
