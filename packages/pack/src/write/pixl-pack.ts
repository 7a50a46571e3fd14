import { headerSize, MOST_DESCRIPTOR_BYTES } from "@loadout/archive";
import { LoadoutError, quote, viewOf } from "@loadout/common";
import { copyFile, type Writer } from "./writer.ts";

const MOST_ENTRIES = 0xffff;

function refuse(what: string): never {
  throw new LoadoutError("limit", `a pixl-pack cannot hold ${what}. Pack it as .tgz.`);
}

export const writePixlPack: Writer = async (job) => {
  const files = job.groups.flat();
  if (files.length === 0) return undefined;
  if (files.length > MOST_ENTRIES) refuse(`${files.length} files, only ${MOST_ENTRIES}`);
  const descriptors = files.map(({ path }) => {
    const descriptor = new TextEncoder().encode(`${path}\0`);
    if (descriptor.length > MOST_DESCRIPTOR_BYTES + 1) refuse(`${quote(path)}, a name of over 255 bytes`);
    return descriptor;
  });

  const header = new Uint8Array(headerSize(files.length));
  const view = viewOf(header);
  view.setUint16(0, files.length, true);
  let offset = 0;
  for (const [i, file] of files.entries()) {
    const size = descriptors[i]!.length + file.size;
    view.setBigUint64(i === 0 ? 2 : headerSize(i), BigInt(size), true);
    if (i > 0) view.setBigUint64(headerSize(i) + 8, BigInt(offset), true);
    offset += size;
  }
  job.output.append(header);
  for (const [i, file] of files.entries()) {
    job.output.append(descriptors[i]!);
    await copyFile(file, job);
  }
  return undefined;
};
