// A mod's picture that matches no path or name may replace a frame. Only the atlases' data can tell.

import { type ArchiveFile, type BundleFile, isAssetFolder, topFolderOf } from "@loadout/bundle";
import { onDemand } from "@loadout/common";
import type { AtlasLimits } from "../sheets/atlases.ts";
import type { FrameContest, FrameSurvey } from "../sheets/survey.ts";
import type { Layer } from "../stack/layer.ts";
import type { Stack } from "../stack/stack.ts";
import { Lookalikes } from "./lookalikes.ts";

const loadSurvey = onDemand(() => import("../sheets/survey.ts"));

/** Whether a picture lies where pictures for frames do, and not among the game's own, as "gfx/new.png" does. */
export function looksLikeFrame({ folded }: BundleFile, game: readonly Layer[]): boolean {
  if (!isAssetFolder(topFolderOf(folded))) return true;
  for (let end = folded.indexOf("/"); end > 0; end = folded.indexOf("/", end + 1)) {
    const folder = folded.slice(0, end);
    if (game.some(({ catalog }) => catalog.files.named(folder) || catalog.find("sheet", folder, folder)))
      return true;
  }
  return false;
}

/** The frames that the mods of a stack replace. It knows of none until `survey` has resolved. */
export class Frames {
  contests: readonly FrameContest[] = [];
  readonly #stack: Stack;
  readonly #limits: AtlasLimits;
  /** By the stored file, since a wrapped pack's picture has another path from each root. */
  readonly #byPicture = new Map<ArchiveFile, FrameContest[]>();
  #surveying: Promise<FrameSurvey | undefined> | undefined;
  #lookalikes: Lookalikes | undefined;

  constructor(stack: Stack, limits: AtlasLimits) {
    this.#stack = stack;
    this.#limits = limits;
  }

  /** Reads the atlases, once. Gives the frames' paths to search, or `undefined` if an atlas is out of reach. */
  async survey(): Promise<Lookalikes | undefined> {
    this.#surveying ??= this.#read().catch(() => undefined);
    const survey = await this.#surveying;
    this.#lookalikes ??= survey && Lookalikes.of(survey.paths(), true);
    return this.#lookalikes;
  }

  async #read(): Promise<FrameSurvey> {
    for (const { catalog } of this.#stack.game) await catalog.readAll();
    const survey = await (await loadSurvey()).surveyFrames(this.#stack, this.#limits);
    this.contests = survey.contests;
    for (const contest of survey.contests) {
      for (const { file } of contest.offers)
        if (!this.#byPicture.get(file.stored)?.push(contest)) this.#byPicture.set(file.stored, [contest]);
    }
    return survey;
  }

  contestsOf({ stored }: BundleFile): readonly FrameContest[] {
    return this.#byPicture.get(stored) ?? [];
  }
}
