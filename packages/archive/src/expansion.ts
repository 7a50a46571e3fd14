import { checkLimit, type Limits } from "@loadout/common";

/** So much may be unpacked from an archive of any size. */
const FREE_BYTES = 64 * 2 ** 20;

/** Counts what one archive unpacks whole, over all its layers and the archives inside it, against its own size. */
export class Expansion {
  /** Bytes of the archive as it was given, or as many as have arrived. */
  packedBytes = 0;
  #unpackedBytes = 0;

  /** Throws if `bytes` more would pass `limits.expansion`. */
  add(bytes: number, limits: Limits, label: string): void {
    const times = (this.#unpackedBytes + bytes - FREE_BYTES) / Math.max(1, this.packedBytes);
    checkLimit(limits, "expansion", Math.ceil(times), `${label} unpacks to too much`);
    this.#unpackedBytes += bytes;
  }
}
