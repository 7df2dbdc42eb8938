// Making a link to a sheet, with its key or without, and saying which.
import type { Job } from "../engine/protocol";
import { html } from "../views/dom";
import { type Handout, handoutIn, SHEET } from "../work/handout";
import { library } from "../work/library";
import { writeFragment } from "../work/link";
import { neededFiles, textIn } from "../work/needs";
import { newWork, type Work } from "../work/work";
import { notify, offerCopy } from "./notices";
import { lookUp } from "./runner";
import { reportLink } from "./sharing";

function kind(title: string, words: string): { box: HTMLInputElement; label: HTMLElement } {
  const box = html("input", { type: "radio", name: "kind" });
  return { box, label: html("label", {}, box, html("span", {}, html("strong", {}, title), " ", words)) };
}

/** The link without the key comes first, since the dialog copies at once. */
function offerKinds({ name, rules, options }: Work, files: Job["files"], handout: Handout): void {
  const others = neededFiles(name, SHEET, files)
    .slice(1)
    .filter((other) => textIn(files, other) !== library.get(other));
  const texts = Object.fromEntries(others.map((other) => [other, textIn(files, other)]));
  const collecting = kind(
    "Only the sheet, without the key.",
    "It has the exercises and the rules that the sheet shows. Students type their answers and save them, and get no feedback.",
  );
  const marking = kind(
    "The sheet and its key, for feedback.",
    `It has all of ${[name, ...others].join(", ")}. Students check their answers, and build derivations by clicking, with hints. The page does not show the key, but anyone with the link can get it out.`,
  );
  collecting.box.checked = true;
  const list = html("div", { class: "link-kinds", role: "radiogroup" }, collecting.label, marking.label);
  const offer = async (): Promise<void> => {
    const work = marking.box.checked
      ? {
          ...newWork(name, rules, SHEET),
          texts,
          options: { ...options, timeout: undefined, memory: undefined },
        }
      : { ...newWork(name, "", SHEET), handout };
    await offerCopy("The link holds", new URL(await writeFragment(work), location.href).href, list);
  };
  list.addEventListener("change", () => offer().catch(reportLink));
  offer().catch(reportLink);
}

/** The sheet is asked for afresh, since the one on the page may be older than the last keystroke. */
export async function shareSheet(work: Work, job: Job): Promise<void> {
  const handout = (await lookUp(job)).map(handoutIn).find(Boolean);
  if (handout) offerKinds(work, job.files, handout);
  else
    notify(
      "There is no sheet to hand out, as the results say. With another question, Share links to the rules.",
    );
}
