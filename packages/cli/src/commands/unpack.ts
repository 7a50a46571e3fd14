import { unpack } from "@loadout/pack";
import { limits } from "../limits.ts";
import { count, print } from "../output.ts";
import { interruptibly, withProgress } from "../progress.ts";

interface Options {
  readonly output: string;
  readonly overwrite?: boolean;
  readonly frames?: boolean;
}

export async function unpackBundle(bundle: string, { output, overwrite, frames }: Options): Promise<void> {
  const files = await interruptibly(async (signal) => {
    const source = frames ? await (await import("./unpack-frames.ts")).framesOf(bundle, signal) : bundle;
    return withProgress("Unpacking", (onProgress) =>
      unpack(source, output, { overwrite, limits, signal, onProgress }),
    );
  });
  print([`${output}: ${count(files, frames ? "frame" : "file")}`]);
}
