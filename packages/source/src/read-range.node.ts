import { read, readSync } from "node:fs";
import { promisify } from "node:util";
import type { Bytes } from "@loadout/common";

/** Below this, a trip to the thread pool costs more than the read. */
const THREAD_FROM = 256 * 1024;
/** Each read on a thread keeps a file open, and Node has only four threads for them. */
const MOST_ON_THREADS = 16;

const readOnThread = promisify(read);
let onThreads = 0;

/** Fills `bytes` from an open file, and gives how many it had. Only a large read gives a promise. */
export function readRange(fd: number, offset: number, bytes: Bytes): number | Promise<number> {
  if (bytes.length >= THREAD_FROM && onThreads < MOST_ON_THREADS) return fillOnThread(fd, offset, bytes);
  let filled = 0;
  for (let count = -1; count !== 0 && filled < bytes.length; filled += count) {
    count = readSync(fd, bytes, filled, nextLength(bytes, filled), offset + filled);
  }
  return filled;
}

/** One call reads less than 2 GiB. */
const nextLength = (bytes: Bytes, filled: number): number => Math.min(bytes.length - filled, 2 ** 30);

async function fillOnThread(fd: number, offset: number, bytes: Bytes): Promise<number> {
  onThreads++;
  try {
    let filled = 0;
    for (let count = -1; count !== 0 && filled < bytes.length; filled += count) {
      count = (await readOnThread(fd, bytes, filled, nextLength(bytes, filled), offset + filled)).bytesRead;
    }
    return filled;
  } finally {
    onThreads--;
  }
}
