// What the page and the worker say to each other.

/** An option of the command line without its dashes, and its value; a switch has none. */
export type Option = [name: string, value?: string];

/** What the command line would hold, and the folder that it would run in. */
export interface Job {
  file: string;
  files: Record<string, string>;
  options: Option[];
  question: string;
}

/** The question that tests the file's assertions. */
export const CHECK = "--check";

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
  /** The files that the engine read. */
  paths: string[];
  /** The size of the worker's memory, which never shrinks. */
  bytes: number;
}

/** `output` is whole lines. Each request ends in `done` or `failed`; a failure spoils the worker. */
export type News =
  { loaded: Loaded } | { output: string } | { progress: Progress } | { done: Ending } | { failed: string };
