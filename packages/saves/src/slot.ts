import { describe, LoadoutError } from "@loadout/common";
import { storage } from "#storage";
import { applied, type Batch, type Change, type Changes, type Contents } from "./contents.ts";
import { contentsOrDamage, type Merged, merge } from "./merge.ts";
import { Damage, writeModio } from "./modio.ts";
import type { Edit, Found, Pending } from "./storage.ts";
import { showTag } from "./tags.ts";

/** An open handle, as its slot sees it. */
export interface User {
  readonly onError: ((error: LoadoutError) => void) | undefined;
}

const DEFAULT_VERSION = 10;

const slots = new Map<string, Slot>();

/** The state of one save, which all its handles in this process or tab share. */
export class Slot implements Pending {
  /** The name that messages use. */
  readonly name: string;
  readonly users = new Set<User>();
  readonly #key: string;
  /** What was last read or written, or nothing if the save does not exist. */
  #stored: Contents | undefined;
  #newVersion = DEFAULT_VERSION;
  readonly #pending = new Map<number, Change>();
  #queue: Promise<unknown> = Promise.resolve();
  #queued = 0;
  #nextWrite: Promise<void> | undefined;
  #cancelBurst: (() => void) | undefined;
  readonly #stopGuarding = storage.guard(this);

  private constructor(name: string, key: string) {
    this.name = name;
    this.#key = key;
  }

  /** The slot of this name. Call `open` or `delete` on it at once. */
  static named(name: string, game: string | undefined): Slot {
    if (typeof name !== "string" || name === "") {
      throw new LoadoutError("bad-argument", 'a save needs a name, such as "users/ada.dat".');
    }
    const key = storage.resolve(name, game);
    if (!slots.has(key)) slots.set(key, new Slot(name, key));
    return slots.get(key)!;
  }

  get version(): number {
    return this.#stored?.version ?? this.#newVersion;
  }

