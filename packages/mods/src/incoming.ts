import { locationOf } from "@loadout/bundle";
import { LoadoutError, startsWith } from "@loadout/common";
import type { Bundle, BundleSource, Manager } from "@loadout/manager";
import { fileOf } from "#store";
import type { NewFile } from "./store/store.ts";
import { zipOf } from "./zip.ts";

/** A mod on its way into the library. Bytes without a manifest have no name. */
export type Incoming = Omit<NewFile, "name"> & { readonly name: string | undefined };

/** The source itself, if it is a zip of this mod alone. Such a file is stored as it is. */
async function ownZip(source: BundleSource, mod: Bundle): Promise<Blob | undefined> {
  if (mod.location.startsWith(`${locationOf(source)}/`)) return undefined;
  const isBytes = source instanceof ArrayBuffer || ArrayBuffer.isView(source);
  const file = isBytes ? new Blob([source as ArrayBuffer]) : await fileOf(source);
  if (!file || !startsWith(new Uint8Array(await file.slice(0, 4).arrayBuffer()), "PK\x03\x04"))
    return undefined;
  await mod.verify();
  return file;
}

/** Reads all of a source, so that a damaged download replaces nothing, and gives a zip for each mod in it. */
export async function takeIn(
  manager: Manager,
  source: BundleSource,
  name: string | undefined,
): Promise<Incoming[]> {
  const mods = await manager.splitMods(source, { name });
  try {
    const incoming: Incoming[] = [];
    for (const mod of mods) {
      if (mod.files().length === 0) throw new LoadoutError("bad-archive", `${mod.location} has no files.`);
      const zip = (mods.length === 1 && (await ownZip(source, mod))) || (await zipOf(mod));
      // A generated name counts from 1 at each start, and would replace another mod.
      const isGenerated =
        !name && !mod.metadata.name && mod.location === mod.name && /^bundle-\d+$/.test(mod.name);
      incoming.push({ name: isGenerated ? undefined : mod.name, zip });
    }
    return incoming;
  } finally {
    await Promise.all(mods.map((mod) => mod.close()));
  }
}
