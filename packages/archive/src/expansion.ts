import { checkLimit, type Limits, quote } from "@loadout/common";
import type { ArchiveFile } from "./archive.ts";

/** So much may be unpacked from an archive of any size. */
const FREE_BYTES = 64 * 2 ** 20;

/** Counts what one archive unpacks whole, over all its layers and the archives inside it, against its own size. */
export class Expansion {
  /** Bytes of the archive as it was given, or as many as have arrived. */
  packedBytes = 0;
  #unpackedBytes = 0;

  /** Throws if `bytes` more would pass `limits.expansion`. */
  add(bytes: number, limits: Limits, label: string): void {
    this.#check(this.#unpackedBytes + bytes, limits, label);
    this.#unpackedBytes += bytes;
  }

  /** Throws if one file alone passes it. Files are unpacked only as they are read, so they do not add up. */
  checkFile({ path, size }: ArchiveFile, limits: Limits, label: string): void {
    if (size > FREE_BYTES) this.#check(size, limits, `${label}, ${quote(path)}`);
  }

  #check(bytes: number, limits: Limits, subject: string): void {
    const times = (bytes - FREE_BYTES) / Math.max(1, this.packedBytes);
    checkLimit(limits, "expansion", Math.ceil(times), `${subject}, unpacked`);
  }
}
