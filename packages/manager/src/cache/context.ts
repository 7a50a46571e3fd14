import type { Bytes } from "@loadout/bundle";
import type { LoadContext, Resource, ResourceOf } from "@loadout/resource";
import type { Attempt } from "./attempt.ts";

/** The loader's view of an attempt. Its functions are bound, so that a loader may destructure it. */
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

  get retain(): () => () => void {
    return this.#attempt.retainer();
  }

  readonly read = (path: string): Promise<Bytes> => this.#attempt.read(path);
  readonly exists = (path: string): boolean => this.#attempt.find(path) !== undefined;
  readonly checkSize = (bytes: number): void => this.#attempt.checkSize(bytes);
  readonly getBelow = (): Promise<Resource | undefined> => this.#attempt.getBelow();
  readonly get = <Type extends string>(type: Type, name: string): Promise<ResourceOf<Type>> =>
    this.#attempt.get(type, name) as Promise<ResourceOf<Type>>;
  readonly getFile = <Type extends string>(type: Type, path: string): Promise<ResourceOf<Type>> =>
    this.#attempt.getFile(type, path, this.bytes) as Promise<ResourceOf<Type>>;
}
