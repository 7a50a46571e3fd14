import { padded, TAR_END } from "@loadout/archive";
import { type Bytes, concat } from "@loadout/common";
import { pack } from "tar-stream";
import { copyFile, type Writer } from "./writer.ts";

/** An entry's header, with a pax record before it if the name needs one. It has no time and no owner. */
export function tarHeader(name: string, size: number): Promise<Bytes> {
  return new Promise((resolve, reject) => {
    const stream = pack();
    stream.on("error", reject).once("readable", () => {
      const parts: Uint8Array[] = [];
      for (let part = stream.read(); part; part = stream.read()) parts.push(part as Uint8Array);
      resolve(concat(parts));
    });
    stream.entry({ name, size, type: "file", mode: 0o644, mtime: new Date(0) });
  });
}

export const writeTar: Writer = async (job) => {
  for (const file of job.groups.flat()) {
    job.output.append(await tarHeader(file.path, file.size));
    await copyFile(file, job);
    job.output.append(new Uint8Array(padded(file.size) - file.size));
  }
  job.output.append(new Uint8Array(TAR_END));
  return undefined;
};
