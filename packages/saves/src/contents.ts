/** What a save holds: its version, and each tag's cells in the file's order. */
export interface Contents {
  readonly version: number;
  readonly blocks: ReadonlyMap<number, Int32Array>;
}

/** A push, or without cells a removal. Its identity tells whether it is the one that was written. */
export interface Change {
  readonly cells: Int32Array | undefined;
}

/** Changes by tag. */
export type Changes = ReadonlyMap<number, Change>;

/** Changes with the version that the save gets if they are its first. */
export interface Batch {
  readonly version: number;
  readonly changes: Changes;
}

/** A copy of a save's contents with these batches applied in order. */
export function applied(contents: Contents | undefined, batches: readonly Batch[]): Contents | undefined {
  const first = batches.find(({ changes }) => changes.size > 0);
  if (!first) return contents;
  const blocks = new Map(contents?.blocks);
  for (const { changes } of batches) {
    for (const [tag, { cells }] of changes) {
      if (cells) blocks.set(tag, cells);
      else blocks.delete(tag);
    }
  }
  return { version: (contents ?? first).version, blocks };
}

/** The memory of some cells, as bytes. */
export function bytesOf(cells: Int32Array): Uint8Array {
  return new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength);
}
