import type { Limits } from "@loadout/common";
import type { GameAudioContext } from "@loadout/resource";

/** Usual priorities. Any finite number is allowed, and the highest wins. */
export const Priority = { Base: 0, User: 100, Server: 200 } as const;

/** Options of `new Manager`. */
export interface ManagerOptions {
  /** Bytes of decoded resources and unpacked archives to keep. Default 256 MiB. */
  readonly budget?: number;
  /**
   * Keeps downloads for the next visit and for offline play: `true` or a database name in a browser,
   * a folder in Node. `limit` is its size in bytes, 1 GiB by default.
   */
  readonly cache?: boolean | string | { readonly location?: string; readonly limit?: number };
  /** The game's own context, for sounds to be decoded and played in. */
  readonly audioContext?: GameAudioContext;
  /** What a bundle may ask of the machine. */
  readonly limits?: Partial<Limits>;
  /** The same for mods and other bundles with `fallback`. Some are tighter by default. */
  readonly modLimits?: Partial<Limits>;
}

/** What a manager has in memory, and how its cache has done. */
export interface Stats {
  /** Bytes of decoded resources, unpacked archives and cached blocks. */
  readonly used: number;
  readonly budget: number;
  /** Requests that found their resource loaded or loading. */
  readonly hits: number;
  /** Requests that started a load. */
  readonly misses: number;
  readonly evictions: number;
  /** The part of `used` that is unpacked archives and cached blocks. */
  readonly archives: number;
  /** Outside `used`: an estimate of the bundles' tables of files, and of the cache's own records. */
  readonly indexes: number;
  /** Outside `used`: the bundles that were registered as bytes. */
  readonly borrowed: number;
}

/** A resource in memory. */
export interface CachedResource {
  readonly type: string;
  readonly name: string;
  readonly bundle: string;
  /** Bytes, with the parts that have no name of their own, such as a sheet's image. */
  readonly size: number;
  /** The labels of the scopes that hold it, and the resources that depend on it. */
  readonly holders: readonly string[];
}
