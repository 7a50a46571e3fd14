import { fold } from "@loadout/bundle";
import { type Bytes, type Limits, onDemand } from "@loadout/common";
import type { LoadContext, Resource, ResourceOf } from "@loadout/resource";
import type { Cache } from "../cache/cache.ts";
import type { Cached } from "../cache/cached.ts";
import type { Attempt } from "./attempt.ts";

/** Defined outside `Context`, so that the closure does not keep the file's bytes alive. */
function retainer(cache: Cache, cached: Cached): () => () => void {
  return () => {
    let isHeld = true;
    cache.hold(cached);
    return () => {
      if (isHeld) cache.release(cached);
      isHeld = false;
    };
  };
}

export const loadSheetLookups = onDemand(() => import("../sheets/lookups.ts"));

/** The loader of a type decides what its resources are. */
const typed = <Type extends string>(resource: Promise<Resource>): Promise<ResourceOf<Type>> =>
  resource as Promise<ResourceOf<Type>>;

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
    const { load, recipe } = attempt;
    const { entry, file, supplier } = recipe.winner;
    this.type = load.cached.type;
    // The record's string where it is the same, so that a cached resource keeps one copy of its name.
    this.name = entry.name === load.cached.name ? load.cached.name : entry.name;
    this.path = file.path;
    this.bundle = supplier.bundle.name;
    this.bytes = bytes;
    this.params = recipe.whole?.entry.params ?? [];
    this.audioContext = load.loads.settings.audioContext;
    this.#attempt = attempt;
  }

  get signal(): AbortSignal {
    return this.#attempt.load.signal;
  }

  get fromMod(): boolean {
    return this.#attempt.modFiles !== undefined;
  }

  get limits(): Limits {
    return this.#attempt.limits;
  }

  get retain(): LoadContext["retain"] {
    const { loads, cached } = this.#attempt.load;
    return retainer(loads.cache, cached);
  }

  get read(): LoadContext["read"] {
    return (path) => this.#attempt.read(path);
  }

  get exists(): LoadContext["exists"] {
    return (path) => this.#attempt.exists(path);
  }

  get checkSize(): LoadContext["checkSize"] {
    return (bytes) => this.#attempt.checkSize(bytes);
  }

  get warn(): LoadContext["warn"] {
    return (message) => this.#attempt.warn(message);
  }

  get get(): LoadContext["get"] {
    return <Type extends string>(type: Type, name: string) =>
      typed<Type>(this.#attempt.depend({ type: fold(type), name }));
  }

  get getFile(): LoadContext["getFile"] {
    return <Type extends string>(type: Type, path: string) =>
      typed<Type>(this.#attempt.getFile(type, path, this.bytes));
  }

  sheets(): ReturnType<LoadContext["sheets"]> {
    const { options, stack } = this.#attempt.load;
    // What is not cached need not hear of the mods that come later.
    if (options?.isPrivate && (!stack.topLoose || stack.topLoose === stack.layers.at(-1))) return undefined;
    return loadSheetLookups().then(({ StackSheets }) => new StackSheets(this.#attempt));
  }

  get getBelow(): LoadContext["getBelow"] {
    return () => this.#attempt.getBelow();
  }
}
