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
 * Eight hex digits that begin with a letter. A bundle's name leaves such a hash out, so `base.f3c9a10b.tgz` is
 * registered as "base", the name that it has in development.
 */
function shortHash(bytes: Uint8Array): string {
  const number = createHash("sha256").update(bytes).digest().readUIntBE(0, 6);
  return (10 * 16 ** 7 + (number % (6 * 16 ** 7))).toString(16);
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
