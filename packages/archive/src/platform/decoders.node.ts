import { type RareDecoders, rareDecoders } from "../formats/rare-decoders.ts";

/** Node has them all, with no import. */
export const decoders: Partial<RareDecoders> = rareDecoders;
