import type { Folder } from "@loadout/bundle";
import { LoadoutError, printWarning, resolveLimits } from "@loadout/common";
import { spritesOf } from "@loadout/manager/sprites";
import { limits } from "../limits.ts";
import { withStack } from "../stack.ts";

/** The frames of a bundle's atlases, as a folder to unpack. */
export async function framesOf(source: string, signal: AbortSignal): Promise<Folder> {
  const onProblem = (message: string): void => printWarning(new LoadoutError("bad-resource", message));
  const sprites = await withStack([source], (manager) =>
    spritesOf(manager.bundles()[0]!, { limits: resolveLimits(limits), signal, onProblem }),
  );
  if (sprites.size === 0)
    throw new LoadoutError(
      "not-found",
      `${source} has no frames to write. Without --frames, its files are unpacked.`,
    );
  return {
    name: "frames",
    list: async () => Array.from(sprites, ([path, png]) => ({ path, size: png.length })),
    read: async (path) => sprites.get(path)!,
  };
}
