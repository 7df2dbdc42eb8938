// A handle of src/induct.h, with strings in place of pointers.
import type { Wasm } from "induct-wasm";
import type { Option, Progress } from "./protocol";

export interface Host {
  write(isResult: boolean, text: string): void;
  read(path: string): string | undefined;
  poll(progress: Progress): void;
}

export class Handle {
  private readonly callbacks: [write: number, read: number, poll: number];
  private handle = 0;
  private lastRead = 0;

  constructor(
    private readonly wasm: Wasm,
    host: Host,
  ) {
    // A character may be split between two writes to one stream.
    const decoders = [new TextDecoder(), new TextDecoder()];
    const write = (_: number, stream: number, bytes: number, length: number): number => {
      const piece = wasm.HEAPU8.subarray(bytes, bytes + length);
      host.write(stream === 0, decoders[stream]?.decode(piece, { stream: true }) ?? "");
      return 1;
    };
    const read = (_: number, path: number, length: number): number => {
      const text = host.read(wasm.UTF8ToString(path));
      return text === undefined ? 0 : this.lend(text, length);
    };
    const poll = (_: number, progress: number): number => {
      host.poll(this.progressAt(progress));
      return 1;
    };
    this.callbacks = [
      wasm.addFunction(write, "iiiii"),
      wasm.addFunction(read, "iiii"),
      wasm.addFunction(poll, "iii"),
    ];
  }

  /** Forgets the loaded file and the options. */
  reset(): void {
    this.wasm._induct_free(this.handle);
    this.handle = this.wasm._induct_new(...this.callbacks, 0);
  }

  set([name, value = ""]: Option): boolean {
    const set = (option: number): number =>
      this.withText(value, (text) => this.wasm._induct_set(this.handle, option, text));
    return this.withText(name, set) === 0;
  }

  load(path: string): boolean {
    return this.withText(path, (name) => this.wasm._induct_load(this.handle, name, 0, 0)) === 0;
  }

  run(commands: string): void {
    this.withText(commands, (text, length) => this.wasm._induct_run(this.handle, text, length));
  }

  /** Gives its status. */
  reply(reply: string): number {
    return this.withText(reply, (text, length) => this.wasm._induct_reply(this.handle, text, length));
  }

  awaitsReply(): boolean {
    return this.wasm._induct_awaits_reply(this.handle) !== 0;
  }

  check(): void {
    this.wasm._induct_check(this.handle);
  }

  finish(): void {
    this.wasm._induct_finish(this.handle);
  }

  names(): string[] {
    const names: string[] = [];
    for (;;) {
      const name = this.wasm._induct_name(this.handle, names.length);
      if (name === 0) return names;
      names.push(this.wasm.UTF8ToString(name));
    }
  }

  get bytes(): number {
    return this.wasm.HEAPU8.length;
  }

  private copy(text: string): [pointer: number, length: number] {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const pointer = this.wasm._malloc(bytes.length);
    if (pointer === 0) throw new Error("no more memory");
    this.wasm.HEAPU8.set(bytes, pointer);
    return [pointer, bytes.length - 1];
  }

  private withText(text: string, use: (pointer: number, length: number) => number): number {
    const [pointer, length] = this.copy(text);
    const result = use(pointer, length);
    this.wasm._free(pointer);
    return result;
  }

  /** The engine may use a file's bytes until it asks for the next. */
  private lend(text: string, lengthPointer: number): number {
    this.wasm._free(this.lastRead);
    const [pointer, length] = this.copy(text);
    new DataView(this.wasm.HEAPU8.buffer).setUint32(lengthPointer, length, true);
    this.lastRead = pointer;
    return pointer;
  }

  /** Reads an InductProgress. */
  private progressAt(pointer: number): Progress {
    const fields = new DataView(this.wasm.HEAPU8.buffer, pointer);
    const count = (offset: number): number => Number(fields.getBigUint64(offset, true));
    return { seconds: fields.getFloat64(0, true), layer: count(8), facts: count(16), memory: count(24) };
  }
}
