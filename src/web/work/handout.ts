// An exercise sheet as a student sees it, with nothing of its key. Links hold this shape, so a field may be
// added but never changed.
import type { Exercise, Report, Rule } from "../engine/json";

/** The question that shows a file's sheet. A link with it opens as that sheet alone. */
export const SHEET = "sheet";

export interface Handout {
  title: string;
  introduction: string;
  rules: Rule[];
  exercises: Exercise[];
}

type Fields = Record<string, unknown>;

function fieldsOf(data: unknown): Fields {
  return typeof data === "object" && data !== null ? (data as Fields) : {};
}

function listOf(data: unknown): unknown[] {
  return Array.isArray(data) ? data : [];
}

function textOf(data: unknown): string {
  return typeof data === "string" ? data : "";
}

function readRule(data: unknown): Rule {
  const { rule, premises, conclusion, conditions, sentence } = fieldsOf(data);
  return {
    rule: textOf(rule) || null,
    premises: listOf(premises).map(textOf),
    conclusion: textOf(conclusion),
    conditions: listOf(conditions).map(textOf),
    ...(textOf(sentence) !== "" && { sentence: textOf(sentence) }),
  };
}

function readExercise(data: unknown, index: number): Exercise {
  const { text, points, answer, goal } = fieldsOf(data);
  return {
    number: index + 1,
    text: textOf(text),
    points: typeof points === "number" ? points : 0,
    answer: textOf(answer),
    goal: textOf(goal) || null,
  };
}

/** Null if the data, which may come from anyone, is no sheet. */
export function readHandout(data: unknown): Handout | null {
  const { title, introduction, rules, exercises } = fieldsOf(data);
  if (listOf(exercises).length === 0) return null;
  return {
    title: textOf(title),
    introduction: textOf(introduction),
    rules: listOf(rules).map(readRule),
    exercises: listOf(exercises).map(readExercise),
  };
}

/** Null unless the report is a whole sheet, without its solutions. */
export function handoutIn({ results, status }: Report): Handout | null {
  const [head] = results;
  if (head?.kind !== "sheet" || head.solutions || status !== 0) return null;
  return readHandout({
    ...head,
    rules: results.flatMap((result) => (result.kind === "rules" ? result.rules : [])),
    exercises: results.filter((result) => result.kind === "exercise"),
  });
}
