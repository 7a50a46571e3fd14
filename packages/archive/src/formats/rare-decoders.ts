import { onDemand } from "@loadout/common";

/** The decoders that are too large, and too seldom needed, to be in every game's build. */
export const rareDecoders = {
  bzip2: onDemand(() => import("./bzip2.ts")),
  xz: onDemand(() => import("./xz.ts")),
  Deflate64: onDemand(() => import("./deflate64.ts")),
};

export type RareDecoders = typeof rareDecoders;
