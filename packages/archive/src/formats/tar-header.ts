// tar-stream's codec of single headers. Its streams take ten times as long for an entry, and want to be fed
// the data too. The package does not export this file, so the build copies it in.

import {
  decode,
  decodeLongPath,
  decodePax,
  encode,
  encodePax,
  // @ts-expect-error The file has no types.
} from "../../../../node_modules/tar-stream/headers.js";

export interface TarHeader {
  readonly name: string;
  readonly size: number;
  /** Such as "file", "directory" or "symlink". `null` for a type that it does not know. */
  readonly type: string | null;
  readonly linkname?: string | null;
}

export type PaxRecords = Record<string, string>;

export const tarDecoder: {
  /** Throws for a wrong checksum, and gives `null` for a blank header. */
  decode(block: Uint8Array, encoding: "utf-8", allowUnknownFormat: boolean): TarHeader | null;
  decodeLongPath(data: Uint8Array, encoding: "utf-8"): string;
  decodePax(data: Uint8Array): PaxRecords;
} = { decode, decodeLongPath, decodePax };

/** Apart from the decoder, so that a browser's build leaves it out. */
export const tarEncoder: {
  /** Gives `null` for a name that is too long or not ASCII. */
  encode(header: TarHeader & { mode: number; uid: number; gid: number; mtime: Date }): Uint8Array | null;
  encodePax(records: { name: string }): Uint8Array;
} = { encode, encodePax };
