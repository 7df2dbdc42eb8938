// What the page and the worker say to each other.

/** An option of the command line without its dashes, and its value; a switch has none. */
export type Option = [name: string, value?: string];

/** What the command line would hold, and the folder that it would run in. */
export interface Job {
  file: string;
  files: Record<string, string>;
  options: Option[];
  question: string;
  /** For the quiz or game that the question starts. They are given until one is refused. */
  replies?: string[];
}

export function inFormat(job: Job, format: string): Job {
  return { ...job, options: [...job.options, ["format", format]] };
}

/** All files lie in one folder, which also stands for the library's. */
export function fileName(path: string, files: Job["files"]): string {
  return Object.hasOwn(files, path) ? path : path.replace(/^(\.\/|rules\/)/, "");
}

/** The question that tests the file's assertions. */
export const CHECK = "--check";

/** The first message to a worker. */
export interface Start {
  wasm: ArrayBuffer;
}

/** A reply goes to the quiz or game that the last job left waiting. */
export type Request = { job: Job } | { reply: string };

export interface Progress {
  seconds: number;
  layer: number;
  facts: number;
  memory: number;
}

export interface Loaded {
  /** The load's line of JSON, if it has one. */
  output: string;
  usable: boolean;
  names: string[];
}

export interface Ending {
  awaitsReply: boolean;
  /** The size of the worker's memory, which never shrinks. */
  bytes: number;
}

/** `output` is whole lines. Each request ends in `done` or `failed`; a failure spoils the worker. */
export type News =
  { loaded: Loaded } | { output: string } | { progress: Progress } | { done: Ending } | { failed: string };
