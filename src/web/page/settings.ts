// The header's menus and switches.
import { byId, html } from "../views/dom";
import { recall, remember } from "../work/shelf";
import { asFlags, type Options } from "../work/work";

const THEME = "induct.1.theme";

function optionFields(): HTMLInputElement[] {
  return [...byId("options").querySelectorAll("input")];
}

/** Options change the answers and may have come with a link, so they are also named above the results. */
export function showOptions(options: Options): void {
  byId("given").hidden = asFlags(options) === "";
  byId("flags").replaceChildren("With ", html("code", {}, asFlags(options)));
  for (const field of optionFields()) {
    const value = options[field.name as keyof Options] ?? "";
    if (field.type === "checkbox") field.checked = value !== "";
    else field.value = value;
  }
}

export function setUpOptions(current: () => Options, changed: (options: Options) => void): void {
  const form = byId<HTMLFormElement>("options");
  const apply = (): void => {
    const given = Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ""));
    if (asFlags(given) !== asFlags(current())) changed(given);
  };
  form.addEventListener("change", apply);
  // Firefox reports no change in a field that is closed with its menu.
  form.addEventListener("keydown", (event) => event.key === "Escape" && apply());
  byId("clear-options").addEventListener("click", () => changed({}));
}

/** A menu closes on Escape, on a command, and on a click elsewhere. */
export function setUpMenus(): void {
  for (const menu of document.querySelectorAll<HTMLDetailsElement>(".menu")) {
    addEventListener("click", (event) => {
      const target = event.target as Element;
      if (!menu.contains(target) || target.localName === "button") menu.open = false;
    });
    menu.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      menu.open = false;
      menu.querySelector("summary")?.focus();
    });
  }
}

/** Hiding the texts gives a drawing the whole width. */
export function showTexts(isShown: boolean): void {
  document.body.classList.toggle("wide", !isShown);
  byId("widen").textContent = isShown ? "Hide rules" : "Show rules";
}

export function setUpWidth(): void {
  byId("widen").addEventListener("click", () => showTexts(document.body.classList.contains("wide")));
}

/** The page follows the system until the user picks the other theme. */
export function setUpTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const ofSystem = (): string => (system.matches ? "dark" : "light");
  const show = (theme: string): void => {
    document.documentElement.dataset.theme = theme;
    byId("theme").textContent = theme === "dark" ? "Light" : "Dark";
  };
  const follow = (): void => show(recall(THEME) || ofSystem());
  system.addEventListener("change", follow);
  byId("theme").addEventListener("click", () => {
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    remember(THEME, theme === ofSystem() ? "" : theme);
    show(theme);
  });
  follow();
}
