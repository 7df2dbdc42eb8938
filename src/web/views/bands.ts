// The picture of layers: a band for each, holding the elements that it adds. Where there is room, a
// band repeats the earlier elements too, and so shows its layer whole.
import type { Addition, Family, Result } from "../engine/json";
import { arrows } from "./arrows";
import { svg } from "./dom";
import { type Box, clickable, factBox, label, measure, shortened } from "./drawing";
import { counted, judgment } from "./parts";

export type Layer = Result<"layer">;
export type Member = Addition | Family;

export interface Scene {
  layers: Layer[];
  /** The number of the layer that has been stepped to; later bands are still empty. */
  reached: number;
  /** The bands hold only the facts that one answer rests on, and not whole layers. */
  isExcerpt: boolean;
  chosen: Member | null;
  hues: Map<string, string>;
  width: number;
  choose(member: Member): void;
}

const MOST_IN_BAND = 300;
const CHIP = 30;
const GAP = 7;
const BAND_GAP = 12;
const PADDING = 9;
const BRACKET = 12;
const HEADING = 88;

export function textOf(member: Member): string {
  return "fact" in member ? member.fact.text : member.text;
}

export function membersOf(layer: Layer): Member[] {
  return [...layer.families, ...layer.additions.slice(0, MOST_IN_BAND)];
}

/** What is said in a band, after its elements. */
function remark(layer: Layer, isExcerpt: boolean): string {
  const hidden = layer.added - Math.min(layer.additions.length, MOST_IN_BAND);
  if (hidden > 0) return `and ${hidden.toLocaleString("en")} more`;
  if (layer.number === 0) return "empty";
  if (isExcerpt) return "";
  if (layer.last) return "adds nothing, nor will any later layer";
  return membersOf(layer).length === 0 ? "adds nothing" : "";
}

function sizeOf(layer: Layer, isExcerpt: boolean): string {
  if (layer.infinite) return "infinite";
  if (isExcerpt) return layer.number === 0 ? "" : "a part";
  const [size, more] = [counted(layer.size, "element"), layer.partial ? "≥ " : ""];
  return more + (measure(more + size, "label") < HEADING - 12 ? size : layer.size.toLocaleString("en"));
}

/** Places boxes in rows, as words in a paragraph. */
class Flow {
  private x: number;

  constructor(
    private readonly left: number,
    private readonly right: number,
    public y: number,
  ) {
    this.x = left;
  }

  place(width: number): Box {
    if (this.x > this.left && this.x + width > this.right) {
      this.x = this.left;
      this.y += CHIP + GAP;
    }
    this.x += width + GAP;
    return { x: this.x - width - GAP, y: this.y, width, height: CHIP };
  }
}

function chipWidth(text: string): number {
  return Math.max(measure(text) + 2 * PADDING, CHIP);
}

function fitsInOneRow({ layers, width }: Scene): boolean {
  const members = layers.flatMap(membersOf);
  if (layers[0]?.number !== 0 || members.length * CHIP > width) return false;
  const widths = members.map((member) => chipWidth(shortened(textOf(member), width)) + GAP);
  return widths.reduce((sum, each) => sum + each, BRACKET + HEADING + PADDING - GAP) <= width;
}

export class Bands {
  readonly picture = svg("g");
  height = 0;
  private readonly chips = svg("g");
  /** Where each fact was last drawn. */
  private readonly boxes = new Map<string, Box>();
  private readonly premises: Set<string>;
  private readonly isWhole: boolean;
  private readonly arrows = svg("g");

  constructor(private readonly scene: Scene) {
    const { chosen } = scene;
    this.premises = new Set(chosen && "fact" in chosen ? chosen.premises.map(judgment) : []);
    this.isWhole = fitsInOneRow(scene);
    let reachedHeight = 0;
    for (const layer of scene.layers) {
      this.addBand(layer);
      if (layer.number <= scene.reached) reachedHeight = this.height - BAND_GAP;
    }
    // A layer is all the bands down to its own.
    if (!this.isWhole)
      this.picture.append(svg("path", { d: `M8 1H2V${reachedHeight - 1}H8`, class: "bracket" }));
    this.picture.append(this.arrows, this.chips);
  }

  private addBand(layer: Layer): void {
    const { width, reached } = this.scene;
    const top = this.height;
    const isReached = layer.number <= reached;
    const flow = new Flow(BRACKET + HEADING, width - PADDING, top + PADDING);
    const content = this.fill(layer, flow);
    const height = flow.y + CHIP + PADDING - top;
    const style = !isReached ? "later" : layer.number === reached ? "current" : "";
    this.picture.append(
      svg(
        "g",
        { class: `band ${style}` },
        svg("rect", { x: BRACKET, y: top + 0.5, width: width - BRACKET - 1, height: height - 1, rx: 8 }),
        label(`D${layer.number}`, BRACKET + 10, top + 22, "fact", "start", "heading"),
        isReached && label(sizeOf(layer, this.scene.isExcerpt), BRACKET + 10, top + 39, "label"),
      ),
    );
    if (isReached) this.chips.append(content);
    this.height = top + height + BAND_GAP;
  }

  private fill(layer: Layer, flow: Flow): SVGElement {
    const content = svg("g");
    const room = this.scene.width - BRACKET - HEADING - 3 * PADDING;
    const inherited = this.isWhole ? this.scene.layers.slice(0, layer.number).flatMap(membersOf) : [];
    const boxes = [...inherited, ...membersOf(layer)].map((member, index): [Member, Box] => {
      const text = shortened(textOf(member), room);
      const box = flow.place(chipWidth(text));
      const isNew = index >= inherited.length;
      const chip = svg("g", { class: this.styleOf(member, layer, isNew) }, ...factBox(text, box));
      content.append(isNew ? clickable(chip, textOf(member), () => this.scene.choose(member)) : chip);
      if (isNew && member === this.scene.chosen) this.addArrows(box);
      return [member, box];
    });
    for (const [member, box] of boxes) if ("fact" in member) this.boxes.set(judgment(member.fact), box);
    const words = shortened(remark(layer, this.scene.isExcerpt), room, "label");
    if (words) {
      const box = flow.place(measure(words, "label"));
      content.append(label(words, box.x, box.y + 20, "label"));
    }
    return content;
  }

  private styleOf(member: Member, layer: Layer, isNew: boolean): string {
    const { chosen, hues, layers } = this.scene;
    // Among whole layers, a premise is marked in the one just before its conclusion's.
    const isNear = !this.isWhole || layers[layer.number + 1]?.additions.some((each) => each === chosen);
    const isPremise = isNear && "fact" in member && this.premises.has(judgment(member.fact));
    const state = isPremise ? "premise" : isNew && member === chosen ? "chosen" : chosen ? "faint" : "";
    const kind = "fact" in member ? (hues.get(member.fact.value?.text ?? "") ?? "") : "family";
    return isNew ? `element ${kind} ${state}` : `inherited ${state}`;
  }

  private addArrows(to: Box): void {
    const sources = [...this.premises].flatMap((premise) => this.boxes.get(premise) ?? []);
    const nearestRow = to.y - CHIP - 2 * PADDING - BAND_GAP;
    this.arrows.append(
      ...arrows(sources, to, { boxes: [...this.boxes.values()], nearestRow, width: this.scene.width }),
    );
  }
}
