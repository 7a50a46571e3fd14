import type { OpenBundle, ReadOptions } from "@loadout/bundle";
import { type Bytes, type Deferred, deferred } from "@loadout/common";
import type { Loader, Resource } from "@loadout/resource";
import type { Excluded, Located } from "../stack/resolve.ts";
import type { Stack } from "../stack/stack.ts";
import type { SlotTable } from "./slot-table.ts";

/** Finds the file to load in a stack. */
export type Query = (stack: Stack, excluded: Excluded) => Located | undefined;

/** How a load is to be run, where that is not as for a `get`. */
export interface LoadHint {
  readonly lane?: "preload" | "dependency";
  readonly plans?: ReadonlyMap<OpenBundle, ReadOptions["plan"]> | undefined;
  readonly onBytes?: (count: number) => void;
  /** The file, if it has been read already. */
  readonly bytes?: Bytes | undefined;
  /** Nobody typed this name just now, so a miss needs no suggestion. */
  readonly quiet?: boolean;
}

/** Finds or starts a load for a stack. With `apart`, it shares nothing with the loads of other stacks. */
export type Request = (stack: Stack, apart: boolean) => Slot;

/** What a slot needs of a handle. */
export interface Holder {
  readonly label: string;
  /** The slot whose resource it shows. */
  readonly shown: Slot | undefined;
  /** Moves on to the current winner. */
  follow(): void;
}

export const NONE: readonly never[] = [];

/** Most of a slot's lists have one item, and a first `push` would make room for seventeen. */
export function withItem<T>(list: readonly T[], item: T): readonly T[] {
  if (list.length === 0) return [item];
  (list as T[]).push(item);
  return list;
}

/** A slot and all that it depends on, or all that depends on it, each once. */
export function reach(slot: Slot, along: "dependencies" | "dependants"): Slot[] {
  if (!slot[along]) return [slot];
  const all = new Set([slot]);
  for (const member of all) for (const next of member[along] ?? []) all.add(next);
  return [...all];
}

/** One load and its result, with all that keeps it alive and all that it looked at. */
export class Slot {
  /** Set once `get` or `peek` has handed it out. From then on only `close` may dispose of it. */
  escaped = false;
  resource: Resource | undefined = undefined;
  /** Its neighbours in the order of use, while nothing holds it. */
  older: Slot | undefined = undefined;
  newer: Slot | undefined = undefined;
  lastUse = 0;
  /** Waiting callers, handles, dependants and playing audio. */
  holds = 0;
  state: "queued" | "running" | "loaded" | "failed" | "dropped" = "queued";
  readonly result: Deferred<Resource> = deferred();
  /** The bytes that it counts for in the budget. */
  size = 0;
  /** The same, with its dependencies. */
  footprint = 0;

  readonly type: string;
  readonly name: string;
  readonly loader: Loader;
  readonly query: Query;
  /** Renewed and cleared, so that it keeps no outdated layer alive. */
  located: Located | undefined;
  /** Whether games know it by its type and name. Otherwise it is a part or a layer of another. */
  readonly named: boolean;
  hint: LoadHint | undefined;
  table: SlotTable | undefined;
  /** Its keys in `table`: each spelling that it was asked for by. */
  keys: readonly string[] = NONE;
  /** While it loads: the stack that it was asked of, and reads all its files from. */
  stack: Stack | undefined;
  /** Set when it no longer answers for the current stack. Those who have it keep it; nobody new gets it. */
  frozen = false;
  /** Stems and bundles whose change makes `checks` worth running. */
  watched: readonly (string | OpenBundle)[] = NONE;
  /** Each tells whether something that the load looked at is still as it was. */
  checks: ((stack: Stack) => boolean)[] | undefined;
  dependencies: Set<Slot> | undefined;
  dependants: Set<Slot> | undefined;
  holders: Set<Holder> | undefined;
  #stop: AbortController | undefined;

  constructor(
    type: string,
    name: string,
    loader: Loader,
    query: Query,
    located: Located | undefined,
    named: boolean,
  ) {
    this.type = type;
    this.name = name;
    this.loader = loader;
    this.query = query;
    this.located = located;
    this.named = named;
  }

  get loading(): boolean {
    return this.state === "queued" || this.state === "running";
  }

  /** Made on first use, because a signal costs more than a whole small load. */
  get signal(): AbortSignal {
    this.#stop ??= new AbortController();
    if (this.state === "dropped") this.#stop.abort();
    return this.#stop.signal;
  }

  endLoad(): void {
    this.stack?.leave();
    this.stack = this.hint = undefined;
  }

  abort(reason: unknown): void {
    this.endLoad();
    this.result.reject(reason);
    this.#stop?.abort(reason);
  }
}
