import type { Bytes } from "@loadout/common";

export interface StoredItem {
  readonly key: string;
  readonly size: number;
  /** When it was last used, in milliseconds. */
  readonly used: number;
}

/** Bytes by key, shared between tabs or processes. Nothing that it gives back is trusted. */
export interface Store {
  get(key: string): Promise<Bytes | undefined>;
  has(keys: readonly string[]): Promise<boolean[]>;
  /** Stores each value, or for `undefined` only marks the key as used now. */
  write(items: ReadonlyMap<string, Bytes | undefined>): Promise<void>;
  list(): Promise<StoredItem[]>;
  remove(keys: readonly string[]): Promise<void>;
  close(): void;
}
