import { randomUUID } from "node:crypto";
import { open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readFileRange } from "../file.node.ts";
import type { Spill } from "../spool.ts";

/** A temporary file that has no name, so that not even a crash leaves it behind. */
export async function createSpill(): Promise<Spill> {
  const path = join(tmpdir(), `loadout-${randomUUID()}`);
  const file = await open(path, "wx+", 0o600);
  await unlink(path);
  return {
    async append(chunks) {
      for (const chunk of chunks) await file.appendFile(chunk);
    },
    read: (offset, length) => readFileRange(file, offset, length),
    close: () => file.close(),
  };
}
