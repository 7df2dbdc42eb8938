// Making a link, and saying what it holds.
import { type Child, html } from "../views/dom";
import { library } from "../work/library";
import { LinkError, writeFragment } from "../work/link";
import { answersIn, hasExercises, isBlank, neededFiles, textIn } from "../work/needs";
import { asFlags, type Work } from "../work/work";
import { notify, offerCopy } from "./notices";

const KEY = ". They are the key: the link opens with them folded away, but anyone can unfold them";
const SHEET_KEY =
  ". They are the key to its exercises, in plain sight. To hand those out, ask “sheet” and then share";

export function reportLink(error: unknown): void {
  if (!(error instanceof LinkError)) throw error;
  notify(error.message);
}

function item(...words: Child[]): HTMLElement {
  return html("li", {}, ...words);
}

/** The link takes along the other files that the rules and the question read, but for the library's. */
export function share({ name, rules, question, options }: Work, files: Record<string, string>): void {
  const others = neededFiles(name, question, files).slice(1);
  const texts = others.map((other) => [other, textIn(files, other)] as const);
  const choices = texts
    .filter(([other, text]) => text !== library.get(other))
    .map((text) => ({ text, box: html("input", { type: "checkbox", checked: "" }) }));
  const shared = { ...options, timeout: undefined, memory: undefined };
  const flags = asFlags(shared);
  const hasKey = answersIn(question, files).some(
    (answer) => answer.command === "compare" && answer.name !== name && !library.has(answer.name),
  );
  const list = html(
    "ul",
    {},
    item("the rules of ", html("code", {}, name), hasKey ? KEY : hasExercises(rules) && SHEET_KEY),
    question !== "" && item("the question ", html("code", {}, question)),
    flags !== "" && item("the options ", html("code", {}, flags)),
    ...choices.map(({ text: [other, text], box }) =>
      item(
        html(
          "label",
          {},
          "the text of ",
          html("code", {}, other),
          isBlank(text) ? ", still blank " : " ",
          box,
        ),
      ),
    ),
  );
  const offer = async (): Promise<void> => {
    const taken = Object.fromEntries(choices.filter(({ box }) => box.checked).map(({ text }) => text));
    const fragment = await writeFragment({ name, rules, question, texts: taken, options: shared });
    await offerCopy("The link holds", new URL(fragment, location.href).href, list);
  };
  list.addEventListener("change", () => offer().catch(reportLink));
  offer().catch(reportLink);
}
