// From the work to a job for the engine. A command whose text is still to be typed is no error, so it is
// left out, and a note says what it waits for.
import type { Job } from "../engine/protocol";
import { openingQuestion } from "../work/library";
import { answersIn, isBlank, textIn } from "../work/needs";
import { engineOptions, splitCommands, type Work } from "../work/work";

const AWAITED = { verify: "your derivation", compare: "your rules", mark: "the answers" };

function noteOn(command: string, { name, rules }: Work, files: Job["files"]): string | null {
  if (isBlank(rules) && command === openingQuestion(""))
    return "Type some atoms and rules. Their layers appear here as you type.";
  const [answer] = answersIn(command, files);
  if (answer?.name === name)
    return `${name} is the open file, so it would be held against itself. Name another, and a pane opens for it.`;
  if (answer && isBlank(textIn(files, answer.name)))
    return `Type ${AWAITED[answer.command]} into ${answer.name}. It is checked as you type.`;
  return null;
}

export function jobFor(work: Work, files: Job["files"]): { job: Job; notes: string[] } {
  const commands = splitCommands(work.question);
  const notes = commands.map((command) => noteOn(command, work, files));
  const question = notes.some(Boolean)
    ? commands.filter((_, index) => !notes[index]).join("; ")
    : work.question;
  return {
    job: { file: work.name, files, options: [["interactive"], ...engineOptions(work.options)], question },
    notes: notes.filter((note) => note !== null),
  };
}
