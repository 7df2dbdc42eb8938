// The functions of src/induct.h, as emscripten exports them. A pointer is an offset into HEAPU8.
declare module "induct-wasm" {
  export interface Wasm {
    /** Replaced whenever the memory grows. */
    HEAPU8: Uint8Array;
    addFunction(callback: (...parameters: number[]) => number, signature: string): number;
    UTF8ToString(text: number): string;
    _malloc(size: number): number;
    _free(pointer: number): void;
    _induct_new(write: number, read: number, poll: number, context: number): number;
    _induct_free(handle: number): void;
    _induct_set(handle: number, option: number, value: number): number;
    _induct_load(handle: number, path: number, text: number, length: number): number;
    _induct_run(handle: number, commands: number, length: number): number;
    _induct_reply(handle: number, reply: number, length: number): number;
    _induct_awaits_reply(handle: number): number;
    _induct_check(handle: number): number;
    _induct_finish(handle: number): number;
    _induct_name(handle: number, index: number): number;
  }

  export default function instantiate(settings: { wasmBinary: ArrayBuffer }): Promise<Wasm>;
}
