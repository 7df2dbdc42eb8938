// The engine's JSON, as far as the page reads it. docs/formats.md is the reference.

export interface Value {
  text: string;
  tree: Tree | null;
}

export interface Tree {
  kind: string;
  value?: number | string;
  items?: Tree[];
}

export interface Fact {
  text: string;
  set: string;
  arguments: Value[];
  value: Value | null;
}

export interface Span {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export type Place = Span | { file: null };
export type Message = { severity: "note" | "warning" | "error"; text: string } & Place;
export type Derivable = "yes" | "no" | "unknown";
export type Line = { text: string; depth: number; mark: "heading" | "holds" | "fails" | null } & Place;

export interface Family {
  rule: string;
  text: string;
}

export interface Addition {
  fact: Fact;
  rule: string;
  premises: Fact[];
}

export interface Step {
  fact: Fact;
  rule: string;
  premises: number[];
  /** In a greatest set: the position of the later step that this one stands for. */
  repeats?: number;
}

export interface Premise {
  fact: Fact;
  derivable: Derivable;
  values: Value[];
}

export interface Candidate {
  rule: string;
  element: Value;
  derivable: Derivable;
  premises: Premise[];
}

export interface Rule {
  rule: string | null;
  premises: string[];
  conclusion: string;
  conditions: string[];
  sentence?: string;
}

export interface InductionCase {
  rule: string;
  variables: string[];
  conditions: string[];
  hypotheses: string[];
  claim: string;
}

export interface ProofLine {
  kind: "text" | "lemma" | "case" | "link";
  depth: number;
  label: string | null;
  text: string | null;
  reason: string | null;
  open: boolean;
}

export interface BoardMove {
  reply: string;
  places: Value[];
}

export interface Configuration {
  text: string;
  normal: boolean;
  cut: boolean;
}

export interface RunStep {
  from: number;
  to: number;
  arrow: string;
  label: Value | null;
  rules: string[];
  elided: boolean;
}

export interface SketchedStep {
  text: string;
  /** Null in an open goal, and in a step that is derived elsewhere in the tree. */
  rule: string | null;
  /** The number of an open goal, or 0. */
  goal: number;
  premises: number[];
}

export interface Exercise {
  number: number;
  text: string;
  points: number;
  /** What a student gives, such as "value" or "derivation". */
  answer: string;
  goal: string | null;
}

export interface Mark {
  number: number;
  verdict: "right" | "partly" | "wrong" | "missing" | "open";
  points: number | null;
  most: number;
  feedback: { text: string; line: number | null }[];
}

/** For each answer, those on its logic variables. */
type Conditions = (string | null)[];

interface Fields {
  values: { question: string; values: Value[]; conditions?: Conditions };
  solutions: {
    question: string;
    holds: boolean;
    variables: string[];
    solutions: Value[][];
    conditions?: Conditions;
  };
  set: { question: string; families: Family[]; elements: Value[] };
  layer: {
    number: number;
    size: number;
    added: number;
    infinite: boolean;
    last: boolean;
    partial: string | null;
    families: Family[];
    additions: Addition[];
  };
  candidates: { question: string; goal: Fact; left_out: number; candidates: Candidate[] };
  derivation: { caption: string | null; conditions?: string; steps: Step[] };
  count: { question: string; count: Value | null };
  outline: { topic: string; left_out: number; lines: Line[] };
  table: {
    expression: string;
    row_variable: string | null;
    column_variable: string;
    rows: Value[];
    columns: Value[];
    cells: Value[][][];
  };
  rules: { left_out: number; rules: Rule[] };
  induction: { goals: string[]; cases: InductionCase[] };
  proof: {
    verdict: "proved" | "false" | "open" | null;
    claim: string | null;
    summary: string | null;
    lines: ProofLine[];
  };
  sketch: {
    goal: number;
    conditions: string | null;
    unknowns: Value[];
    left_out: number;
    rules: Rule[];
    steps: SketchedStep[];
  };
  sheet: { title: string | null; introduction: string | null; points: number; solutions: boolean };
  exercise: Exercise;
  marks: { points: number; open: number; most: number; exercises: Mark[] };
  board: { shapes: Value[]; moves: BoardMove[] };
  run: { branches: boolean; ending: string; configurations: Configuration[]; steps: RunStep[] };
  check: { passed: number; failed: number; unknown: number };
  unknown: { question: string };
}

export type Result<Kind extends keyof Fields = keyof Fields> = {
  [Each in Kind]: { kind: Each; incomplete?: true } & Fields[Each];
}[Kind];

/** One line of JSON: all that one command gave. */
export interface Report {
  command: string | null;
  results: Result[];
  messages: Message[];
  status: number;
}

export function reportsIn(output: string): Report[] {
  return output.split("\n").flatMap((line) => (line ? (JSON.parse(line) as Report) : []));
}

export const Status = { answered: 0, no: 1, error: 2, unknown: 3 } as const;
