// `import "loadout/codecs"` gives WAV, Vorbis, Opus, MP3 and FLAC to a worker, or to a browser that lacks one.
// Each decoder is fetched when it is first needed.
import { extras } from "#audio";
import { decodeSamples } from "./audio/codecs/all.ts";

extras.decodeSamples = decodeSamples;
