import { padded, TAR_END, tarEncoder } from "@loadout/archive";
import { concat } from "@loadout/common";
import { copyFile, type Writer } from "./writer.ts";

const NO_TIME = new Date(0);

const encode = (name: string, size: number, type: string): Uint8Array | null =>
  tarEncoder.encode({ name, size, type, mode: 0o644, uid: 0, gid: 0, mtime: NO_TIME });

/** An entry's header, with a pax record before it if the name needs one. It has no time and no owner. */
export function tarHeader(name: string, size: number): Uint8Array {
  const plain = encode(name, size, "file");
  if (plain) return plain;
  const pax = tarEncoder.encodePax({ name });
  const padding = new Uint8Array(padded(pax.length) - pax.length);
  return concat([
    encode("PaxHeader", pax.length, "pax-header")!,
    pax,
    padding,
    encode("PaxHeader", size, "file")!,
  ]);
}

export const writeTar: Writer = async (job) => {
  for (const file of job.groups.flat()) {
    job.output.append(tarHeader(file.path, file.size));
    await copyFile(file, job);
    job.output.append(new Uint8Array(padded(file.size) - file.size));
  }
  job.output.append(new Uint8Array(TAR_END));
  return undefined;
};
