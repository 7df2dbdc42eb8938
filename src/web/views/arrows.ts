// The arrows from premises to their conclusion, among bands. Each has a path and a head of its own, so
// that they cannot be read as a chain.
import { svg } from "./dom";
import type { Box } from "./drawing";

const HEAD = 7;
const BOW = 22;

export interface Surroundings {
  boxes: Box[];
  /** The top of the row that stands right above the conclusion. */
  nearestRow: number;
  width: number;
}

function middle(box: Box): number {
  return box.x + box.width / 2;
}

function right(box: Box): number {
  return box.x + box.width;
}

function overlap(a: Box, b: Box): boolean {
  return a.x < right(b) && b.x < right(a);
}

function arrow(line: string, head: string): SVGElement[] {
  return [svg("path", { d: line, class: "arrow" }), svg("path", { d: head, class: "arrowhead" })];
}

/** From one row down into the top, each on a level of its own. */
function fromAbove(sources: Box[], to: Box): SVGElement[] {
  sources.sort((a, b) => a.x - b.x);
  return sources.flatMap((from, index) => {
    const share = (index + 1) / (sources.length + 1);
    const [start, x] = [middle(from), to.x + to.width * (0.5 + (share - 0.5) * 1.3)];
    const [top, end] = [from.y + from.height, to.y - HEAD];
    const level = top + (end - top) * (start < x ? 1 - share : share);
    const turn = Math.sign(x - start) * Math.min(6, Math.abs(x - start) / 2);
    const line = `M${start} ${top}V${level - 4}Q${start} ${level} ${start + turn} ${level}H${x - turn}Q${x} ${level} ${x} ${level + 4}V${end}`;
    return arrow(line, `M${x} ${to.y}l-4 -${HEAD}h8z`);
  });
}

/** Round the right side, the farthest premise in the widest bow. A line passes under its row's later boxes. */
function fromTheSide(sources: Box[], to: Box, { boxes, width }: Surroundings): SVGElement[] {
  sources.sort((a, b) => b.y - a.y || b.x - a.x);
  const edge = Math.max(right(to), ...sources.map(right)) + HEAD;
  const step = Math.min(BOW, (width - edge) / (sources.length + 1));
  return sources.flatMap((from, index) => {
    const y = to.y + (to.height * (index + 0.5)) / sources.length;
    const bow = edge + step * (index + 1.5);
    const isHemmed = boxes.some((box) => box.y === from.y && box.x > from.x);
    const level = from.y + (isHemmed ? from.height + 5 : from.height / 2);
    const start = isHemmed ? `M${middle(from)} ${level - 5}q0 5 5 5` : `M${right(from)} ${level}`;
    const line = `${start}H${edge}C${bow} ${level} ${bow} ${y} ${right(to) + HEAD} ${y}`;
    return arrow(line, `M${right(to)} ${y}l${HEAD} -4v8z`);
  });
}

/** Premises in the nearest row above come from above, unless a farther one stands over them. */
export function arrows(sources: Box[], to: Box, surroundings: Surroundings): SVGElement[] {
  const far = sources.filter((from) => from.y !== surroundings.nearestRow);
  const isNear = (from: Box): boolean => !far.some((other) => overlap(other, from));
  const others = sources.filter((from) => !isNear(from));
  return [...fromAbove(sources.filter(isNear), to), ...fromTheSide(others, to, surroundings)];
}
