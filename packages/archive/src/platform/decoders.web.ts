import type { RareDecoders } from "../formats/rare-decoders.ts";

/** What `loadout/archives` has added. */
export const decoders: Partial<RareDecoders> = {};
