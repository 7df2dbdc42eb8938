// The page's side of the worker: one request at a time, and a fresh worker after any trouble.
import type { Ending, Loaded, News, Progress, Request, Start } from "./protocol";

/** A worker whose memory has grown past this is not kept. */
const MOST_IDLE_BYTES = 256 << 20;

export interface Listener {
  loaded?(loaded: Loaded): void;
  output(text: string): void;
  progress?(progress: Progress): void;
  done(ending: Ending): void;
  failed(reason: string): void;
}

async function fetchPart(name: string): Promise<ArrayBuffer> {
  if (location.protocol === "file:")
    throw new Error("A browser starts the engine only from a web server. `make serve` runs one.");
  const response = await fetch(name).catch(() => null);
  if (!response?.ok) throw new Error(`The server did not send ${name}. Is it still there?`);
  return response.arrayBuffer();
}

async function fetchParts(): Promise<{ script: string } & Start> {
  const [script, wasm] = await Promise.all([fetchPart("worker.js"), fetchPart("induct.wasm")]);
  return { script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })), wasm };
}

/** Fetched once, so that no later worker needs the network. */
let parts: ReturnType<typeof fetchParts> | null = null;

export class Engine {
  private worker: Promise<Worker | null> | null = null;
  private listener: Listener | null = null;

  /** Abandons a request that is still running; its listener hears no more. */
  send(request: Request, listener: Listener): void {
    this.stop();
    this.listener = listener;
    this.worker ??= this.startWorker();
    void this.worker.then((worker) => worker?.postMessage(request));
  }

  stop(): void {
    if (this.listener) this.close();
  }

  /** Also ends an idle worker. */
  close(): void {
    void this.worker?.then((worker) => worker?.terminate());
    this.worker = this.listener = null;
  }

  private startWorker(): Promise<Worker | null> {
    const hear = (news: News): void => {
      if (started === this.worker) this.hear(news);
    };
    parts ??= fetchParts();
    const started: Promise<Worker | null> = parts.then(
      ({ script, wasm }) => {
        const worker = new Worker(script);
        worker.onmessage = (event: MessageEvent<News>): void => hear(event.data);
        worker.onerror = (): void => hear({ failed: "The engine could not start." });
        worker.postMessage({ wasm } satisfies Start);
        return worker;
      },
      (error: Error) => {
        parts = null;
        hear({ failed: error.message });
        return null;
      },
    );
    return started;
  }

  private hear(news: News): void {
    const listener = this.listener;
    if ("loaded" in news) listener?.loaded?.(news.loaded);
    else if ("output" in news) listener?.output(news.output);
    else if ("progress" in news) listener?.progress?.(news.progress);
    else if ("done" in news) {
      this.listener = null;
      if (news.done.bytes > MOST_IDLE_BYTES && !news.done.awaitsReply) this.close();
      listener?.done(news.done);
    } else {
      this.close();
      listener?.failed(news.failed);
    }
  }
}
