import { concat, hashOf, sha256, toBase64 } from "@loadout/common";
import type { BoundedStore } from "./bounded-store.ts";

/** What a URL held at the last visit: a seekable bundle's header, or any other file as hashed parts. */
export interface Visit {
  /** In base64. */
  readonly header?: string;
  /** The header of the last version that was downloaded whole, which may be an older one. */
  readonly downloaded?: string | undefined;
  readonly file?: FileCopy & { readonly size: number };
  /** A download that broke off. It has a field of its own, so that it costs no working copy. */
  readonly partial?: FileCopy | undefined;
}

export interface FileCopy {
  /** The SHA-256 of each part. */
  readonly parts: readonly string[];
  /** The host's ETag or date. */
  readonly version?: string | undefined;
  readonly size?: number;
  /** What it was verified against. */
  readonly integrity?: string | undefined;
}

/** Hashed, because a URL's query may hold a secret. */
export async function visitKey(identity: string): Promise<string> {
  return `u${await hashOf(new TextEncoder().encode(identity))}`;
}

/** A visit is stored as JSON after its hash. A damaged one counts as none. */
export async function readVisit(store: BoundedStore, key: string): Promise<Visit> {
  const stored = await store.get(key);
  if (!(stored instanceof Uint8Array)) return {};
  const json = stored.subarray(32);
  const sound = toBase64(stored.subarray(0, 32)) === (await hashOf(json));
  return sound ? (JSON.parse(new TextDecoder().decode(json)) as Visit) : {};
}

export async function writeVisit(store: BoundedStore, key: string, visit: Visit): Promise<void> {
  const json = new TextEncoder().encode(JSON.stringify(visit));
  await store.put(key, concat([await sha256(json), json]));
}
