// The quiz, the game and the derivation that are open on the present rules. They stay under the answers to
// other questions.
import type { Report } from "../engine/json";
import type { Job } from "../engine/protocol";
import { byId } from "../views/dom";
import type { Actions } from "../views/parts";
import { neededFiles } from "../work/needs";
import { checksum, type Dialogue, dialoguesFor, keepDialogues } from "../work/replies";
import { Conversation, kindOf } from "./conversation";

export interface DialogueHost extends Actions {
  job(): Job;
}

export class Dialogues {
  private open: Conversation[] = [];
  private rules: number | null = null;

  constructor(private readonly host: DialogueHost) {}

  /** Other rules have other dialogues. */
  follow(): void {
    const { file, files, options } = this.host.job();
    const texts = neededFiles(file, "", files).map((name) => files[name] ?? "");
    const rules = checksum([
      ...texts,
      ...options.flatMap(([name, value = ""]) => (name === "let" ? value : [])),
    ]);
    if (rules === this.rules) return;
    this.rules = rules;
    for (const conversation of this.open.splice(0)) conversation.close();
    for (const dialogue of dialoguesFor(rules)) this.add(dialogue).resume();
  }

  /** That of the open quiz. */
  seed(): string | undefined {
    return this.open.find(({ dialogue }) => kindOf(dialogue.command) === "quiz")?.dialogue.seed;
  }

  /** Before a question that the user has put: what is over goes, if it is a game or is asked for again. */
  makeWay(commands: string[]): void {
    for (const conversation of this.open) {
      const { command } = conversation.dialogue;
      if (conversation.isOver && (kindOf(command) === "play" || commands.includes(command)))
        this.close(conversation);
    }
  }

  /** A dialogue that is open already goes on. */
  begin(report: Report, seed: string): void {
    const command = report.command ?? "";
    const old = this.open.find(({ dialogue }) => kindOf(dialogue.command) === kindOf(command));
    if (old?.dialogue.command === command && (kindOf(command) !== "quiz" || old.dialogue.seed === seed))
      return;
    if (old) this.close(old);
    this.add({ command, seed, replies: [] }).open(report);
    this.keep();
  }

  private add(dialogue: Dialogue): Conversation {
    const conversation = new Conversation(dialogue, {
      ...this.host,
      changed: () => this.keep(),
      close: (closed) => this.close(closed),
      restart: (closed) => {
        this.close(closed);
        this.host.ask(dialogue.command);
      },
    });
    this.open.push(conversation);
    byId("dialogues").prepend(conversation.element);
    return conversation;
  }

  private close(conversation: Conversation): void {
    conversation.close();
    this.open = this.open.filter((other) => other !== conversation);
    this.keep();
  }

  private keep(): void {
    keepDialogues(
      this.rules ?? 0,
      this.open.map(({ dialogue }) => dialogue),
    );
  }
}
