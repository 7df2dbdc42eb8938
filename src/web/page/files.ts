// The menu of rule files, and what can be done with one.
import { byId, download, html } from "../views/dom";
import type { Desk } from "../work/desk";
import { library } from "../work/library";
import { ownNames } from "../work/shelf";
import { notify } from "./notices";

const MOST_MEGABYTES = 4;

function group(label: string, names: string[]): HTMLElement[] {
  const options = names.map((name) => html("option", { value: name }, name.replace(/\.induct$/, "")));
  return names.length > 0 ? [html("optgroup", { label }, ...options)] : [];
}

export function listFiles({ work, origin, isKept }: Desk): void {
  const menu = byId<HTMLSelectElement>("files");
  const isListed = origin !== "link" && isKept;
  const loose = html("option", { value: "" }, `${work.name} (${origin === "link" ? "shared" : "not kept"})`);
  menu.replaceChildren(
    ...(isListed ? [] : [loose]),
    ...group("Your files", ownNames()),
    ...group("Library", [...library.keys()]),
  );
  menu.value = isListed ? work.name : "";
  for (const id of ["rename", "delete"]) byId<HTMLButtonElement>(id).disabled = origin !== "own";
  document.title = `${work.name} · Induct`;
  if (!isKept) notify("This browser will not keep your work. Save it from the File menu before you leave.");
}

/** Null, after a notice, if the file cannot be a rule file. */
async function textOf(file: File): Promise<string | null> {
  if (file.size > MOST_MEGABYTES << 20) {
    notify(`${file.name} is larger than the ${MOST_MEGABYTES} MB that this page opens.`);
    return null;
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    notify(`${file.name} cannot be read as UTF-8. Save it in that encoding, and open it again.`);
    return null;
  }
}

/** `opened` is called once the desk holds other work. */
export function setUpFiles(desk: Desk, opened: () => void): void {
  const menu = byId<HTMLSelectElement>("files");
  const chooser = byId<HTMLInputElement>("chooser");
  const onClick = (id: string, action: () => void): void => byId(id).addEventListener("click", action);
  menu.addEventListener("change", () => {
    if (desk.open(menu.value)) opened();
  });
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    const text = file ? await textOf(file) : null;
    chooser.value = "";
    if (!file || text === null) return;
    desk.add(file.name, text);
    opened();
  });
  onClick("open", () => chooser.click());
  onClick("save", () => download(desk.work.name, desk.work.rules, "application/octet-stream"));
  onClick("new", () => {
    desk.add("untitled", "");
    opened();
  });
  onClick("rename", () => {
    const name = prompt("The file's new name", desk.work.name)?.trim().replaceAll("/", "-");
    if (!name || [name, `${name}.induct`].includes(desk.work.name)) return;
    desk.rename(name);
    opened();
  });
  onClick("delete", () => {
    if (!confirm(`Delete ${desk.work.name} from this browser?`)) return;
    desk.discard();
    opened();
  });
}
