// Runs the engine off the page's thread. The page stops it by ending the worker.
import instantiate from "induct-wasm";
import { Handle, type Host } from "./handle";
import { Status } from "./json";
import { CHECK, fileName, type Job, type News, type Progress, type Request, type Start } from "./protocol";

const MOST_MEGABYTES = 64;
const MILLISECONDS_BETWEEN_NEWS = 100;

function tell(news: News): void {
  postMessage(news);
}

/** An error whose message is meant for the user. */
class Refusal extends Error {}

class Session implements Host {
  private files: Job["files"] = {};
  private output = "";
  private written = 0;
  private lastMessage = "";
  private lastProgress = 0;
  private loading = false;

  write(isResult: boolean, text: string): void {
    if (!isResult) {
      this.lastMessage = text;
      return;
    }
    this.written += text.length;
    if (this.written > MOST_MEGABYTES << 20) {
      throw new Refusal(
        `The answer is longer than the ${MOST_MEGABYTES} MB that this page takes. The terminal program can write it.`,
      );
    }
    this.output += text;
    if (!this.loading && text.endsWith("\n")) tell({ output: this.takeOutput() });
  }

  read(path: string): string | undefined {
    const name = fileName(path, this.files);
    return Object.hasOwn(this.files, name) ? this.files[name] : undefined;
  }

  poll(progress: Progress): void {
    if (performance.now() - this.lastProgress < MILLISECONDS_BETWEEN_NEWS) return;
    this.lastProgress = performance.now();
    tell({ progress });
  }

  serve(handle: Handle, request: Request): void {
    this.written = 0;
    if ("job" in request) this.start(handle, request.job);
    else handle.reply(request.reply);
    if (this.output) tell({ output: this.takeOutput() });
    tell({ done: { awaitsReply: handle.awaitsReply(), bytes: handle.bytes } });
  }

  private start(handle: Handle, job: Job): void {
    this.files = job.files;
    handle.reset();
    for (const option of job.options) {
      if (!handle.set(option)) throw new Refusal(this.lastMessage.replace(/^error: /, "In the options: "));
    }
    this.loading = true;
    const usable = handle.load(job.file);
    this.loading = false;
    tell({ loaded: { output: this.takeOutput(), usable, names: handle.names() } });
    if (!usable) return;
    if (job.question === CHECK) handle.check();
    else handle.run(job.question);
    job.replies?.every((reply) => handle.reply(reply) < Status.error);
    handle.finish();
  }

  private takeOutput(): string {
    const output = this.output;
    this.output = "";
    return output;
  }
}

function explain(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  if (/call stack|recursion/.test(String(error))) {
    return "This is nested more deeply than the browser allows. The terminal program takes more.";
  }
  return `The engine stopped (${error}). Your text is unharmed.`;
}

const session = new Session();
let connected: Promise<Handle>;

addEventListener("message", async ({ data }: MessageEvent<Start | Request>) => {
  try {
    if ("wasm" in data)
      connected = instantiate({ wasmBinary: data.wasm }).then((wasm) => new Handle(wasm, session));
    else session.serve(await connected, data);
  } catch (error) {
    tell({ failed: explain(error) });
  }
});
