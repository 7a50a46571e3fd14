import { blobReader } from "../in-memory.ts";
import type { Spill } from "../spool.ts";

/** A Blob, which the browser keeps outside the page and moves to disk as it sees fit. */
export async function createSpill(): Promise<Spill> {
  let blob = new Blob();
  const readRange = blobReader();
  return {
    async append(chunks) {
      const longer = new Blob([blob, ...chunks]);
      // The page holds the bytes until the browser has taken them, which a read waits for.
      await longer.slice(-1).arrayBuffer();
      blob = longer;
    },
    read: (offset, length) => readRange(blob, offset, length),
    async close() {
      blob = new Blob();
    },
  };
}
