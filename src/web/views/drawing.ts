// What the drawn views share: measured text, shapes that take the keyboard, and a frame that scrolls.
import { button, download, html, svg } from "./dom";
import { standalone } from "./saving";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Measuring and drawing must agree, so the fonts are set here and not in a style sheet. */
const FONTS = {
  fact: { size: 18, family: '"STIX Two Text", "Times New Roman", Times, "Liberation Serif", serif' },
  label: { size: 13, family: '"Source Sans 3", Arial, Helvetica, "Liberation Sans", sans-serif' },
};
type Font = keyof typeof FONTS;

const ruler = document.createElement("canvas").getContext("2d");

export function fontsReady(): Promise<unknown> {
  return Promise.allSettled(Object.values(FONTS).map(({ family }) => document.fonts.load(`1em ${family}`)));
}

export function measure(text: string, font: Font = "fact"): number {
  if (!ruler) return text.length * FONTS[font].size;
  ruler.font = `${FONTS[font].size}px ${FONTS[font].family}`;
  return Math.ceil(ruler.measureText(text).width);
}

/** The text, or as much of its start as fits with an ellipsis. */
export function shortened(text: string, width: number, font: Font = "fact"): string {
  let characters = [...text.slice(0, width)];
  if (text.length <= width && measure(text, font) <= width) return text;
  for (;;) {
    const start = `${characters.join("")}…`;
    const excess = measure(start, font) / width;
    if (excess <= 1 || characters.length === 0) return start;
    characters = characters.slice(0, Math.floor(characters.length / excess));
  }
}

/** `y` is the baseline. */
export function label(
  text: string,
  x: number,
  y: number,
  font: Font,
  anchor = "start",
  style = "",
): SVGElement {
  const { size, family } = FONTS[font];
  const type = { "font-size": size, "font-family": family, "text-anchor": anchor };
  return svg("text", { x, y, ...type, class: `${font} ${style}` }, text);
}

/** A rounded box with a fact in its middle. */
export function factBox(text: string, box: Box): SVGElement[] {
  return [
    svg("rect", { ...box, rx: 7, class: "box" }),
    label(text, box.x + box.width / 2, box.y + box.height / 2 + 5.5, "fact", "middle"),
  ];
}

export function curve(x1: number, y1: number, x2: number, y2: number): string {
  const middle = (y1 + y2) / 2;
  return `M${x1} ${y1}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2}`;
}

export function clickable(shape: SVGElement, name: string, action: () => void): SVGElement {
  shape.setAttribute("role", "button");
  shape.setAttribute("aria-label", name);
  shape.setAttribute("tabindex", "-1");
  shape.addEventListener("click", action);
  shape.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  });
  return shape;
}

export function middleOf(shape: Element): [x: number, y: number] {
  const { x, y, width, height } = shape.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** A drawing is one stop for Tab, and the arrow keys move within it. */
function moveFocus(picture: SVGElement, event: KeyboardEvent): void {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const shapes = [...picture.querySelectorAll<SVGElement>("[role=button]")];
  shapes[shapes.indexOf(event.target as SVGElement) + step]?.focus();
}

/** A frame that has its picture drawn again whenever its width changes. */
export class Drawing {
  /** Has the frame's width but no height, so that drawing does not resize what is observed. */
  private readonly gauge = html("div");
  private picture = svg("svg");
  readonly frame = html("div", { class: "drawing", tabindex: -1 }, this.gauge, this.picture);
  width = 0;

  constructor(
    private readonly name: string,
    redraw: () => void,
  ) {
    new ResizeObserver(() => {
      const width = this.gauge.clientWidth;
      if (width === 0 || width === this.width) return;
      this.width = width;
      redraw();
    }).observe(this.gauge);
  }

  /** Keeps the keyboard's focus on the shape of class `chosen`, if it was in the drawing. */
  show(width: number, height: number, content: SVGElement, scale = 1): void {
    const size = { width: width * scale, height: height * scale, viewBox: `0 0 ${width} ${height}` };
    const picture = svg("svg", { ...size, role: "group", "aria-label": this.name }, content);
    picture.addEventListener("keydown", (event) => moveFocus(picture, event));
    const hadFocus = this.frame.contains(document.activeElement);
    this.picture.replaceWith(picture);
    this.picture = picture;
    const entry = picture.querySelector<SVGElement>(".chosen") ?? picture.querySelector("[role=button]");
    entry?.setAttribute("tabindex", "0");
    if (hadFocus) entry?.focus({ preventScroll: true });
  }

  /** Moves the picture so that the middle of the shape comes to this point of the window. */
  pin(shape: Element, x: number, y: number): void {
    const [picture, frame] = [this.picture.getBoundingClientRect(), this.frame.getBoundingClientRect()];
    const [middleX, middleY] = middleOf(shape);
    this.moveTo(picture.left - frame.left + x - middleX, picture.top - frame.top + y - middleY);
  }

  /** Centres the picture, or else the shape if the picture is too wide, against the frame's top or bottom. */
  align(shape: Element, edge: "top" | "bottom"): void {
    const picture = this.picture.getBoundingClientRect();
    const [spare, centred] = [
      this.width - picture.width,
      this.width / 2 - (middleOf(shape)[0] - picture.left),
    ];
    const left = spare >= 0 ? spare / 2 : Math.max(spare, Math.min(0, centred));
    this.moveTo(left, edge === "top" ? 0 : this.frame.clientHeight - picture.height);
  }

  /** Scrolls the frame alone, to show the shape and as much as fits of what is above it. */
  scrollDownTo(shape: Element): void {
    const [{ top, bottom }, start] = [shape.getBoundingClientRect(), this.gauge.getBoundingClientRect().top];
    this.frame.scrollTop = Math.min(top, Math.ceil(bottom) + 1 - this.frame.clientHeight) - start;
  }

  /** Scrolls no further than it takes to see the shapes. If they do not fit, the last wins. */
  reveal(shapes: Iterable<Element>): void {
    for (const shape of shapes) {
      // Firefox does not scroll to a part of an SVG, so an element stands in for it.
      const [{ x, y, width, height }, corner] = [
        shape.getBoundingClientRect(),
        this.gauge.getBoundingClientRect(),
      ];
      const double = html("div");
      double.style.cssText = `position: absolute; left: ${x - corner.x}px; top: ${y - corner.y}px; width: ${width}px; height: ${height}px`;
      this.frame.append(double);
      double.scrollIntoView({ block: "nearest", inline: "nearest" });
      double.remove();
    }
  }

  /** Puts the corner of a fresh picture there, by padding where scrolling cannot. */
  private moveTo(left: number, top: number): void {
    const { width, height } = this.picture.getBoundingClientRect();
    const sides = [top, this.width - left - width, this.frame.clientHeight - top - height, left];
    this.picture.style.margin = "0";
    this.picture.style.padding = sides.map((side) => `${Math.max(0, Math.floor(side))}px`).join(" ");
    this.frame.scrollTo(-left, -top);
  }

  saveButton(): HTMLElement {
    return button(
      "Save SVG",
      () => download(`${this.name}.svg`, standalone(this.picture, this.frame), "image/svg+xml"),
      "quiet",
    );
  }
}
