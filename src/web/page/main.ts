// Joins the parts of the page: whatever changes the work goes through here, and the results follow.
import type { Span } from "../engine/json";
import type { Option } from "../engine/protocol";
import { byId } from "../views/dom";
import { fontsReady } from "../views/drawing";
import { Desk } from "../work/desk";
import { library } from "../work/library";
import { isLink, LinkError, readFragment, writeFragment } from "../work/link";
import { engineOptions, type Work } from "../work/work";
import { listFiles, setUpFiles } from "./files";
import { notify, offerCopy } from "./notices";
import { Panes } from "./panes";
import { Questions } from "./questions";
import { Runner } from "./runner";
import { setUpMenus, setUpOptions, setUpTheme, setUpWidth, showOptions } from "./settings";

const MILLISECONDS_AFTER_TYPING = 350;

const desk = new Desk();
const questions = new Questions(ask);
const runner = new Runner({ ask, reveal }, (ofLoad, ofCommands) => panes.mark(ofLoad, ofCommands));
const panes = new Panes(desk, {
  ask,
  reveal,
  edit,
  run: () => questions.submit(),
  names: () => runner.names,
});
let pendingRun = 0;

function run(): void {
  clearTimeout(pendingRun);
  const { name, question, options } = desk.work;
  // The seed is fixed here so that a quiz and its copy are the same quiz.
  const seed: Option = ["seed", String(Math.floor(Math.random() * 1e6))];
  questions.suggest(desk.work);
  runner.run({
    file: name,
    files: { ...desk.files(), ...panes.follow(question) },
    options: [["interactive"], seed, ...engineOptions(options)],
    question,
  });
}

function ask(question: string, constants?: string): void {
  const { options } = desk.work;
  desk.change({ question, options: constants === undefined ? options : { ...options, let: constants } });
  showQuestion();
}

function showQuestion(): void {
  showFile();
  questions.show(desk.work.question);
  showOptions(desk.work.options);
  byId("scroller").scrollTop = 0;
  run();
}

function edit(changes: Partial<Work>): void {
  desk.change(changes);
  showFile();
  runner.abandon();
  clearTimeout(pendingRun);
  pendingRun = window.setTimeout(run, MILLISECONDS_AFTER_TYPING);
}

function reveal(span: Span): void {
  if (!panes.reveal(span)) notify(`That place is in ${span.file}, line ${span.line}.`);
}

/** Once the work is no longer a link's, a reload must not open the link again. */
function showFile(): void {
  if (desk.origin !== "link" && location.hash)
    history.replaceState(null, "", location.pathname + location.search);
  listFiles(desk);
}

function showWork(): void {
  notify("");
  panes.showWork();
  showQuestion();
}

function reportLink(error: unknown): void {
  if (!(error instanceof LinkError)) throw error;
  notify(error.message);
}

async function openAddress(): Promise<void> {
  try {
    if (isLink(location.hash)) desk.borrow(await readFragment(location.hash));
    showWork();
  } catch (error) {
    showWork();
    reportLink(error);
  }
}

/** The link takes along the user's other files that the question read. */
async function share(): Promise<void> {
  const { work } = desk;
  const isNeeded = ([name, text]: [string, string]): boolean =>
    runner.paths.includes(name) && name !== work.name && text !== library.get(name);
  const texts = Object.fromEntries(Object.entries(desk.files()).filter(isNeeded));
  const link = new URL(await writeFragment({ ...work, texts }), location.href);
  await offerCopy("A link to these rules and this question", link.href);
}

setUpTheme();
setUpMenus();
setUpWidth();
setUpFiles(desk, showWork);
setUpOptions((options) => edit({ options }));
byId("share").addEventListener("click", () => share().catch(reportLink));
addEventListener("hashchange", openAddress);
void fontsReady().then(openAddress);
