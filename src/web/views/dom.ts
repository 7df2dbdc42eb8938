// Building elements. Text only ever enters the page as a text node, so it can never become markup.

export type Child = Node | string | null | false;
type Attributes = Record<string, string | number>;

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/** A string in place of the attributes gives the classes. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  return fill(document.createElement(tag), all, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(
  label: Child,
  action: () => void,
  attributes: Attributes | string = {},
): HTMLButtonElement {
  const element = html("button", attributes, label);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

/** An element that index.html has. */
export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function download(name: string, text: string, type = "application/octet-stream"): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
