// Copying a result in another format, which the engine writes by answering the command again.
import { Engine } from "../engine/engine";
import { inFormat, type Job } from "../engine/protocol";
import { button, html } from "../views/dom";
import { notify, offerCopy } from "./notices";

const FORMATS = { latex: "LaTeX", typst: "Typst", text: "Text", steps: "Steps" };
type Format = keyof typeof FORMATS;

/** Apart from the page's own, so that a search goes on. */
const engine = new Engine();

function copyAs(format: Format, job: Job): void {
  let text = "";
  const options = job.options.filter(([name]) => name !== "interactive");
  engine.send(
    { job: inFormat({ ...job, options }, format) },
    {
      output: (piece) => {
        text += piece;
      },
      progress: ({ seconds }) => notify(seconds > 1 ? `Writing ${FORMATS[format]}…` : ""),
      done: () => {
        notify("");
        void offerCopy(`${job.question} as ${FORMATS[format]}`, text);
      },
      failed: notify,
    },
  );
}

export function exportButtons(job: Job, isDerivation = false): HTMLElement {
  const formats = (Object.keys(FORMATS) as Format[]).filter((format) => format !== "steps" || isDerivation);
  const buttons = formats.map((format) =>
    button(FORMATS[format], () => copyAs(format, job), {
      class: "quiet",
      "aria-label": `Copy as ${FORMATS[format]}`,
    }),
  );
  return html("span", "exports", "Copy", ...buttons);
}
