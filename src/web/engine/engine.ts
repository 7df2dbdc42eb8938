// The page's side of the worker: one request at a time, and a fresh worker after any trouble.
import type { Ending, Loaded, News, Progress, Request } from "./protocol";

/** A worker whose memory has grown past this is not kept. */
const MOST_IDLE_BYTES = 256 << 20;

export interface Listener {
  loaded?(loaded: Loaded): void;
  output(text: string): void;
  progress?(progress: Progress): void;
  done(ending: Ending): void;
  failed(reason: string): void;
}

export class Engine {
  private worker: Worker | null = null;
  private listener: Listener | null = null;

  /** Abandons a request that is still running; its listener hears no more. */
  send(request: Request, listener: Listener): void {
    this.stop();
    if (location.protocol === "file:") {
      listener.failed("A browser starts the engine only from a web server. `make serve` runs one.");
      return;
    }
    this.listener = listener;
    this.worker ??= this.startWorker();
    this.worker.postMessage(request);
  }

  stop(): void {
    if (this.listener) this.endWorker();
    this.listener = null;
  }

  private startWorker(): Worker {
    const worker = new Worker("worker.js");
    const hear = (news: News): void => {
      if (worker === this.worker) this.hear(news);
    };
    worker.onmessage = (event: MessageEvent<News>): void => hear(event.data);
    worker.onerror = (): void => hear({ failed: "The engine could not start. Is the server still there?" });
    return worker;
  }

  private endWorker(): void {
    this.worker?.terminate();
    this.worker = null;
  }

  private hear(news: News): void {
    const listener = this.listener;
    if ("loaded" in news) listener?.loaded?.(news.loaded);
    else if ("output" in news) listener?.output(news.output);
    else if ("progress" in news) listener?.progress?.(news.progress);
    else if ("done" in news) {
      this.listener = null;
      if (news.done.bytes > MOST_IDLE_BYTES && !news.done.awaitsReply) this.endWorker();
      listener?.done(news.done);
    } else {
      this.listener = null;
      this.endWorker();
      listener?.failed(news.failed);
    }
  }
}
