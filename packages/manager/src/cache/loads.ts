import { closed, fold, type Limits, stemOf, unlessAborted } from "@loadout/bundle";
import { describe, didYouMean, LoadoutError, quote } from "@loadout/errors";
import type { Resource } from "@loadout/resource";
import type { Reporter } from "../events.ts";
import { type Excluded, isSame, type Located, locate, NOBODY, winners } from "../stack/resolve.ts";
import { Stack } from "../stack/stack.ts";
import type { Types } from "../types.ts";
import { Attempt, isPlaced, placed } from "./attempt.ts";
import type { Cache } from "./cache.ts";
import { Context } from "./context.ts";
import { LoadQueue, type Place } from "./load-queue.ts";
import { nameQuery } from "./queries.ts";
import { type LoadHint, type Query, Slot } from "./slot.ts";

const MOST_SPELLINGS = 8;

export interface LoadSettings {
  readonly limits: Limits;
  readonly audioContext: unknown;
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

  /** The slot for a type and name. The caller has to hold it at once. */
  request(givenType: string, name: string, hint?: LoadHint, frozen?: Stack): Slot {
    if (this.closed) throw closed("the manager");
    if (typeof givenType !== "string" || typeof name !== "string") {
      throw new LoadoutError(
        "bad-argument",
        'a type and a name must be strings, as in get("sound", "footstep").',
      );
    }
    const type = fold(givenType);
    const table = this.cache.tableFor(frozen);
    const known = table.get(type, name);
    if (known) return this.#join(known, hint);
    const loader = this.types.loaderOf(type);
    const query = nameQuery(this.types.entryTypeOf(type), name);
    const located = query(frozen ?? this.stack, NOBODY);
    const spelled = located?.entry.name ?? name;
    const shared = spelled !== name && this.#respelled(table.get(type, spelled), name);
    if (shared) return this.#join(shared, hint);
    const slot = new Slot(type, spelled, loader, query, located, true);
    table.add(slot, spelled);
    if (spelled !== name) table.add(slot, name);
    return this.#start(slot, hint, frozen);
  }

  /** The slot for something that has no name of its own. `key` tells it from the like. */
  requestPart(type: string, name: string, key: string, query: Query, hint?: LoadHint, frozen?: Stack): Slot {
    const table = this.cache.tableFor(frozen);
    const known = table.get(type, `\0${key}`);
    if (known) return this.#join(known, hint);
    const slot = new Slot(
      type,
      name,
      this.types.loaderOf(type),
      query,
      query(frozen ?? this.stack, NOBODY),
      false,
    );
    table.add(slot, `\0${key}`);
    if (slot.located && !frozen) this.cache.watches.watch(slot, slot.located.owner.bundle);
    return this.#start(slot, hint, frozen);
  }

  #join(slot: Slot, hint: LoadHint | undefined): Slot {
    this.cache.hits++;
    this.cache.order.touch(slot);
    if (slot.state === "queued" && hint?.lane !== "preload") this.#queue.add(slot, hint?.lane);
    return slot;
  }

  #start(slot: Slot, hint: LoadHint | undefined, frozen: Stack | undefined): Slot {
    const { cache } = this;
    cache.misses++;
    cache.slots.add(slot);
    slot.frozen = frozen;
    slot.hint = hint;
    cache.watches.watch(slot, stemOf(fold(slot.name)));
    if (slot.located) {
      cache.watches.watch(slot, stemOf(fold(slot.located.entry.path)));
      this.#queue.add(slot, hint?.lane);
    } else this.#fail(slot, this.notFound(this.types.entryTypeOf(slot.type), slot.name, hint?.quiet));
    return slot;
  }

  /** Holds a slot while a caller waits for it. With `handOut`, the caller keeps the resource. */
  async wait(slot: Slot, signal: AbortSignal | undefined, handOut: boolean): Promise<Resource> {
    const { cache } = this;
    cache.hold(slot);
    cache.beginWork();
    try {
      const resource = await unlessAborted(slot.result.promise, signal);
      if (this.closed) throw closed("the manager");
      if (handOut) cache.escape(slot);
      return resource;
    } finally {
      cache.release(slot);
      cache.endWork();
    }
  }

  async #run(slot: Slot, place: Place): Promise<void> {
    const { cache } = this;
    cache.beginWork();
    let located = slot.located!;
    for (let excluded = NOBODY; ; ) {
      const attempt = new Attempt(this, slot, place, located, excluded);
      try {
        const bytes = await attempt.readOwnFile();
        if (slot.state === "dropped") break;
        const resource = attempt.checked(await slot.loader.load(new Context(attempt, bytes)));
        if (slot.loading) {
          cache.store(slot, resource);
          slot.result.resolve(resource);
        } else cache.dispose(slot, resource);
        break;
      } catch (thrown) {
        if (slot.state === "dropped") break;
        const error = this.#explain(thrown, attempt);
        const { suspect } = attempt;
        if (suspect) excluded = [...excluded, suspect];
        const next = suspect && !this.mayPass(error) && this.#nextLayer(slot, excluded);
        if (!next) {
          this.#fail(slot, error);
          break;
        }
        const message = `${error.message.replace(/\.?$/, ".")} It is loaded without ${suspect.name}.`;
        this.report.warn(new LoadoutError(error.code, message, { cause: error }));
        located = next;
      } finally {
        attempt.end();
      }
    }
    slot.hint = undefined;
    cache.endWork();
    place.leave();
  }

  /** Such an error says nothing against the file, so a lower layer must not take its place. */
  mayPass({ code }: LoadoutError): boolean {
    return code === "aborted" || code === "closed" || code === "network";
  }

  #nextLayer(slot: Slot, excluded: Excluded): Located | undefined {
    const next = slot.query(slot.frozen ?? this.stack, excluded);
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
    slot.state = "failed";
    slot.table?.remove(slot);
    slot.result.reject(error);
  }

  notFound(type: string, name: string, quiet = false): LoadoutError {
    const { stack } = this;
    const names = stack.layers.map(({ bundle }) => bundle.name).reverse();
    const some =
      names.length > 6 ? `any of ${names.length} bundles` : names.join(", ").replace(/, ([^,]*)$/, " or $1");
    let hint = names.length === 0 ? " Register a bundle first." : "";
    if (!quiet && names.length > 0) {
      const other = this.types.names().find((candidate) => locate(stack, candidate, name));
      const near = didYouMean(
        name,
        winners(stack, type).map(({ entry }) => entry.name),
      );
      hint = near + (other ? ` The name has the type ${other}.` : "");
    }
    return new LoadoutError("not-found", `no ${type} named ${quote(name)}${some && ` in ${some}`}.${hint}`);
  }
}
