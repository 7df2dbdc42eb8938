// Joins the parts of the page: whatever changes the work goes through here, and the results follow.
import type { Span } from "../engine/json";
import { byId } from "../views/dom";
import { fontsReady } from "../views/drawing";
import type { Actions } from "../views/parts";
import { type Content, Desk } from "../work/desk";
import { SHEET } from "../work/handout";
import { isLink, readFragment } from "../work/link";
import { neededFiles } from "../work/needs";
import { type Options, splitCommands } from "../work/work";
import { setUpStop } from "./activity";
import { Dialogues } from "./dialogues";
import { listFiles, mayLeave, setUpFiles } from "./files";
import { shareSheet } from "./handing-out";
import { jobFor } from "./job";
import { notify } from "./notices";
import { Panes } from "./panes";
import { Questions } from "./questions";
import { lookUp, Runner } from "./runner";
import { setUpMenus, setUpOptions, setUpTheme, setUpWidth, showOptions } from "./settings";
import { reportLink, share } from "./sharing";
import { SheetPage } from "./sheet";

const MILLISECONDS_AFTER_TYPING = 350;

const desk = new Desk();
const questions = new Questions(ask);
const actions: Actions = {
  ask: (question) => questions.goOn(desk.work.question, question),
  reveal,
  lookUp: (question) => lookUp({ ...job, question }),
};
const dialogues = new Dialogues({ ...actions, ask: (question) => questions.put(question), job: () => job });
const runner = new Runner({
  ...actions,
  mark: (ofLoad, ofCommands) => panes.mark(ofLoad, ofCommands),
  converse: (report) => dialogues.begin(report, seed),
  present: (handout, job) => {
    sheet?.close();
    sheet = new SheetPage(handout, job, actions);
    return sheet.element;
  },
});
const panes = new Panes(desk, { ...actions, edit, run: () => questions.submit(), names: () => runner.names });
let { job } = jobFor(desk.work, {});
/** Fixed here, so that a quiz, its copy and its link are the same quiz. */
let seed = "";
let pendingRun = 0;
let sheet: SheetPage | null = null;

function run(): void {
  clearTimeout(pendingRun);
  const next = jobFor(desk.work, desk.files());
  job = next.job;
  questions.suggest(desk.work);
  panes.follow();
  dialogues.follow();
  seed = desk.work.options.seed?.trim() || (dialogues.seed() ?? String(Math.floor(Math.random() * 1e6)));
  sheet?.close();
  sheet = null;
  document.body.classList.toggle("handed-out", desk.isHandedOut());
  if (desk.work.handout) runner.show(desk.work.handout);
  else runner.run({ ...job, options: [...job.options, ["seed", seed]] }, next.notes);
}

function runSoon(): void {
  showFile();
  runner.abandon();
  clearTimeout(pendingRun);
  pendingRun = window.setTimeout(run, MILLISECONDS_AFTER_TYPING);
}

function ask(question: string, constants?: string): void {
  const { options } = desk.work;
  desk.move({ question, options: constants === undefined ? options : { ...options, let: constants } });
  dialogues.makeWay(splitCommands(question));
  showQuestion();
  byId("ask").scrollIntoView();
  panes.inviteAnswer();
}

function showQuestion(): void {
  showFile();
  questions.show(desk.work.question);
  showOptions(desk.work.options);
  byId("scroller").scrollTop = 0;
  run();
}

function edit(changes: Partial<Content>): void {
  desk.edit(changes);
  runSoon();
}

function setOptions(options: Options): void {
  desk.move({ options });
  showOptions(options);
  run();
}

/** The editors follow at once, so that the next keystroke builds on the other tab's text. */
function followOtherTabs(): void {
  desk.follow();
  showFile();
  panes.follow();
  const { name, question } = desk.work;
  const files = desk.files();
  const names = [...neededFiles(name, question, files), ...neededFiles(job.file, question, job.files)];
  if (name !== job.file || names.some((each) => files[each] !== job.files[each])) runSoon();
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
  questions.forgetTrail();
  showQuestion();
  panes.inviteAnswer();
  panes.inviteRules();
}

async function openAddress(): Promise<void> {
  try {
    if (isLink(location.hash) && mayLeave(desk)) desk.borrow(await readFragment(location.hash));
    showWork();
  } catch (error) {
    showWork();
    reportLink(error);
  }
}

/** A question that was only typed is run first, so that the page shows what the link will. */
function shareWork(): void {
  if (questions.typed() !== desk.work.question) {
    desk.move({ question: questions.typed() });
    showQuestion();
  }
  const { work } = desk;
  if (work.question === SHEET) {
    void shareSheet(work, jobFor(work, desk.files()).job);
    return;
  }
  const hasQuiz = splitCommands(work.question).some((command) => /^quiz\b/.test(command));
  share({ ...work, options: hasQuiz ? { ...work.options, seed } : work.options }, desk.files());
}

async function start(): Promise<void> {
  await fontsReady();
  await openAddress();
  addEventListener("hashchange", openAddress);
  addEventListener("storage", followOtherTabs);
  // A tab that was asleep has missed the events.
  document.addEventListener("visibilitychange", followOtherTabs);
  // Browsers allow it only over HTTPS and on one's own machine; the page does without.
  await navigator.serviceWorker?.register("offline.js").catch(() => null);
}

setUpTheme();
setUpMenus();
setUpWidth();
setUpStop();
setUpFiles(desk, showWork);
setUpOptions(() => desk.work.options, setOptions);
byId("share").addEventListener("click", shareWork);
void start();
