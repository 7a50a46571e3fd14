import { fold, stemOf } from "@loadout/bundle";
import {
  asSentence,
  closed,
  describe,
  type Limits,
  LoadoutError,
  quote,
  unlessAborted,
} from "@loadout/common";
import type { Resource } from "@loadout/resource";
import type { Reporter } from "../events.ts";
import { notFound } from "../stack/not-found.ts";
import { type Excluded, isSame, type Located, locate, NOBODY } from "../stack/resolve.ts";
import { Stack } from "../stack/stack.ts";
import type { Types } from "../types.ts";
import { Attempt, isPlaced, placed } from "./attempt.ts";
import type { Cache } from "./cache.ts";
import { Context } from "./context.ts";
import { excludedBy, mayPass, NO_FAULTS, withFault } from "./faults.ts";
import { LoadQueue, type Place } from "./load-queue.ts";
import { nameQuery } from "./queries.ts";
import { type LoadHint, type Query, type Request, Slot } from "./slot.ts";
import type { SlotTable } from "./slot-table.ts";
import { answersFor, isCurrent } from "./watch-index.ts";

const MOST_SPELLINGS = 8;

export interface LoadSettings {
  readonly limits: Limits;
  readonly audioContext: unknown;
}

/** Whoever waits for a slot, and holds it meanwhile. */
export interface Waiter {
  take(slot: Slot): void;
  giveBack(slot: Slot): void;
}

class Caller implements Waiter {
  readonly #cache: Cache;
  #slot: Slot | undefined;

  constructor(cache: Cache) {
    this.#cache = cache;
  }

  take(slot: Slot): void {
    this.#slot = slot;
    this.#cache.hold(slot);
  }

  giveBack(): void {
    if (this.#slot) this.#cache.release(this.#slot);
    this.#slot = undefined;
  }
}

/** Finds or starts the load for each request, so that concurrent requests share one. */
export class Loads {
  readonly cache: Cache;
  readonly types: Types;
  readonly settings: LoadSettings;
  readonly report: Reporter;
  /** The committed stack. */
  stack = new Stack();
  closed = false;
  /** For each handle that is on its way to a new winner, a promise of its arrival. */
  readonly following = new Set<Promise<void>>();
  readonly #queue = new LoadQueue((slot, place) => void this.#run(slot, place));

  constructor(cache: Cache, types: Types, settings: LoadSettings, report: Reporter) {
    this.cache = cache;
    this.types = types;
    this.settings = settings;
    this.report = report;
  }

  /** The slot that a type and name have in any spelling, if they have one. */
  find(type: string, name: string): Slot | undefined {
    const folded = fold(type);
    const { table } = this.cache;
    const slot = table.get(folded, name);
    if (slot) return slot;
    const located = locate(this.stack, this.types.entryTypeOf(folded), name);
    return located && this.#respelled(table.get(folded, located.entry.name), name);
  }

  #respelled(slot: Slot | undefined, name: string): Slot | undefined {
    if (slot && slot.keys.length < MOST_SPELLINGS) slot.table!.add(slot, name);
    return slot;
  }

  /** Asks for a type and name. Whoever makes the request has to hold its slot at once. */
  named(givenType: string, name: string, hint?: LoadHint): Request {
    return (stack, apart) => {
      if (this.closed) throw closed("the manager");
      if (typeof givenType !== "string" || typeof name !== "string") {
        throw new LoadoutError(
          "bad-argument",
          'a type and a name must be strings, as in get("sound", "footstep").',
        );
      }
      const type = fold(givenType);
      const known = stack === this.stack && this.cache.table.get(type, name);
      if (known) return this.#join(known, hint);
      const loader = this.types.loaderOf(type);
      const query = nameQuery(this.types.entryTypeOf(type), name);
      const located = query(stack, NOBODY);
      const table = this.#tableFor(stack, apart, query, located);
      const spelled = located?.entry.name ?? name;
      const shared =
        table.get(type, name) ?? (spelled !== name && this.#respelled(table.get(type, spelled), name));
      if (shared) return this.#join(shared, hint);
      const slot = new Slot(type, spelled, loader, query, located, true);
      // The caller's own string, which a map compares far faster than an equal one cut from an index.
      table.add(slot, name);
      if (spelled !== name) table.add(slot, spelled);
      return this.#start(slot, hint, stack);
    };
  }

  /** Asks for something that has no name of its own. `key` tells it from the like. */
  part(type: string, name: string, key: string, query: Query, hint?: LoadHint): Request {
    return (stack, apart) => {
      const located = query(stack, NOBODY);
      const table = this.#tableFor(stack, apart, query, located);
      const known = table.get(type, `\0${key}`);
      if (known) return this.#join(known, hint);
      const slot = new Slot(type, name, this.types.loaderOf(type), query, located, false);
      table.add(slot, `\0${key}`);
      this.#start(slot, hint, stack);
      if (located) this.cache.watches.watch(slot, located.owner.bundle);
      return slot;
    };
  }

  #tableFor(stack: Stack, apart: boolean, query: Query, located: Located | undefined): SlotTable {
    const shares = stack === this.stack || (!apart && isSame(located, query(this.stack, NOBODY)));
    return shares ? this.cache.table : this.cache.tableFor(stack);
  }

