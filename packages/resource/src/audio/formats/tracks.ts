import { viewOf } from "@loadout/common";
import { tagAt } from "../../binary.ts";
import { blockSizeAt, streamInfoAt } from "./flac.ts";

/** The audio inside an Ogg, WebM or MP4 file, as its codec's first header describes it. */
export interface Track {
  readonly codec: string;
  readonly channels: number;
  readonly sampleRate: number;
  /** The most frames that any packet decodes to. */
  readonly mostFrames: number;
  /** The frames of the packet at an offset, if the codec makes that easy to tell. */
  readonly framesAt?: (bytes: Uint8Array, at: number) => number;
  /** How many of its packets in an Ogg file are headers. */
  readonly headers?: number;
  /** Frames to drop at the start. */
  readonly skip?: number;
}

/** 120 ms. */
export const LONGEST_OPUS_PACKET = 5760;

/** Reads the first header of Vorbis, Opus or FLAC. Gives nothing for any other codec. */
export function trackOf(header: Uint8Array): Track | undefined {
  const view = viewOf(header);
  if (header[0] === 1 && tagAt(header, 1) === "vorb") {
    // A packet gives half a block, and the larger of the two block sizes is a power of 2 in 4 bits.
    const mostFrames = 2 ** (view.getUint8(28) >> 4) / 2;
    return {
      codec: "Vorbis",
      channels: header[11]!,
      sampleRate: view.getUint32(12, true),
      mostFrames,
      headers: 3,
    };
  }
  if (tagAt(header, 0) === "Opus") {
    const fixed = { sampleRate: 48000, mostFrames: LONGEST_OPUS_PACKET, framesAt: opusFramesAt, headers: 2 };
    return { codec: "Opus", channels: header[9]!, skip: view.getUint16(10, true), ...fixed };
  }
  // In Ogg, 9 bytes come before FLAC's own start.
  const start = [0, 9].find((at) => tagAt(header, at) === "fLaC");
  return start === undefined
    ? undefined
    : { codec: "FLAC", ...streamInfoAt(header, start + 8), framesAt: blockSizeAt };
}

// A packet starts with 5 bits that give the length of its parts and, in the lowest 2, their number: one, two,
// two, or what the next byte says (RFC 6716, section 3.1).
function opusFramesAt(bytes: Uint8Array, at: number): number {
  const [config, code] = [bytes[at]! >> 3, bytes[at]! & 3];
  const length =
    config >= 16 ? 120 << (config & 3) : config >= 12 ? 480 << (config & 1) : (config & 3) * 960 || 480;
  return Math.min(LONGEST_OPUS_PACKET, length * (code === 3 ? bytes[at + 1]! & 63 : code ? 2 : 1));
}
