import { LoadoutError } from "@loadout/common";
import { decodingError } from "../decoding/error.ts";
import type { Codecs, Output } from "./codecs/codec.ts";
import { damaged } from "./errors.ts";
import { type AudioHeader, isSilence } from "./header.ts";
import { Samples } from "./samples.ts";

/** Decodes audio without Web Audio. It never gives more than `header.longest`, nor less than one frame. */
export async function decodeSamples(header: AudioHeader, codecs: Codecs): Promise<Samples> {
  const { codec, sampleRate } = header;
  const load = codecs[codec];
  if (!header.packets || !load) {
    const formats = "WAV, MP3, FLAC, and Ogg with one stream";
    throw new LoadoutError(
      "unsupported",
      `this ${codec} audio needs a browser's decoder; Loadout's own take ${formats}`,
    );
  }
  try {
    const { list, skip = 0, ending } = header.packets();
    const room = Math.max(1, Math.round(header.longest * sampleRate));
    const channels = Array.from({ length: header.channels }, () => new Float32Array(room));
    let length = 0;
    let end: number | undefined;
    const output: Output = (packet, decoded) => {
      if (ending && packet >= ending.from) end ??= length + ending.frames;
      if (decoded.length === 0) return;
      // An MP3 file may change between mono and stereo.
      for (const [i, channel] of channels.entries()) channel.set(decoded[i] ?? decoded[0]!, length);
      length += decoded[0]!.length;
    };
    await (await load()).decode(list, output, header);
    if (length === 0 && !isSilence(header)) throw new Error("no packet could be decoded");
    const trim = (channel: Float32Array): Float32Array => {
      const kept = channel.subarray(skip, Math.min(length, end ?? length));
      return kept.length === room ? channel : kept.length ? kept.slice() : new Float32Array(1);
    };
    return new Samples(channels.map(trim), sampleRate);
  } catch (cause) {
    throw decodingError(cause, damaged());
  }
}
