import { unpack } from "@loadout/pack";
import { limits } from "../limits.ts";
import { count, print } from "../output.ts";
import { interruptibly, withProgress } from "../progress.ts";

export async function unpackBundle(
  bundle: string,
  { output, overwrite }: { readonly output: string; readonly overwrite?: boolean },
): Promise<void> {
  const files = await interruptibly((signal) =>
    withProgress("Unpacking", (onProgress) =>
      unpack(bundle, output, { overwrite, limits, signal, onProgress }),
    ),
  );
  print([`${output}: ${count(files, "file")}`]);
}
