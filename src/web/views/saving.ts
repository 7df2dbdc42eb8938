// A drawing as a file that needs nothing else: its colours and its fonts are written into it.
import { html, svg } from "./dom";

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray"];
/** From Hebrew and Arabic to the scripts of Asia, whose letters cannot be set one by one. */
const JOINING_SCRIPTS = /[\u0590-\u1cff]/;

function fontFaces(picture: SVGElement): string {
  const families = [...picture.querySelectorAll("text")].map(
    (text) => text.getAttribute("font-family") ?? "",
  );
  const isUsed = (rule: CSSRule): boolean =>
    rule instanceof CSSFontFaceRule &&
    families.some((family) => family.includes(rule.style.getPropertyValue("font-family")));
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  return rules
    .filter(isUsed)
    .map((rule) => rule.cssText)
    .join("\n");
}

/** Many programs take another font all the same. Each character gets its place, so that it stays in its box. */
function placed(text: SVGTextElement): SVGElement[] {
  const content = text.textContent;
  const pieces = JOINING_SCRIPTS.test(content) ? /.+/gsu : /\P{M}\p{M}*/gu;
  return [...content.matchAll(pieces)].map(({ 0: piece, index }) => {
    const x = piece === content ? text.getBBox().x : text.getStartPositionOfChar(index).x;
    return svg("tspan", { x: x.toFixed(1) }, piece);
  });
}

/** The picture in the light colours. */
export function standalone(picture: SVGSVGElement, frame: HTMLElement): string {
  const copy = picture.cloneNode(true) as SVGSVGElement;
  copy.removeAttribute("style");
  // Beside the frame, the same styles reach it.
  const stage = html("div", { class: "drawing", "data-theme": "light" }, copy);
  frame.after(stage);
  for (const shape of copy.querySelectorAll("g, rect, path, text")) {
    const style = getComputedStyle(shape);
    for (const property of shape.localName === "g" ? ["opacity"] : PAINT)
      shape.setAttribute(property, style.getPropertyValue(property));
  }
  for (const [text, characters] of [...copy.querySelectorAll("text")].map(
    (text) => [text, placed(text)] as const,
  )) {
    text.setAttribute("text-anchor", "start");
    text.replaceChildren(...characters);
  }
  stage.remove();
  copy.prepend(
    svg("style", {}, fontFaces(copy)),
    svg("rect", { width: "100%", height: "100%", fill: "white" }),
  );
  copy.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  return new XMLSerializer().serializeToString(copy);
}
