import { fromBase64, wrapError } from "@loadout/common";

/** Compiles what an import with `?wasm` gave. */
export async function compile(embedded: string): Promise<WebAssembly.Module> {
  const inflated = new Blob([fromBase64(embedded)]).stream().pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compile(await new Response(inflated).arrayBuffer());
}

/** Starts a library that Emscripten built. Without `print` and `printErr` it would write to the console. */
export function startEmscripten<Library>(
  create: (options: object) => Promise<Library>,
  module: WebAssembly.Module,
  options?: object,
): Promise<Library> {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: unknown) => void): object =>
      WebAssembly.instantiate(module, imports).then(done).catch(reject);
    create({ print() {}, printErr() {}, instantiateWasm, ...options }).then(resolve, reject);
  });
}

/** WebAssembly memory never shrinks, and libvorbis leaks, so an instance goes once its jobs have used this much. */
const MOST_USED = 16 * 2 ** 20;

/** A decoder in WebAssembly. One instance does job after job, until one fails or it is worn out. */
export class WasmDecoder<Library> {
  readonly #embedded: string;
  readonly #start: (module: WebAssembly.Module) => Promise<Library>;
  #module: WebAssembly.Module | undefined;
  #instance: Promise<Library> | undefined;
  #used = 0;

  constructor(embedded: string, start: (module: WebAssembly.Module) => Promise<Library>) {
    this.#embedded = embedded;
    this.#start = start;
  }

  /** Does a job that needs about `size` bytes of the instance's memory. */
  async run<Result>(size: number, job: (library: Library) => Result): Promise<Result> {
    const instance = (this.#instance ??= this.#instantiate());
    const library = await instance;
    if (instance !== this.#instance) return this.run(size, job);
    this.#instance = undefined;
    const result = job(library);
    this.#used += size;
    if (this.#used <= MOST_USED) this.#instance = instance;
    return result;
  }

  async #instantiate(): Promise<Library> {
    this.#used = 0;
    try {
      this.#module ??= await compile(this.#embedded);
      return await Promise.resolve(this.#module).then(this.#start);
    } catch (cause) {
      this.#instance = undefined;
      throw wrapError(cause, "io", "its decoder could not start");
    }
  }
}
