import { onDemand } from "@loadout/common";
import type { Codecs } from "./codec.ts";

/** The decoders of compressed audio. Node has them all along, and a browser after `import "loadout/codecs"`. */
export const codecs: Codecs = {
  Vorbis: onDemand(() => import("./vorbis.ts")),
  Opus: onDemand(() => import("./opus.ts")),
  MP3: onDemand(() => import("./mp3.ts")),
  FLAC: onDemand(() => import("./flac.ts")),
};
