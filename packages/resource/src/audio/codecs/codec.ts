import type { AudioHeader } from "../header.ts";

/** Takes the samples of each channel that came from the packet at an index. They are copied at once. */
export type Output = (packet: number, channels: readonly Float32Array[]) => void;

/** A decoder of Loadout's own, for where the browser's is missing or fails. */
export interface Codec {
  decode(packets: readonly Uint8Array[], output: Output, header: AudioHeader): void | Promise<void>;
}

/** Loaders of codecs, by the name in an `AudioHeader`. */
export type Codecs = Readonly<Record<string, () => Promise<Codec>>>;

/** Splits a heap's samples, in which each channel follows the one before, into channels. */
export const channelsAt = (
  heap: ArrayBufferLike,
  at: number,
  channels: number,
  frames: number,
): Float32Array[] =>
  Array.from({ length: channels }, (_, channel) => new Float32Array(heap, at + channel * frames * 4, frames));
