import type { Contents } from "./modio.ts";

/** A push, or without cells a removal. Its identity tells whether it is the one that was written. */
export interface Change {
  readonly cells: Int32Array | undefined;
}

/** Changes by tag. */
export type Changes = ReadonlyMap<number, Change>;

/** Makes the changes to `blocks`, and returns it. */
export function applied(changes: Changes, blocks: Contents["blocks"]): Contents["blocks"] {
  for (const [tag, { cells }] of changes) {
    if (cells) blocks.set(tag, cells);
    else blocks.delete(tag);
  }
  return blocks;
}
