import { describe, LoadoutError, wrapError } from "@loadout/common";
import { storage } from "#storage";
import { applied, type Change } from "./changes.ts";
import { type Contents, readModio, writeModio } from "./modio.ts";
import type { Edit, Pending } from "./storage.ts";

/** An open handle, as its slot sees it. */
export interface User {
  readonly onError: ((error: LoadoutError) => void) | undefined;
}

const slots = new Map<string, Slot>();

/** The state of one save, which all its handles in this process or tab share. */
export class Slot implements Pending {
  /** The name that messages use. */
  readonly name: string;
  readonly users = new Set<User>();
  readonly #key: string;
  /** What was last read or written, or nothing if the save does not exist. */
  #stored: Contents | undefined;
  #newVersion = 10;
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
  static named(name: string): Slot {
    if (typeof name !== "string" || name === "") {
      throw new LoadoutError("bad-argument", 'a save needs a name, such as "users/ada.dat".');
    }
    const key = storage.resolve(name);
    if (!slots.has(key)) slots.set(key, new Slot(name, key));
    return slots.get(key)!;
  }

  get version(): number {
    return this.#stored?.version ?? this.#newVersion;
  }

  open(user: User, newVersion: number | undefined): Promise<void> {
    return this.#enqueue(`cannot read ${this.name}`, async () => {
      const before = this.#stored;
      const bytes = await storage.read(this.#key);
      // What `writeNow` wrote meanwhile is newer than these bytes.
      if (this.#stored === before)
        this.#stored = bytes === undefined ? undefined : readModio(bytes, this.name);
      this.#newVersion = newVersion ?? this.version;
      this.users.add(user);
    });
  }

  /** Ends a handle once nothing is pending, which includes what is pushed while it waits. */
  async close(user: User): Promise<void> {
    while (this.users.has(user) && this.#pending.size > 0) await this.flush();
    this.users.delete(user);
    this.#retireIfUnused();
  }

  /** Closes every handle and drops what is pending, so that nothing brings the old save back. */
  delete(): Promise<boolean> {
    return this.#enqueue(`cannot delete ${this.name}`, () => {
      this.users.clear();
      this.#pending.clear();
      this.#stored = undefined;
      this.#newVersion = 10;
      return storage.delete(this.#key);
    });
  }

  get(tag: number): Int32Array | undefined {
    const change = this.#pending.get(tag);
    return change ? change.cells : this.#stored?.blocks.get(tag);
  }

  tags(): number[] {
    return [...applied(this.#pending, new Map(this.#stored?.blocks)).keys()];
  }

  set(tag: number, cells: Int32Array | undefined): void {
    this.#pending.set(tag, { cells });
    if (storage.updateSync && storage.isStopping()) this.writeNow();
    else this.#cancelBurst ??= storage.afterBurst(() => this.flush().catch((error) => this.#report(error)));
  }

  flush(): Promise<void> {
    this.#endBurst();
    if (storage.isStopping() && this.#pending.size > 0) {
      this.#reporting(() => storage.leave?.(this.#key, this.version, this.#pending));
    }
    // One write waits behind the one under way, and serves everyone who asks until it starts.
    this.#nextWrite ??= this.#enqueue(`cannot write ${this.name}`, () => {
      this.#nextWrite = undefined;
      return this.#write();
    });
    return this.#nextWrite;
  }

  writeNow(): void {
    this.#endBurst();
    if (this.#pending.size === 0) return;
    if (!storage.updateSync) return void this.flush().catch((error) => this.#report(error));
    this.#reporting(() => {
      const { edit, settle } = this.#merge();
      storage.updateSync!(this.#key, edit);
      settle();
    });
  }

  #reporting(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.#report(wrapError(error, "io", `cannot write ${this.name}`));
    }
  }

  async #write(): Promise<void> {
    if (this.#pending.size === 0) return;
    const { edit, settle } = this.#merge();
    await storage.update(this.#key, edit);
    settle();
  }

  /** Only pending changes are laid over what is in storage now, which keeps everyone else's tags. */
  #merge(): { edit: Edit; settle: () => void } {
    let written = new Map<number, Change>();
    let result: Contents | undefined;
    return {
      edit: (present) => {
        written = new Map(this.#pending);
        result = present === undefined ? undefined : readModio(present, this.name);
        if (written.size === 0) return undefined;
        result ??= { version: this.version, blocks: new Map() };
        applied(written, result.blocks);
        return writeModio(result);
      },
      settle: () => {
        this.#stored = result;
        for (const [tag, change] of written) if (this.#pending.get(tag) === change) this.#pending.delete(tag);
      },
    };
  }

  #enqueue<Result>(failure: string, task: () => Promise<Result>): Promise<Result> {
    this.#queued++;
    const result = this.#queue.then(task).catch((error) => {
      // A browser's QuotaExceededError may have no message.
      if (error instanceof LoadoutError) throw error;
      throw new LoadoutError("io", `${failure}: ${describe(error) || error.name}`, { cause: error });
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

  #report(error: LoadoutError): void {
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
