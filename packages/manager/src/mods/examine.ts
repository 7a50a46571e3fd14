import { fold } from "@loadout/bundle";
import { isPicture } from "@loadout/resource";
import { type Effect, effectsOf } from "./effects.ts";
import { type Frames, looksLikeFrame } from "./frames.ts";
import { findNearMisses, folderOf, type NearMiss, type Search } from "./near-misses.ts";

/** What each file of a bundle does, and which are probably mistakes. */
export interface Examination {
  readonly effects: readonly Effect[];
  readonly nearMisses: ReadonlyMap<Effect, NearMiss>;
}

const isUnknownPicture = ({ file, line, isUnknown }: Effect): boolean =>
  isUnknown && !line && isPicture(file.folded);

const mayBeMisnamed = ({ file, line, isUnknown }: Effect): boolean =>
  isUnknown && (line !== undefined || !file.folded.includes("/"));

/** It reads the game's atlases only for a bundle whose pictures may be frames. */
export async function examine(search: Search, frames: Frames): Promise<Examination> {
  const { stack, layer, game } = search;
  const all = effectsOf(stack, layer, game);
  // Names are searched in the game's whole manifest, which is read in steps so that a running game stays smooth.
  if (all.some(mayBeMisnamed)) for (const { catalog } of game) if (!catalog.loose) await catalog.readAll();
  const nearMisses = findNearMisses(search, all);
  const mayBeFrame = (effect: Effect): boolean => {
    if (!isUnknownPicture(effect)) return false;
    // A frame's name may have a folder of any name in it, so rule that out before calling the folder wrong.
    const meant = nearMisses.get(effect)?.meant;
    const isInWrongFolder = meant !== undefined && folderOf(fold(meant)) !== folderOf(effect.file.folded);
    return isInWrongFolder || looksLikeFrame(effect.file, game);
  };
  if (!all.some(mayBeFrame)) return { effects: all, nearMisses };

  const framePaths = await frames.survey();
  const effects = all.map((effect): Effect => {
    if (!isUnknownPicture(effect)) return effect;
    if (frames.contestsOf(effect.file).length > 0) return { ...effect, kind: "replaces", isUnknown: false };
    // While the atlases cannot be read, any picture may be a frame.
    return framePaths ? effect : { ...effect, isUnknown: false };
  });
  return { effects, nearMisses: findNearMisses({ ...search, framePaths }, effects) };
}
