import type { Bytes } from "@loadout/common";
import { describe, LoadoutError } from "@loadout/common";
import { openStore } from "#store";
import type { Store, StoredItem } from "./store.ts";

/** Past this much unwritten content, downloads wait for the store. */
const MOST_UNWRITTEN = 32 * 2 ** 20;
/** Writing competes with decoding, so it waits for a lull, but no longer than for this many bytes or checks. */
const MOST_GATHERED = 16 * 2 ** 20;
const LULL_MS = 100;
const MOST_CHECKS = 10;

function isFull(error: unknown): boolean {
  const { name, code } = Object(error) as { name?: string; code?: string };
  return name === "QuotaExceededError" || code === "ENOSPC" || code === "EDQUOT";
}

/**
 * A store with a size limit, that writes in the background and never fails its caller:
 * when it is full or unavailable, it warns once and the game goes on without it.
 */
export class BoundedStore {
  readonly limit: number;
  readonly #store: Promise<Store>;
  readonly #warn: (warning: LoadoutError) => void;
  #queued = new Map<string, Bytes | undefined>();
  #inFlight = new Map<string, Bytes | undefined>();
  #unwritten = 0;
  #writing: Promise<void> | undefined;
  /** How much may be written before the store is measured again. */
  #allowance = 0;
  #warned = false;
  #busy = false;
  /** Ends the wait for a lull. */
  #hurry: (() => void) | undefined;
  #flushes = 0;
  /** Cleared once evicting has failed to cure a failed write. */
  #evictingHelps = true;
  /** Evicted last: the indexes and visits of open bundles, without which their content is out of reach. */
  readonly vital = new Set<string>();

  constructor(location: string | true, limit: number, warn: (warning: LoadoutError) => void) {
    this.limit = limit;
    this.#warn = warn;
    this.#store = openStore(location);
    this.#store.catch((error: unknown) => this.#report(error));
    globalThis.addEventListener?.("pagehide", this.flush);
  }

  #report(cause: unknown): void {
    if (this.#warned) return;
    this.#warned = true;
    const reason = describe(cause) || String(cause);
    const message = `the cache is full or unavailable, so bundles will be downloaded again: ${reason}.`;
    this.#warn(new LoadoutError("io", message, { cause }));
  }

  async #attempt<T>(work: (store: Store) => Promise<T>): Promise<T | undefined> {
    try {
      return await work(await this.#store);
    } catch (error) {
      this.#report(error);
      return undefined;
    }
  }

  #pending(key: string): Bytes | undefined {
    return this.#queued.get(key) ?? this.#inFlight.get(key);
  }

  async get(key: string): Promise<Bytes | undefined> {
    const bytes = this.#pending(key) ?? (await this.#attempt((store) => store.get(key)));
    if (bytes) this.touch(key);
    return bytes;
  }

  async has(keys: readonly string[]): Promise<boolean[]> {
    const pending = keys.map((key) => this.#pending(key) !== undefined);
    const stored = await this.#attempt((store) => store.has(keys));
    return pending.map((found, i) => found || stored?.[i] === true);
  }

  touch(key: string): void {
    if (!this.#queued.has(key)) this.#queued.set(key, undefined);
    this.#busy = true;
    this.#writing ??= this.#writeQueued();
  }

  /** Resolves at once, unless the store has fallen far behind. */
  async put(key: string, bytes: Bytes): Promise<void> {
    if (bytes.length > this.limit) return;
    this.#unwritten += bytes.length - (this.#queued.get(key)?.length ?? 0);
    this.#queued.set(key, bytes);
    this.touch(key);
    if (this.#unwritten > MOST_GATHERED) this.#hurry?.();
    if (this.#unwritten > MOST_UNWRITTEN) await this.#writing;
  }

  async #lull(): Promise<void> {
    for (
      let i = 0;
      i < MOST_CHECKS && this.#busy && !this.#flushes && this.#unwritten <= MOST_GATHERED;
      i++
    ) {
      this.#busy = false;
      await new Promise<void>((resolve) => {
        this.#hurry = resolve;
        setTimeout(resolve, LULL_MS);
      });
    }
  }

  /** One batch is written at a time, and the next takes all that has gathered meanwhile. */
  async #writeQueued(): Promise<void> {
    await this.#store.catch(() => {});
    while (this.#queued.size > 0) {
      await this.#lull();
      const batch = this.#queued;
      [this.#inFlight, this.#queued] = [batch, new Map()];
      const size = [...batch.values()].reduce((sum, bytes) => sum + (bytes?.length ?? 0), 0);
      await this.#attempt((store) => this.#write(store, batch, size));
      this.#unwritten -= size;
      this.#inFlight = new Map();
    }
    this.#writing = undefined;
  }

  async #write(store: Store, batch: ReadonlyMap<string, Bytes | undefined>, size: number): Promise<void> {
    try {
      await store.write(batch);
    } catch (error) {
      if (!this.#evictingHelps || !isFull(error)) throw error;
      // The disk or the browser's quota ends before the limit does. Old content must still make way.
      this.#report(error);
      this.#evictingHelps = false;
      await this.#evict(store, batch, 2 * size);
      await store.write(batch);
      this.#evictingHelps = true;
    }
    this.#allowance -= size;
    if (this.#allowance < 0) await this.#evict(store, new Map(), 0);
  }

  /** `inUse` has keys whose use the store could not note. */
  async #evict(store: Store, inUse: ReadonlyMap<string, unknown>, atLeast: number): Promise<void> {
    const isVital = ({ key }: StoredItem): number => Number(this.vital.has(key) || inUse.has(key));
    const items = (await store.list()).sort((a, b) => isVital(b) - isVital(a) || b.used - a.used);
    let total = items.reduce((sum, item) => sum + item.size, 0);
    // Going somewhat below the limit saves listing the store after every write.
    const goal = Math.max(0, (total > this.limit ? this.limit * 0.95 : total) - atLeast);
    const evicted: string[] = [];
    while (total > goal) {
      const oldest = items.pop()!;
      evicted.push(oldest.key);
      total -= oldest.size;
    }
    if (evicted.length > 0) await store.remove(evicted);
    // Other tabs and processes write too, so the measure is not trusted for long.
    this.#allowance = Math.min(this.limit - total, this.limit / 16);
  }

  readonly flush = async (): Promise<void> => {
    this.#flushes++;
    this.#hurry?.();
    await this.#writing;
    this.#flushes--;
  };

  async close(): Promise<void> {
    globalThis.removeEventListener?.("pagehide", this.flush);
    await this.flush();
    await this.#attempt(async (store) => store.close());
  }
}
