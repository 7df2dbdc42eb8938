// What the drawn views share: measured text, shapes that take the keyboard, and saving.
import { button, download, html, svg } from "./dom";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Measuring and drawing must agree, so the fonts are set here and not in a style sheet. */
const FONTS = {
  fact: { size: 18, family: '"STIX Two Text", "Times New Roman", serif' },
  label: { size: 13, family: '"Source Sans 3", Arial, sans-serif' },
};
type Font = keyof typeof FONTS;

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray"];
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
  readonly frame = html("div", "drawing", this.gauge, this.picture);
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

  /** Scrolls a picture that is larger than the frame, to the chosen shape or else the first. */
  centre(): void {
    const shape = this.frame.querySelector("[tabindex='0']")?.getBoundingClientRect();
    const frame = this.frame.getBoundingClientRect();
    if (!shape) return;
    this.frame.scrollBy(
      (shape.left + shape.right - frame.left - frame.right) / 2,
      (shape.top + shape.bottom - frame.top - frame.bottom) / 2,
    );
  }

  saveButton(): HTMLElement {
    return button(
      "Save SVG",
      () => download(`${this.name}.svg`, this.standalone(), "image/svg+xml"),
      "quiet",
    );
  }

  /** The picture in the light colours, which are written into it. */
  private standalone(): string {
    const copy = this.picture.cloneNode(true) as SVGElement;
    const stage = html("div", { class: "drawing", "data-theme": "light", hidden: "" }, copy);
    document.body.append(stage);
    for (const shape of copy.querySelectorAll("rect, path, text")) {
      const style = getComputedStyle(shape);
      for (const property of PAINT) shape.setAttribute(property, style.getPropertyValue(property));
    }
    stage.remove();
    copy.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
    return new XMLSerializer().serializeToString(copy);
  }
}
