import { decoder } from "@audio/decode-wav";
import { concat, viewOf } from "@loadout/common";
import type { Codec } from "./codec.ts";

const PIECE_BYTES = 2 ** 16;
const ascii = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Takes the data of a WAV file's two chunks. The library gets them as a file with no quirks. */
export const decode: Codec["decode"] = ([format, data], output, { channels }) => {
  const start = concat([ascii("RIFF....WAVEfmt ...."), format!, ascii("data\0\0\0\0")]);
  const view = viewOf(start);
  view.setUint32(16, format!.length, true);
  // Tools get the bytes of a block wrong where they follow from the bits of a sample, and browsers ignore them.
  const sampleBytes = Math.ceil(view.getUint16(34, true) / 8);
  if (view.getUint16(34, true) > 4) {
    view.setUint16(32, sampleBytes * channels, true);
    view.setUint16(34, sampleBytes * 8, true);
  }
  const wav = decoder();
  wav.decode(start);
  for (let at = 0; at < data!.length; at += PIECE_BYTES) {
    output(1, wav.decode(data!.subarray(at, at + PIECE_BYTES)).channelData);
  }
};
