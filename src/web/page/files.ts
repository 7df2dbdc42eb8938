// The menu of rule files, and what can be done with one.
import { button, byId, download, html } from "../views/dom";
import type { Desk } from "../work/desk";
import { library } from "../work/library";
import { ownNames } from "../work/shelf";
import { notify } from "./notices";
import { addRules, attach, readFiles, sortOut } from "./opening";

const REMARKS = { link: "shared", deleted: "deleted", own: "not kept", library: "" };

function group(label: string, names: string[]): HTMLElement[] {
  const options = names.map((name) => html("option", { value: name }, name.replace(/\.induct$/, "")));
  return names.length > 0 ? [html("optgroup", { label }, ...options)] : [];
}

export function listFiles({ work, origin, isKept }: Desk): void {
  const menu = byId<HTMLSelectElement>("files");
  const isListed = origin === "library" || (origin === "own" && isKept);
  const loose = html("option", { value: "" }, `${work.name} (${REMARKS[origin]})`);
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

/** Asks before work that the browser has not kept is put away. */
export function mayLeave({ work, isKept }: Desk): boolean {
  return isKept || confirm(`This browser has not kept your changes to ${work.name}. Leave, and lose them?`);
}

function save({ work }: Desk): void {
  download(work.name, work.rules);
  for (const [name, text] of Object.entries(work.texts)) if (text) download(name, text);
}

async function openFiles(desk: Desk, chosen: File[], opened: () => void): Promise<void> {
  const { files, refusals } = await readFiles(chosen);
  const { ruleFiles, texts } = sortOut(desk.work, files);
  if (ruleFiles.length === 0) attach(desk, texts);
  else if (!mayLeave(desk)) return;
  const added = ruleFiles.map((name) => {
    addRules(desk, name, files[name] ?? "", name === ruleFiles.at(-1) ? texts : {});
    return desk.work.name;
  });
  if (refusals.length < chosen.length) opened();
  const remarks = added.length > 1 ? [`These are now among your files: ${added.join(", ")}.`] : [];
  if (desk.isKept || refusals.length > 0) notify([...refusals, ...remarks].join(" "));
}

function rename(desk: Desk, opened: () => void): void {
  const name = prompt("The file's new name", desk.work.name)?.trim().replaceAll("/", "-");
  const hasName = (): boolean => [name, `${name}.induct`].includes(desk.work.name);
  if (!name || hasName()) return;
  if (desk.rename(name)) {
    opened();
    if (!hasName()) notify(`The name ${name} is taken, so this file is now ${desk.work.name}.`);
  } else notify("This browser has no room to rename the file. Delete another one first.");
}

/** `opened` is called once the desk holds other work. */
export function setUpFiles(desk: Desk, opened: () => void): void {
  const menu = byId<HTMLSelectElement>("files");
  const chooser = byId<HTMLInputElement>("chooser");
  const onClick = (id: string, action: () => void): void => byId(id).addEventListener("click", action);
  const leaveFor = (open: () => void): void => {
    if (mayLeave(desk)) {
      open();
      opened();
    } else listFiles(desk);
  };
  menu.addEventListener("change", () => leaveFor(() => desk.open(menu.value)));
  chooser.addEventListener("change", async () => {
    const chosen = [...(chooser.files ?? [])];
    chooser.value = "";
    await openFiles(desk, chosen, opened);
  });
  onClick("open", () => chooser.click());
  onClick("save", () => save(desk));
  onClick("new", () => leaveFor(() => addRules(desk, "untitled", "")));
  onClick("rename", () => rename(desk, opened));
  onClick("delete", () => {
    if (!confirm(`Delete ${desk.work.name} from this browser?`)) return;
    const work = desk.discard();
    opened();
    notify(
      `${work.name} is deleted.`,
      button("Undo", () => leaveFor(() => desk.add(work)), "quiet"),
    );
  });
  addEventListener("beforeunload", (event) => desk.isKept || event.preventDefault());
}
