import { LoadoutError } from "@loadout/common";

/** The warning for audio that is cut, which plays as far as it goes. */
export const CUT_SHORT = "the file is cut short, so a part of it is missing; copy or export it again";

/** The error for audio that is there but wrong. */
export const damaged = (): Error => new Error("the audio is damaged");

/** The error for a format that neither Chromium nor Loadout decodes. */
export const unplayable = (what: string): Error =>
  new Error(`it is ${what}, which not every browser plays; export it as Ogg Vorbis, MP3 or plain WAV`);

/** The error for a video with no sound track. A preload passes over a loose file that gives it. */
export const noAudio = (): Error => new LoadoutError("not-found", "it has no audio");
