import { type Bytes, LoadoutError } from "@loadout/common";
import type { Bundle } from "@loadout/manager";
import { Zip, ZipPassThrough } from "fflate";

/** fflate writes no Zip64. */
const MOST_FILES = 65_534;
const MOST_BYTES = 2 ** 32 - 2 ** 26;
const READS_AT_ONCE = 8;
/** The bytes move into a Blob, which a browser can keep on disk, whenever there are this many. */
const BLOB_BYTES = 16 * 2 ** 20;

/** Writes a mod's files into a zip, which opens by its index alone, whatever format they came in. */
export async function zipOf(mod: Bundle): Promise<Blob> {
  const files = mod.files();
  if (files.length > MOST_FILES || files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) {
    const message = `${mod.location} has over 65,534 files or about 4 GB. Zip it, and install the zip.`;
    throw new LoadoutError("limit", message);
  }
  const blobs: Blob[] = [];
  const chunks: Bytes[] = [];
  let gathered = 0;
  const zip = new Zip((error, chunk, last) => {
    if (error) throw error;
    chunks.push(chunk as Bytes);
    gathered += chunk.length;
    if (gathered < BLOB_BYTES && !last) return;
    blobs.push(new Blob(chunks.splice(0)));
    gathered = 0;
  });
  for (let at = 0; at < files.length; at += READS_AT_ONCE) {
    const paths = files.slice(at, at + READS_AT_ONCE).map(({ path }) => path);
    for (const [i, bytes] of (await Promise.all(paths.map((path) => mod.read(path)))).entries()) {
      const entry = new ZipPassThrough(paths[i]!);
      zip.add(entry);
      entry.push(bytes, true);
    }
  }
  zip.end();
  return new Blob(blobs);
}