  open(user: User, newVersion: number | undefined, adopt: boolean | undefined): Promise<void> {
    return this.#enqueue("read", async () => {
      if (adopt) await storage.adopt?.(this.#key);
      if (this.users.size === 0) this.#stored = undefined;
      const before = this.#stored;
      const found = await storage.read(this.#key);
      const merged = await this.#mergeOrGoBack(found, before);
      // What `writeNow` wrote meanwhile is newer than what was found.
      if (this.#stored === before) this.#stored = merged.contents;
      this.#newVersion = newVersion ?? this.version;
      this.users.add(user);
      if (!merged.needsWrite || storage.isStopping()) return;
      // The save opens even if it cannot be repaired, as on a full disk.
      await this.#write().catch((error) => {
        this.#reportTrouble(merged, false);
        this.#report(error);
      });
    });
  }

  /** Ends a handle once nothing is pending, which includes what is pushed while it waits. */
  async close(user: User): Promise<void> {
    while (this.users.has(user) && this.#pending.size > 0) await this.flush();
    this.users.delete(user);
    this.#retireIfUnused();
  }

  /** Closes every handle and drops what is pending, so that nothing brings the old save back. */
  delete(adopt: boolean | undefined): Promise<boolean> {
    return this.#enqueue("delete", async () => {
      this.users.clear();
      this.#pending.clear();
      this.#stored = undefined;
      this.#newVersion = DEFAULT_VERSION;
      if (adopt) await storage.adopt?.(this.#key);
      return storage.delete(this.#key);
    });
  }

  get(tag: number): Int32Array | undefined {
    const change = this.#pending.get(tag);
    return change ? change.cells : this.#stored?.blocks.get(tag);
  }

  tags(): number[] {
    return [...(applied(this.#stored, [this.#pushes()])?.blocks.keys() ?? [])];
  }

  set(tag: number, cells: Int32Array | undefined): void {
    this.#pending.set(tag, { cells });
    if (storage.updateSync && storage.isStopping()) this.writeNow();
    else this.#cancelBurst ??= storage.afterBurst(() => this.#flushUnasked());
  }

  async flush(): Promise<void> {
    this.#endBurst();
    if (this.#leavesNotes) return this.#leaveNote();
    // One write waits behind the one under way, and serves everyone who asks until it starts.
    this.#nextWrite ??= this.#enqueue("write", async () => {
      this.#nextWrite = undefined;
      if (this.#pending.size > 0) await this.#write();
    });
    return this.#nextWrite;
  }

  writeNow(): void {
    this.#endBurst();
    if (this.#pending.size === 0) return;
    if (!storage.updateSync) {
      this.#flushUnasked();
      return;
    }
    try {
      const { edit, settle } = this.#prepareWrite();
      storage.updateSync(this.#key, edit);
      settle();
    } catch (error) {
      this.#report(error);
    }
  }

  /** Whether this is a page that is being left, where a note takes the place of a write. */
  get #leavesNotes(): boolean {
    return storage.leaveNote !== undefined && storage.isStopping();
  }

  #pushes(): Batch {
    return { version: this.version, changes: new Map(this.#pending) };
  }

  #flushUnasked(): void {
    this.flush().catch((error) => this.#report(error));
  }

  /** Damaged bytes give way to what the open handles know, or else to the write before them. */
  async #mergeOrGoBack(found: Found, known: Contents | undefined): Promise<Merged> {
    try {
      return merge(this.name, found, known);
    } catch (error) {
      const previous = contentsOrDamage(await storage.readPrevious(this.#key));
      if (previous instanceof Damage || !previous) throw error;
      return merge(this.name, found, previous);
    }
  }

  async #write(): Promise<void> {
    if (this.#leavesNotes) return this.#leaveNote();
    const { edit, settle } = this.#prepareWrite();
    try {
      await storage.update(this.#key, edit);
    } catch (error) {
      // A page that is left aborts its transactions, and its note has the pushes.
      if (this.#leavesNotes) return this.#leaveNote();
      throw error;
    }
    settle();
  }

  /** `edit` is for the storage to run, and `settle` for when that has succeeded. */
  #prepareWrite(): { edit: Edit; settle: () => void } {
    let before: Contents | undefined;
    let pushes: Batch;
    let merged: Merged;
    return {
      edit: (found) => {
        [before, pushes] = [this.#stored, this.#pushes()];
        merged = merge(this.name, found, before, pushes);
        if (!merged.needsWrite) return undefined;
        const contents = merged.contents ?? { version: this.version, blocks: new Map() };
        return { bytes: writeModio(contents), damagedId: merged.damage?.id };
      },
      settle: () => {
        // What `writeNow` wrote meanwhile is newer.
        if (this.#stored === before) this.#stored = merged.contents;
        this.#markWritten(pushes.changes);
        this.#reportTrouble(merged, true);
      },
    };
  }

  #leaveNote(): void {
    if (this.#pending.size === 0) return;
    const lost = storage.leaveNote!(this.#key, this.#pushes());
    const changes = new Map([...this.#pending].filter(([tag]) => !lost.includes(tag)));
    this.#stored = applied(this.#stored, [{ version: this.version, changes }]);
    this.#markWritten(changes);
    if (lost.length > 0) throw this.#lostPushes(lost);
  }

  #markWritten(changes: Changes): void {
    for (const [tag, change] of changes) if (this.#pending.get(tag) === change) this.#pending.delete(tag);
  }

  #enqueue<Result>(verb: string, task: () => Promise<Result>): Promise<Result> {
    this.#queued++;
    const result = this.#queue.then(task).catch((error) => {
      throw this.#failure(verb, error);
    });
    this.#queue = result
      .catch(() => {})
      .then(() => {
        this.#queued--;
        this.#retireIfUnused();
      });
    return result;
  }

  #endBurst(): void {
    this.#cancelBurst?.();
    this.#cancelBurst = undefined;
  }

  #retireIfUnused(): void {
    if (this.users.size > 0 || this.#queued > 0 || slots.get(this.#key) !== this) return;
    this.#endBurst();
    this.#stopGuarding();
    slots.delete(this.#key);
  }

  #failure(verb: string, cause: unknown): LoadoutError {
    if (cause instanceof LoadoutError) return cause;
    // A browser's QuotaExceededError may have no message.
    const problem = describe(cause) || (cause as Error).name;
    return new LoadoutError("io", `cannot ${verb} ${this.name}: ${problem}`, { cause });
  }

  #lostPushes(tags: readonly number[]): LoadoutError {
    return new LoadoutError(
      "io",
      `${this.name} lacks the last push of ${tags.map(showTag).join(", ")}: it was made as the page closed, and localStorage had no room for it. Push large values earlier.`,
    );
  }

  #reportTrouble({ damage, lost }: Merged, isRepaired: boolean): void {
    if (damage) {
      const place = isRepaired ? storage.placeOfDamaged(this.#key, damage.id) : "where they were";
      const problem = `${this.name} was damaged (${damage.problem}), so its last good copy is used`;
      this.#report(new LoadoutError("bad-save", `${problem}. The damaged bytes are kept ${place}.`));
    }
    if (lost.length > 0) this.#report(this.#lostPushes(lost));
  }

  #report(trouble: unknown): void {
    const error = this.#failure("write", trouble);
    const listeners = new Set([...this.users].flatMap((user) => user.onError ?? []));
    if (listeners.size === 0) console.error(String(error));
    for (const listener of listeners) {
      try {
        listener(error);
      } catch (thrown) {
        // At exit, other saves are still to be written.
        console.error(thrown);
      }
    }
  }
}
