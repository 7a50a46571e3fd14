// The frames that the packs of a whole stack replace, for `problems` and `conflicts`.

import { fold } from "@loadout/bundle";
import { pace } from "@loadout/common";
import { filesAt, type Supplied } from "../stack/resolve.ts";
import type { Stack } from "../stack/stack.ts";
import { type AtlasLimits, atlasesOf } from "./atlases.ts";
import { fileNameOf, frameOffers, isHiddenBy, picturePacks } from "./frame-offers.ts";

/** The pictures that are offered for one frame. */
export interface FrameContest {
  readonly sheet: string;
  readonly frame: string;
  /** The highest pack's first. */
  readonly offers: readonly Supplied[];
  /** The picture of the frame's page. */
  readonly page: Supplied;
  /** The offers that lie below that picture. */
  readonly hidden: readonly Supplied[];
}

export interface FrameSurvey {
  readonly contests: readonly FrameContest[];
  /** Every path at which a picture would replace a frame. */
  paths(): string[];
}

/** It reads each bundle's atlases once, and nothing unless a loose pack has pictures. */
export async function surveyFrames(stack: Stack, limits: AtlasLimits): Promise<FrameSurvey> {
  const contests: FrameContest[] = [];
  const named: [sheet: string, frames: readonly { readonly name: string }[]][] = [];
  for (const layer of picturePacks(stack).size > 0 ? stack.layers : []) {
    for (const { entry, folders, pages } of await atlasesOf(layer, limits)) {
      for (const { imagePath, frames: listFrames } of pages) {
        await pace();
        const frames = await listFrames();
        named.push([entry.name, frames]);
        const byFrame = new Map<string, Supplied[]>();
        for (const offer of frameOffers(stack, { imagePath, folders, frames }))
          if (!byFrame.get(offer.frame)?.push(offer)) byFrame.set(offer.frame, [offer]);
        const page = filesAt(stack, imagePath)[0]!;
        for (const [frame, offers] of byFrame)
          contests.push({
            sheet: entry.name,
            frame,
            offers,
            page,
            hidden: offers.filter((it) => isHiddenBy(it, page)),
          });
      }
    }
  }
  const paths = (): string[] => {
    const all = named.flatMap(([sheet, frames]) =>
      frames.flatMap(({ name }) => [
        `${fileNameOf(name)}.png`,
        `${fileNameOf(sheet)}/${fileNameOf(name)}.png`,
      ]),
    );
    return [...new Map(all.map((path) => [fold(path), path])).values()];
  };
  return { contests, paths };
}
