// A mod's frame is painted only into an atlas that a bundle has. For one on the server it is too late:
// an engine may ask for the picture before the data that says where the frames are.

import { fold, insideOf, isAssetFolder, nameOf } from "@loadout/bundle";
import { type Bytes, LoadoutError, quote, resolveLimits } from "@loadout/common";
import type { Bundle, Manager } from "@loadout/manager";
import { isPicture } from "@loadout/resource";
import { readSheetSource } from "@loadout/resource/sheets";

/** The same for a frame and its picture, which may have another extension, and has "_" for characters such as ":". */
const keyOf = (name: string): string =>
  isPicture(name) && nameOf(name) !== name ? keyOf(nameOf(name)) : fold(name).replace(/[<>:"|?*]/g, "_");

/** A warning for each mod that has pictures for the frames in `data`. It rejects if that is no atlas. */
export async function missedFrames(manager: Manager, path: string, data: Blob): Promise<LoadoutError[]> {
  const packs = manager
    .bundles()
    .map((bundle) => ({ bundle, all: picturesIn(bundle) }))
    .filter(({ all }) => all.length > 0);
  if (packs.length === 0) return [];
  const keys = await framePaths(path, new Uint8Array(await data.arrayBuffer()));
  const warnings: LoadoutError[] = [];
  for (const { bundle, all } of packs) {
    const pictures = all.filter((picture) => keys.has(keyOf(picture)));
    const [first] = pictures;
    if (!first || (await isGames(manager, first))) continue;
    const others = pictures.length > 1 ? ` and ${pictures.length - 1} more` : "";
    const message =
      `${bundle.name}: ${quote(first)}${others} cannot replace frames of ${quote(path)}, which is in no bundle. ` +
      `The game's maker can allow it by packing that atlas with "loadout pack", and registering the bundle.`;
    warnings.push(new LoadoutError("unsupported", message, { bundle: bundle.name, path: first }));
  }
  return warnings;
}

/** The keys of the paths at which a picture would replace a frame. */
async function framePaths(path: string, bytes: Bytes): Promise<Set<string>> {
  const file = { name: nameOf(path), path, bytes, params: [], limits: resolveLimits() };
  const { pages, folders } = await readSheetSource(
    { ...file, read: async () => bytes, exists: () => true, checkSize() {}, warn() {} },
    { alone: true },
  );
  const prefixes = ["", ...folders.map((folder) => `${keyOf(folder)}/`)];
  const frames = pages.flatMap(({ frames = [] }) => frames.map(({ name }) => keyOf(name)));
  return new Set(prefixes.flatMap((prefix) => frames.map((frame) => prefix + frame)));
}

/** With no bundle of the game to compare it with, a mod may still be wrapped in a folder of its own. */
function picturesIn(bundle: Bundle): string[] {
  const { catalog, contents } = insideOf(bundle)!;
  if (!catalog.loose) return [];
  const inner = contents.innerRoots.filter(({ wrapper }) => !isAssetFolder(wrapper.folder));
  const files = [catalog, ...inner.map((root) => root.catalog)].flatMap((root) => root.files.all());
  return [...new Set(files.map(({ path }) => path).filter(isPicture))];
}

/** A picture at the path of one of the game's files replaces that file, and no frame. */
function isGames(manager: Manager, path: string): Promise<boolean> {
  return manager.read(path, { mods: false }).then(
    () => true,
    () => false,
  );
}
