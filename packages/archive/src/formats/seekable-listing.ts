import { type Bytes, readU64, viewOf } from "@loadout/common";
import type { ArchiveFile, Listing } from "../archive.ts";
import { padded } from "./tar-layout.ts";

const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

/** The files of a seekable bundle's index. Their offsets count as those of the blocks do. */
export class IndexListing implements Listing {
  readonly count: number;
  readonly paths: string;
  readonly pathStarts: Uint32Array;
  readonly totalSize: number;
  /** Where the last file's padding ends. */
  readonly end: number;
  readonly #offsets: Float64Array;
  readonly #sizes: Float64Array;
  readonly #made: (ArchiveFile | undefined)[];

  /** `table` has a u32 header length for each file, and then a u64 size for each. */
  constructor(count: number, table: Bytes, pathBytes: Bytes) {
    const view = viewOf(table);
    const paths = decoder.decode(pathBytes);
    const pathStarts = new Uint32Array(count + 1);
    const offsets = new Float64Array(count);
    const sizes = new Float64Array(count);
    let end = 0;
    let totalSize = 0;
    for (let i = 0; i < count; i++) {
      const size = readU64(view, 4 * count + 8 * i);
      sizes[i] = size;
      offsets[i] = end + view.getUint32(4 * i, true);
      end = offsets[i]! + padded(size);
      totalSize += size;
      pathStarts[i + 1] = paths.indexOf("\0", pathStarts[i]) + 1;
      if (pathStarts[i + 1] === 0) throw new RangeError("wrong number of paths");
    }
    if (paths.includes("\0", pathStarts[count])) throw new RangeError("wrong number of paths");
    this.count = count;
    this.paths = paths;
    this.pathStarts = pathStarts;
    this.totalSize = totalSize;
    this.end = end;
    this.#offsets = offsets;
    this.#sizes = sizes;
    this.#made = new Array(count);
  }

  at(number: number): ArchiveFile {
    this.#made[number] ??= {
      path: this.paths.slice(this.pathStarts[number], this.pathStarts[number + 1]! - 1),
      size: this.#sizes[number]!,
      offset: this.#offsets[number]!,
    };
    return this.#made[number];
  }

  all(): ArchiveFile[] {
    return Array.from({ length: this.count }, (_, number) => this.at(number));
  }
}
