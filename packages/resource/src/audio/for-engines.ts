import type { Bytes } from "@loadout/common";
import type { LoadContext } from "../loader.ts";
import { openAudio } from "./audio-resource.ts";
import { isSilence } from "./header.ts";
import { Samples } from "./samples.ts";
import { decodeSound } from "./sound.ts";
import { toWav } from "./to-wav.ts";

/** A mod's audio for a game's own loader: a plain WAV file in place of one that only Loadout would decode. */
export async function audioForEngines(file: LoadContext): Promise<Bytes> {
  const header = await openAudio(file);
  if (isSilence(header)) return toWav(new Samples([new Float32Array(480)], 48000));
  return header.mimeType ? file.bytes : toWav((await decodeSound(file, header))[0]);
}
