// `import "loadout/archives"` lets a browser unpack xz, bzip2 and Deflate64. Each decoder is fetched when it is first needed.
import { decoders } from "#decoders";
import { rareDecoders } from "./formats/rare-decoders.ts";

Object.assign(decoders, rareDecoders);
