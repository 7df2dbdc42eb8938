// The two pictures of a derivation: as on paper, with premises over a bar, and as a game tree.
import { svg } from "./dom";
import { curve, factBox, label, measure, shortened } from "./drawing";
import { type Branch, isFolded, levelsOf } from "./unfolding";

/** A laid-out branch. Its measures are taken from its own left edge. */
interface Figure {
  branch: Branch;
  text: string;
  textWidth: number;
  width: number;
  /** Where its fact is centred. */
  centre: number;
  /** Where each child's left edge is. */
  children: { figure: Figure; x: number }[];
  bar: [from: number, to: number];
}

export interface Style {
  /** The height of a level. */
  row: number;
  gap: number;
  growsUp: boolean;
  /** How far the rule's name stands out to the right of the bar. */
  overhang(branch: Branch): number;
  /** The shapes of one step, with its fact's top at y = 0: first those that can be clicked, then the rest. */
  draw(figure: Figure): [fact: SVGElement[], rest: SVGElement[]];
}

const WIDEST_FACT = 1400;
const MARGIN = 10;
const BOX = 28;

function boxOf({ text, centre, textWidth }: Figure): SVGElement[] {
  return factBox(text, { x: centre - textWidth / 2, y: 0, width: textWidth, height: BOX });
}

export const PAPER: Style = {
  row: 34,
  gap: 14,
  growsUp: true,
  overhang: (branch) => measure(branch.step.rule, "label") + 5,
  draw(figure) {
    const { branch, bar, centre } = figure;
    const folded = isFolded(branch);
    const line = svg("path", { d: `M${bar[0]} -3H${bar[1]}`, class: folded ? "bar folded" : "bar" });
    const dots = branch.children.length === 0 && folded ? [dotsAt(centre, -11)] : [];
    return [
      [...boxOf(figure), ...dots],
      [line, label(branch.step.rule, bar[1] + 5, 1, "label", "start", "rule")],
    ];
  },
};

export const GAME_TREE: Style = {
  row: 76,
  gap: 10,
  growsUp: false,
  overhang: () => 0,
  draw(figure) {
    const { branch, centre, children, textWidth } = figure;
    const rule = label(
      shortened(branch.step.rule, textWidth + 8, "label"),
      centre,
      BOX + 14,
      "label",
      "middle",
      "rule",
    );
    const edges = children.map(({ figure: child, x }) =>
      svg("path", { d: curve(centre, BOX + 19, x + child.centre, GAME_TREE.row), class: "edge" }),
    );
    return [[...boxOf(figure), rule, ...(isFolded(branch) ? [dotsAt(centre, BOX + 26)] : [])], edges];
  },
};

/** Stands for the premises of a folded step. */
function dotsAt(x: number, y: number): SVGElement {
  return svg(
    "g",
    { class: "dots" },
    svg("rect", { x: x - 13, y: y - 6, width: 26, height: 11, rx: 5.5 }),
    ...[-6, 0, 6].map((dx) =>
      svg("rect", { x: x + dx - 1.5, y: y - 2, width: 3, height: 3, rx: 1.5, class: "dot" }),
    ),
  );
}

function layOut(branch: Branch, style: Style): Figure {
  const text = shortened(branch.step.fact.text, WIDEST_FACT);
  const textWidth = Math.max(measure(text) + 14, BOX);
  let right = -style.gap;
  const children = branch.children.map((child) => {
    const figure = layOut(child, style);
    const x = right + style.gap;
    right = x + figure.width;
    return { figure, x };
  });
  const [first, last] = [children[0], children.at(-1)];
  const from = first ? first.x + first.figure.centre - first.figure.textWidth / 2 : 0;
  const to = last ? last.x + last.figure.centre + last.figure.textWidth / 2 : 0;
  const half = Math.max(to - from, textWidth) / 2;
  const shift = Math.max(0, half - (from + to) / 2);
  const centre = (from + to) / 2 + shift;
  for (const child of children) child.x += shift;
  const width = Math.max(right + shift, centre + half + style.overhang(branch));
  return { branch, text, textWidth, width, centre, children, bar: [centre - half, centre + half] };
}

export class TreePicture {
  readonly width: number;
  readonly height: number;
  private readonly root: Figure;

  constructor(
    root: Branch,
    private readonly style: Style,
  ) {
    this.root = layOut(root, style);
    this.width = this.root.width + 2 * MARGIN;
    this.height = (levelsOf(root).length - 1) * style.row + BOX + 24 + 2 * MARGIN;
  }

  /** `dress` gets the shapes of each fact, to colour them and make them clickable. */
  draw(dress: (shape: SVGElement, branch: Branch) => void): SVGElement {
    const { growsUp, row } = this.style;
    const picture = svg("g", { class: growsUp ? "paper" : "game-tree" });
    const place = (figure: Figure, x: number, y: number): void => {
      const [fact, rest] = this.style.draw(figure);
      const shape = svg("g", {}, ...fact);
      dress(shape, figure.branch);
      picture.append(svg("g", { transform: `translate(${x} ${y})` }, ...rest, shape));
      for (const child of figure.children) place(child.figure, x + child.x, growsUp ? y - row : y + row);
    };
    place(this.root, MARGIN, growsUp ? this.height - BOX - MARGIN : MARGIN);
    return picture;
  }
}
