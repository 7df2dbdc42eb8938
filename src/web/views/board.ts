// A game's board. A move is made once all of its places have been clicked.
import type { Result, Value } from "../engine/json";
import { button, type Child, html, svg } from "./dom";
import { clickable, Drawing } from "./drawing";
import { maths } from "./parts";
import {
  CELL,
  COLOURS,
  cellAt,
  drawShapes,
  keyOf,
  type Place,
  placeOf,
  type Shape,
  shapeOf,
  unknownColour,
} from "./shapes";

const MOST_SHAPES = 5000;
const MOST_HEIGHT = 270;
const LARGEST_SCALE = 1.25;
/** A large board shrinks this far, and then scrolls. */
const SMALLEST_SCALE = 0.4;

interface Move {
  reply: string;
  keys: string[];
}

function faultOf(odd: Value): Child[] {
  const colour = unknownColour(odd);
  if (colour === null) return ["This is no shape or place of a board: ", maths(odd.text)];
  return [
    `A board has no colour "${colour}", in `,
    maths(odd.text),
    `. The colours are ${COLOURS.join(", ")}.`,
  ];
}

export class BoardView {
  private readonly drawing = new Drawing("board", () => this.draw());
  private readonly advice = html("p", { class: "advice", "aria-live": "polite" });
  readonly element = html("div", "board", this.drawing.frame, this.advice);
  private shapes: Shape[] = [];
  private moves: Move[] = [];
  private places = new Map<string, { place: Place; text: string }>();
  private chosen: string[] = [];
  private fault: Child = null;
  /** It only grows, so that a board does not shift as pieces go. */
  private readonly bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

  constructor(private readonly send?: (reply: string) => void) {}

  show({ shapes, moves }: Result<"board">): this {
    const places = moves.flatMap((move) => move.places);
    const odd = shapes.find((shape) => !shapeOf(shape)) ?? places.find(({ tree }) => !placeOf(tree));
    this.fault = odd ? html("span", "marked fails", ...faultOf(odd)) : null;
    if (shapes.length > MOST_SHAPES) this.fault = "This board is too large to draw whole.";
    this.shapes = shapes.slice(0, MOST_SHAPES).flatMap((shape) => shapeOf(shape) ?? []);
    this.places.clear();
    this.moves = moves.map(({ reply, places }) => ({
      reply,
      keys: places.flatMap(({ tree, text }) => {
        const place = placeOf(tree);
        if (place) this.places.set(keyOf(place), { place, text });
        return place ? keyOf(place) : [];
      }),
    }));
    this.chosen = [];
    for (const { place, kind } of this.shapes) this.include(place, kind);
    this.draw();
    return this;
  }

  /** The game has ended where it stands. */
  freeze(): void {
    this.moves = [];
    this.places.clear();
    this.draw();
  }

  private include(place: Place, kind: string): void {
    const { bounds } = this;
    const isLoop = kind === "line" && String(place[0]) === String(place[1]);
    const margin = isLoop ? CELL : CELL / 2 + 2;
    for (const [x, y] of place) {
      bounds.left = Math.min(bounds.left, x - margin);
      bounds.right = Math.max(bounds.right, x + margin);
      bounds.top = Math.min(bounds.top, y - margin);
      bounds.bottom = Math.max(bounds.bottom, y + margin);
    }
  }

  private movesWith(keys: string[]): Move[] {
    return this.moves.filter((move) => keys.every((key) => move.keys.includes(key)));
  }

  /** A place that does not go with those chosen starts another move. */
  private choose(key: string): void {
    const more = [...this.chosen, key];
    if (this.chosen.includes(key)) this.chosen = this.chosen.filter((other) => other !== key);
    else this.chosen = this.movesWith(more).length > 0 ? more : [key];
    const moves = this.movesWith(this.chosen);
    const [move] = moves;
    if (move && moves.every(({ keys }) => keys.length === this.chosen.length)) {
      this.chosen = [];
      this.send?.(move.reply);
    }
    this.draw();
  }

  private draw(): void {
    const { left, top, right, bottom } = this.bounds;
    this.advice.replaceChildren(this.fault || this.advise() || "");
    if (left > right || this.drawing.width === 0) return;
    const { picture, lines } = drawShapes(this.shapes);
    const next = new Set(
      this.chosen.length > 0 ? this.movesWith(this.chosen).flatMap(({ keys }) => keys) : [],
    );
    for (const [key, { place, text }] of this.places) {
      const paths = lines.get(key) ?? [`M${place.join("L")}`];
      const parts = place.length === 1 ? [cellAt(place[0], "")] : paths.map((d) => svg("path", { d }));
      // An upright line has no width, and a screen reader would take it for hidden.
      parts.push(svg("circle", { cx: place[0][0], cy: place[0][1], r: 8, fill: "none" }));
      const state = this.chosen.includes(key) ? "chosen" : next.has(key) ? "next" : "";
      picture.append(
        clickable(svg("g", { class: `target ${state}` }, ...parts), text, () => this.choose(key)),
      );
    }
    picture.setAttribute("transform", `translate(${-left} ${-top})`);
    const [width, height] = [right - left, bottom - top];
    const scale = Math.min(LARGEST_SCALE, this.drawing.width / width, MOST_HEIGHT / height);
    this.drawing.show(width, height, picture, Math.max(SMALLEST_SCALE, scale));
  }

  private advise(): Child {
    if (this.chosen.length === 0) return this.moves.length > 0 && "Click the board to move.";
    const whole = this.movesWith(this.chosen).find(({ keys }) => keys.length === this.chosen.length);
    if (!whole) return "Now click one of the marked places.";
    const end = button("End the move", () => this.send?.(whole.reply), "choice");
    return html("span", {}, end, " or click a marked place too.");
  }
}
