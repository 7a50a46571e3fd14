import { LoadoutError } from "@loadout/common";
import type { LoadContext } from "../loader.ts";
import { type AudioHeader, damaged } from "./header.ts";
import { Samples } from "./samples.ts";

interface Piece {
  readonly channelData: readonly Float32Array[];
}

interface Decoder {
  decode(bytes: Uint8Array): Piece;
  flush?(): Piece;
  free(): void;
}

const libraries: Record<string, () => Promise<{ decoder(): Decoder | Promise<Decoder> }>> = {
  wav: () => import("@audio/decode-wav"),
  vorbis: () => import("@audio/decode-vorbis"),
  opus: () => import("@audio/decode-opus"),
  mp3: () => import("@audio/decode-mp3"),
  flac: () => import("@audio/decode-flac"),
};

const STEP = 2 ** 16;

/** Decodes audio without Web Audio. It goes in steps, so a false header cannot take it past the limit. */
export async function decodeSamples(file: LoadContext, header: AudioHeader): Promise<Samples> {
  const { codec, channels, sampleRate, duration } = header;
  const library = libraries[codec];
  if (!library) {
    throw new LoadoutError("unsupported", `only a page can decode ${codec} audio; use WAV, Ogg, MP3 or FLAC`);
  }
  file.checkSize(Math.round(duration * sampleRate) * channels * 4);

  const decoder = await (await library()).decoder();
  const pieces: Piece[] = [];
  let length = 0;
  const add = (piece?: Piece): void => {
    if (!piece?.channelData[0]?.length) return;
    pieces.push(piece);
    length += piece.channelData[0].length;
    file.checkSize(length * channels * 4);
  };
  try {
    for (let at = 0; at < file.bytes.length; at += STEP)
      add(decoder.decode(file.bytes.subarray(at, at + STEP)));
    add(decoder.flush?.());
  } catch (cause) {
    throw cause instanceof LoadoutError ? cause : damaged(cause);
  } finally {
    decoder.free();
  }
  const joined = Array.from({ length: channels }, (_, channel) => join(pieces, channel, length));
  return new Samples(joined, sampleRate);
}

function join(pieces: readonly Piece[], channel: number, length: number): Float32Array {
  const samples = new Float32Array(length);
  let at = 0;
  for (const { channelData } of pieces) {
    const part = channelData[channel];
    if (!part) throw damaged();
    samples.set(part, at);
    at += part.length;
  }
  return samples;
}
