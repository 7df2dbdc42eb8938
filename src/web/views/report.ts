// Everything that one command gave: a view for each result, and then its messages.
import { type Message, type Report, type Result, type Span, Status } from "../engine/json";
import { BoardView } from "./board";
import { candidatesView } from "./candidates";
import { derivationView } from "./derivation";
import { type Child, html } from "./dom";
import { LayersView } from "./layers";
import { outlineView } from "./outline";
import { type Actions, inBatches, isTyped, placeLink, withCode } from "./parts";
import { proofView } from "./proof";
import { inductionView, rulesView } from "./rules";
import { runView } from "./run";
import { exerciseView, headView, marksView } from "./sheet";
import { solutionsView, tableView } from "./table";
import { checkView, countView, setView, unknownView, valuesView } from "./values";

const RESULTS_AT_ONCE = 50;

function resultView(result: Result, report: Report, actions: Actions): Child {
  switch (result.kind) {
    case "values":
      return valuesView(result);
    case "solutions":
      return solutionsView(result, report.status === Status.unknown);
    case "set":
      return setView(result);
    case "layer":
      return new LayersView(
        report.results.filter(isLayer),
        /^layers\s+for\b/.test(report.command ?? ""),
        actions,
      ).element;
    case "candidates":
      return candidatesView(result, actions);
    case "derivation":
      return result.incomplete ? null : derivationView(result);
    case "count":
      return countView(result);
    case "outline":
      return outlineView(result, actions);
    case "table":
      return tableView(result);
    case "rules":
      return rulesView(result);
    case "induction":
      return inductionView(result);
    case "proof":
      return proofView(result);
    case "run":
      return result.incomplete ? null : runView(result);
    case "sketch":
      return null;
    case "sheet":
      return headView(result.title, result.introduction, result.points);
    case "exercise":
      return exerciseView(result);
    case "marks":
      return marksView(result);
    case "board":
      return new BoardView().show(result).element;
    case "check":
      return checkView(result);
    case "unknown":
      return unknownView(result);
  }
}

function isLayer(result: Result): result is Result<"layer"> {
  return result.kind === "layer";
}

/** A long search with logic variables sends its solutions in several parts. */
function withSolutionsJoined(results: Result[]): Result[] {
  const parts = results.filter((result) => result.kind === "solutions");
  const [first] = parts;
  if (!first || parts.length === 1) return results;
  const conditions = parts.flatMap((part) => part.conditions ?? part.solutions.map(() => null));
  const whole = {
    ...first,
    solutions: parts.flatMap((part) => part.solutions),
    ...(conditions.some(Boolean) && { conditions }),
  };
  return [whole, ...results.filter((result) => result.kind !== "solutions")];
}

/** The question, with the place of a message marked in it. */
function excerpt(question: string, { column, end_column }: Span): HTMLElement {
  const characters = [...question];
  const part = (from: number, to: number): string => characters.slice(from - 1, to - 1).join("");
  const marked = html("mark", {}, part(column, end_column) || " ");
  return html("code", "excerpt", part(1, column), marked, part(end_column, Infinity));
}

function sentence(severity: Message["severity"], text: string, place: Child): HTMLElement {
  return html("p", `message ${severity}`, html("strong", {}, severity), " ", ...withCode(text), place);
}

/** A message of the page's own. */
export function noteView(severity: Message["severity"], text: string): HTMLElement {
  return sentence(severity, text, null);
}

/** `question` is what was typed, which a place may refer to. */
export function messageView(message: Message, question: string, actions: Actions): HTMLElement {
  const place =
    message.file !== null && (isTyped(message) ? excerpt(question, message) : placeLink(message, actions));
  return sentence(message.severity, message.text, place);
}

export function reportView(report: Report, question: string, actions: Actions): HTMLElement {
  // All the layers make one view, in the place of the first.
  const firstLayer = report.results.find(isLayer);
  const shown = withSolutionsJoined(report.results).filter(
    (result) => !isLayer(result) || result === firstLayer,
  );
  const results = html("div", "report");
  const messages = html("div");
  return html(
    "div",
    {},
    results,
    inBatches(results, shown, (result) => resultView(result, report, actions), RESULTS_AT_ONCE),
    messages,
    inBatches(messages, report.messages, (message) => messageView(message, question, actions)),
  );
}
