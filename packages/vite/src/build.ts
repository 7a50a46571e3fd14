import { createHash } from "node:crypto";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Entry, type LoadoutError, openBundle } from "@loadout/manager";
import { pack } from "@loadout/pack";
import { checkedEntries } from "./mistyped.ts";
import type { BundleFolder } from "./options.ts";

/** A folder as a build ships it. */
export interface PackedBundle {
  readonly name: string;
  readonly fileName: string;
  readonly bytes: Uint8Array;
  readonly entries: readonly Entry[];
  /** What a build in watch mode has to follow. */
  readonly inputs: readonly string[];
}

/**
 * A letter and five letters or digits. That reads as an extension, so `base.k3f9ab.tgz` is
 * registered as "base", the name that it has in development.
 */
function shortHash(bytes: Uint8Array): string {
  const number = createHash("sha256").update(bytes).digest().readUIntBE(0, 6);
  return (10 * 36 ** 5 + (number % (26 * 36 ** 5))).toString(36);
}

export async function packFolder(
  { name, path, together, ownTypes }: BundleFolder,
  onWarning: (warning: LoadoutError) => void,
): Promise<PackedBundle> {
  const scratch = await mkdtemp(join(tmpdir(), "loadout-vite-"));
  try {
    const output = join(scratch, `${name}.tgz`);
    await pack(path, output, { together, onWarning });
    const bytes = await readFile(output);
    const bundle = await openBundle(bytes);
    const inputs = bundle.files().map((file) => join(path, file.path));
    const entries = await checkedEntries(bundle, path, ownTypes).finally(() => bundle.close());
    return { name, fileName: `${name}.${shortHash(bytes)}.tgz`, bytes, entries, inputs };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
