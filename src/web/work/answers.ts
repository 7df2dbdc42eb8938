// A student's answers to a sheet: as the browser keeps them, and as the file to hand in. Each belongs to the
// words of its exercise, so it is there in any link to the sheet, and after other exercises have changed.
import type { Exercise } from "../engine/json";
import type { Handout } from "./handout";
import { checksum } from "./replies";
import { parsed, recall, remember } from "./shelf";

const ANSWER = "induct.1.answer.";
const HEADING = /^[^\S\n]*(?:Exercise|Aufgabe)[^\S\n]+(\d+)[.:)]?[^\S\n]*$/im;

export interface Answer {
  /** What is handed in. */
  text: string;
  /** Whether the text was typed. If not, the replies to `build` have made it. */
  isTyped: boolean;
  replies: string[];
  /** The text that those replies make. */
  built: string;
  /** Whether feedback on this text has been asked for. */
  isChecked: boolean;
}

export function answerKey({ title, rules, exercises }: Handout, exercise: Exercise): string {
  const wording = ({ text, goal }: Exercise): string => JSON.stringify([text, goal]);
  const twins = exercises.filter((other) => wording(other) === wording(exercise));
  return (
    ANSWER + checksum([title, JSON.stringify(rules), wording(exercise), String(twins.indexOf(exercise))])
  );
}

export function recallAnswer(key: string): Answer {
  const { text, isTyped, replies, built, isChecked } = (parsed(recall(key)) ?? {}) as Partial<Answer>;
  return {
    text: typeof text === "string" ? text : "",
    isTyped: isTyped === true,
    replies: Array.isArray(replies) ? replies.map(String) : [],
    built: typeof built === "string" ? built : "",
    isChecked: isChecked === true,
  };
}

/** False if the browser would not keep it. */
export function keepAnswer(key: string, answer: Answer): boolean {
  return remember(key, JSON.stringify(answer));
}

/** From the number of each exercise to its text. */
export type Submission = Map<number, string>;

export function writeSubmission(texts: Submission): string {
  return [...texts].map(([number, text]) => `Exercise ${number}\n${text.trimEnd()}\n`).join("\n");
}

export function readSubmission(file: string): Submission {
  const [, ...pieces] = file.replaceAll(/\r\n?/g, "\n").split(HEADING);
  const texts: Submission = new Map();
  for (let at = 0; at < pieces.length; at += 2)
    texts.set(Number(pieces[at]), (pieces[at + 1] ?? "").replace(/^\n+/, "").trimEnd());
  return texts;
}
