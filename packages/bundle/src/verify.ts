import type { JobOptions } from "@loadout/archive";
import { describe, inParallel, LoadoutError, listProblems, pace } from "@loadout/common";
import type { OpenBundle } from "./bundle.ts";

/** Reads every file, then has the archive check what lies between them. */
export async function verify(bundle: OpenBundle, { signal, onProgress }: JobOptions): Promise<void> {
  const { archive } = bundle;
  const { files } = archive;
  // This checks the lines of a manifest that nobody has asked for yet.
  bundle.catalog.entries();
  const failures: unknown[] = [];
  const plan = await archive.planReads?.(files);
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let loaded = 0;
  await inParallel(files, 4, async (file) => {
    await pace();
    try {
      await bundle.readStored(file, { plan, signal });
    } catch (error) {
      failures.push(error);
    }
    signal?.throwIfAborted();
    loaded += file.size;
    onProgress?.({ loaded, total });
  }).finally(() => plan?.close());
  if (failures.length === 0) return archive.verify?.();
  const code = failures[0] instanceof LoadoutError ? failures[0].code : "bad-archive";
  const message = listProblems([...new Set(failures.map(describe))]);
  throw new LoadoutError(code, message, { cause: new AggregateError(failures) });
}