  #join(slot: Slot, hint: LoadHint | undefined): Slot {
    this.cache.hits++;
    this.cache.order.touch(slot);
    if (slot.state === "queued" && hint?.lane !== "preload") this.#queue.add(slot, hint?.lane);
    return slot;
  }

  #start(slot: Slot, hint: LoadHint | undefined, stack: Stack): Slot {
    const { cache } = this;
    cache.misses++;
    cache.slots.add(slot);
    slot.frozen = slot.table !== cache.table;
    slot.stack = stack;
    stack.users++;
    slot.hint = hint;
    // A loose file's name and path have one stem.
    if (!slot.located?.owner.catalog.loose) cache.watches.watch(slot, stemOf(fold(slot.name)));
    if (slot.located) {
      cache.watches.watch(slot, stemOf(slot.located.file.folded));
      this.#queue.add(slot, hint?.lane);
    } else this.#fail(slot, notFound(stack, this.types, slot.type, slot.name, hint?.quiet));
    return slot;
  }

  /**
   * Gives the answer of `stack`, so that it does not depend on timing. A load that was begun
   * for another stack is shared, and only if it turns out to differ is a second one made.
   */
  async obtain(request: Request, stack: Stack, waiter: Waiter, signal?: AbortSignal): Promise<Slot> {
    for (let apart = false; ; apart = true) {
      const slot = request(stack, apart);
      const sure = apart || slot.stack === stack || (!slot.loading && stack === this.stack);
      waiter.take(slot);
      let failure: { readonly error: unknown } | undefined;
      try {
        await unlessAborted(slot.result.promise, signal);
      } catch (error) {
        failure = { error };
      }
      if (this.closed) throw closed("the manager");
      if (!sure && !signal?.aborted && !answersFor(slot, stack)) waiter.giveBack(slot);
      else if (failure) throw failure.error;
      else return slot;
    }
  }

  /** Holds a slot while a caller waits for it. With `handOut`, the caller keeps the resource. */
  async wait(request: Request, signal: AbortSignal | undefined, handOut: boolean): Promise<Resource> {
    const { cache, stack } = this;
    const caller = new Caller(cache);
    stack.users++;
    cache.beginWork();
    try {
      const slot = await this.obtain(request, stack, caller, signal);
      if (this.closed) throw closed("the manager");
      if (handOut) cache.escape(slot);
      return slot.resource!;
    } finally {
      caller.giveBack();
      cache.endWork();
      stack.leave();
    }
  }

  /** Ends a load, which is cached only if no change has overtaken it. */
  #finish(slot: Slot): void {
    const stack = slot.stack!;
    const overtaken = (): boolean =>
      (stack !== this.stack && !isCurrent(slot, this.stack)) ||
      [...(slot.dependencies ?? [])].some(({ frozen }) => frozen);
    if (!slot.frozen && overtaken()) this.cache.freeze(slot, stack);
    slot.endLoad();
  }

  async #run(slot: Slot, place: Place): Promise<void> {
    const { cache } = this;
    cache.beginWork();
    let located = slot.located!;
    for (let faults = NO_FAULTS; ; ) {
      const attempt = new Attempt(this, slot, place, located, excludedBy(faults));
      try {
        const bytes = await attempt.readOwnFile();
        if (slot.state === "dropped") break;
        place.decoding();
        const resource = attempt.checked(await slot.loader.load(new Context(attempt, bytes)));
        for (const { error, bundle } of faults) this.warnThat(error, `It is loaded without ${bundle.name}.`);
        if (slot.loading) {
          this.#finish(slot);
          // A disk may answer next time, so the next request tries the winner again.
          if (faults.some(({ error }) => error.code === "io")) slot.table?.remove(slot);
          cache.store(slot, resource);
          slot.result.resolve(resource);
        } else cache.dispose(slot, resource);
        break;
      } catch (thrown) {
        if (slot.state === "dropped") break;
        const error = this.#explain(thrown, attempt);
        const { suspect } = attempt;
        const blamed = suspect && !mayPass(error);
        if (blamed) faults = withFault(faults, suspect, error, located);
        const next = blamed && this.#nextLayer(slot, excludedBy(faults));
        if (!next) {
          this.#fail(slot, error);
          break;
        }
        located = next;
      } finally {
        attempt.end();
      }
    }
    cache.endWork();
    place.leave();
  }

  /** Reports an error that the game goes on after, with what happens in its place. */
  warnThat(error: LoadoutError, consequence: string): void {
    const message = `${asSentence(error.message)} ${consequence}`;
    this.report.warn(new LoadoutError(error.code, message, { cause: error }));
  }

  #nextLayer(slot: Slot, excluded: Excluded): Located | undefined {
    const next = slot.query(slot.stack!, excluded);
    const stem = stemOf(fold(next?.entry.path ?? slot.name));
    this.cache.watches.watch(slot, stem, (stack) => isSame(slot.query(stack, excluded), next));
    return next;
  }

  /** Puts the bundle and the file in front of a loader's complaint. */
  #explain(thrown: unknown, { slot, located }: Attempt): LoadoutError {
    if (thrown instanceof LoadoutError && isPlaced(thrown)) return thrown;
    const file = `${located.supplier.bundle.name}, ${quote(located.file.path)}`;
    const message = `${file}: cannot load ${slot.type} ${quote(slot.name)}: ${describe(thrown)}`;
    const code = thrown instanceof LoadoutError ? thrown.code : "bad-resource";
    return placed(new LoadoutError(code, message, { cause: thrown }));
  }

  #fail(slot: Slot, error: LoadoutError): void {
    this.#finish(slot);
    slot.state = "failed";
    slot.table?.remove(slot);
    slot.result.reject(error);
  }
}
