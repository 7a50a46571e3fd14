// Each element is an ID, a length and data, which may be more elements. IDs and lengths take one byte more
// for each 0 bit at their start.
import { type Bytes, viewOf } from "@loadout/common";
import { cutShort } from "../../binary.ts";
import { noAudio, unplayable } from "../errors.ts";
import type { AudioHeader } from "../header.ts";
import { type Track, trackOf } from "./tracks.ts";

/** Segment, Info, Tracks, Cluster and BlockGroup: the elements on the way to those below. */
const PARENTS = [0x18538067, 0x1549a966, 0x1654ae6b, 0x1f43b675, 0xa0];
const TICK_NANOSECONDS = 0x2ad7b1;
const DURATION_TICKS = 0x4489;
const TRACK = 0xae;
const TRACK_NUMBER = 0xd7;
const TRACK_TYPE = 0x83;
const CODEC_HEADERS = 0x63a2;
const BLOCKS = [0xa3, 0xa1];
const AUDIO = 2;

interface Entry {
  type?: number;
  track?: Track;
  mostFrames: number;
}

const numberOf = (bytes: Uint8Array): number => bytes.reduce((value, byte) => value * 256 + byte, 0);
const widthAt = (bytes: Uint8Array, at: number): number => Math.clz32(bytes[at]!) - 23;

/** A length, without the bit that marks its width. */
function lengthAt(bytes: Uint8Array, at: number): number {
  const width = widthAt(bytes, at);
  return bytes
    .subarray(at + 1, at + width)
    .reduce((value, byte) => value * 256 + byte, bytes[at]! & (255 >> width));
}

export function webmHeader(bytes: Bytes): AudioHeader {
  const entries: Entry[] = [];
  const byNumber = new Map<number, Entry>();
  let [tick, ticks, at] = [1e6, 0, 0];
  while (at < bytes.length) {
    const id = numberOf(bytes.subarray(at, (at += widthAt(bytes, at))));
    const length = lengthAt(bytes, at);
    at += widthAt(bytes, at);
    if (id === TRACK) entries.push({ mostFrames: 0 });
    if (id === TRACK || PARENTS.includes(id)) continue;
    const data = bytes.subarray(at, (at += length));
    const entry = entries.at(-1);
    if (BLOCKS.includes(id)) addBlock(byNumber.get(lengthAt(data, 0)), data);
    else if (id === TICK_NANOSECONDS) tick = numberOf(data);
    else if (id === DURATION_TICKS)
      ticks = length === 4 ? viewOf(data).getFloat32(0) : viewOf(data).getFloat64(0);
    else if (entry && id === TRACK_NUMBER) byNumber.set(numberOf(data), entry);
    else if (entry && id === TRACK_TYPE) entry.type = numberOf(data);
    else if (entry && id === CODEC_HEADERS) entry.track = trackOf(firstHeader(data));
  }

  const isCut = at > bytes.length;
  const audio = entries.filter(({ type }) => type === AUDIO);
  if (audio.length === 0) throw isCut || entries.length === 0 ? cutShort() : noAudio();
  let [channels, longest] = [0, 0];
  for (const { track, mostFrames } of audio) {
    if (!track) throw unplayable("a WebM file with neither Opus nor Vorbis");
    channels = Math.max(channels, track.channels);
    longest = Math.max(longest, mostFrames / track.sampleRate);
  }
  const { codec, sampleRate } = audio[0]!.track!;
  // What a browser records has no duration.
  const duration = ticks > 0 ? Math.min((ticks * tick) / 1e9, longest) : longest;
  const mimeType = `audio/webm; codecs=${codec.toLowerCase()}`;
  return { codec, bytes, mimeType, channels, sampleRate, duration, longest, isCut };
}

// Vorbis's three headers follow a 2 and the lengths of the first two, in which each 255 asks for another byte.
function firstHeader(headers: Uint8Array): Uint8Array {
  if (headers[0] !== 2) return headers;
  let at = 2;
  while (headers[at] === 255) at++;
  return headers.subarray(at + 1);
}

// A block is: its track, a time (2), flags, and one packet or, with flag 2 or 4, a count less one and several.
function addBlock(entry: Entry | undefined, block: Uint8Array): void {
  if (!entry?.track) return;
  const { framesAt, mostFrames } = entry.track;
  const at = widthAt(block, 0) + 3;
  if (at >= block.length) return;
  entry.mostFrames +=
    block[at - 1]! & 6 ? (block[at]! + 1) * mostFrames : (framesAt?.(block, at) ?? mostFrames);
}
