import type { BundleFile } from "@loadout/bundle";
import type { Layer } from "../stack/layer.ts";
import type { Stack } from "../stack/stack.ts";

/** Which of a mod's pictures replace a frame of a sheet. They match no path or name of the game's. */
export async function findFrames(
  _stack: Stack,
  _layer: Layer,
  _pictures: readonly BundleFile[],
): Promise<Set<BundleFile>> {
  return new Set();
}
