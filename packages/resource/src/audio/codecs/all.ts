import { onDemand } from "@loadout/common";
import type { AudioHeader } from "../header.ts";
import type { Samples } from "../samples.ts";
import type { Codecs } from "./codec.ts";

const loadOwnDecoding = onDemand(() => import("../own-decoding.ts"));

const codecs: Codecs = {
  WAV: onDemand(() => import("./wav.ts")),
  Vorbis: onDemand(() => import("./vorbis.ts")),
  Opus: onDemand(() => import("./opus.ts")),
  MP3: onDemand(() => import("./mp3.ts")),
  FLAC: onDemand(() => import("./flac.ts")),
};

/** Decodes with Loadout's own decoders. Node has them all along, and a browser after `import "loadout/codecs"`. */
export const decodeSamples = async (header: AudioHeader): Promise<Samples> =>
  (await loadOwnDecoding()).decodeSamples(header, codecs);
