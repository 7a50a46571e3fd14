import { type Bytes, type Limits, LoadoutError, quote, resolveModLimits } from "@loadout/common";
import type { LoadContext } from "@loadout/resource";
import type { Attempt } from "./attempt.ts";

/** The loader's view of an attempt. Its functions are bound when asked for, so a loader may destructure it. */
export class Context implements LoadContext {
  readonly type: string;
  readonly name: string;
  readonly path: string;
  readonly bundle: string;
  readonly bytes: Bytes;
  readonly params: readonly string[];
  readonly audioContext: unknown;
  readonly #attempt: Attempt;

  constructor(attempt: Attempt, bytes: Bytes) {
    const { entry, file, supplier } = attempt.located;
    this.type = attempt.slot.type;
    this.name = entry.name;
    this.path = file.path;
    this.bundle = supplier.bundle.name;
    this.bytes = bytes;
    this.params = entry.params;
    this.audioContext = attempt.loads.settings.audioContext;
    this.#attempt = attempt;
  }

  get signal(): AbortSignal {
    return this.#attempt.slot.signal;
  }

  get fromMod(): boolean {
    return this.#attempt.suspect !== undefined;
  }

  get limits(): Limits {
    const { limits } = this.#attempt.loads.settings;
    return this.fromMod ? resolveModLimits(limits) : limits;
  }

  get warn(): LoadContext["warn"] {
    const where = `${this.bundle}, ${quote(this.path)}`;
    return (message) =>
      this.#attempt.loads.report.warn(new LoadoutError("bad-resource", `${where}: ${message}`));
  }

  get retain(): () => () => void {
    return this.#attempt.retainer();
  }

  get read(): LoadContext["read"] {
    return (path) => this.#attempt.read(path);
  }

  get exists(): LoadContext["exists"] {
    return (path) => this.#attempt.find(path) !== undefined;
  }

  get checkSize(): LoadContext["checkSize"] {
    return (bytes) => this.#attempt.checkSize(bytes);
  }

  get get(): LoadContext["get"] {
    return (type, name) => this.#attempt.get(type, name) as never;
  }

  get getFile(): LoadContext["getFile"] {
    return (type, path) => this.#attempt.getFile(type, path, this.bytes) as never;
  }

  get getBelow(): LoadContext["getBelow"] {
    return () => this.#attempt.getBelow();
  }
}
