// Each page is: "OggS", version, flags, frames so far (8), stream (4), number (4), CRC (4), a count of
// segments, their lengths, their data. A segment of under 255 bytes ends a packet. A file may interleave
// streams, as with cover art, and may go on with new ones after the first have ended.
import { type Bytes, concat, viewOf } from "@loadout/common";
import { cutShort, tagAt } from "../../binary.ts";
import { damaged, noAudio, unplayable } from "../errors.ts";
import type { AudioHeader, Packets } from "../header.ts";
import { type Track, trackOf } from "./tracks.ts";
import { vorbisFrames } from "./vorbis.ts";

const STARTS_STREAM = 2;

/** One stream of audio, and what its pages add up to. */
interface Stream {
  track: Track;
  readonly pages: Uint8Array[];
  packets: number;
  mostFrames: number;
  /** The frames so far at its start and at its end. A part of a recording does not start at 0. */
  start?: number;
  end: number;
}

export function oggHeader(bytes: Bytes): AudioHeader {
  const streams: Stream[] = [];
  const byNumber = new Map<number, Stream>();
  let isCut = false;
  for (let at = 0; at >= 0 && at < bytes.length; ) {
    if (tagAt(bytes, at) !== "OggS") {
      at = bytes.indexOf(0x4f, at + 1);
      continue;
    }
    const lengths = lengthsOf(bytes.subarray(at));
    const end = lengths.reduce((sum, length) => sum + length, at + 27 + lengths.length);
    isCut = end > bytes.length;
    if (isCut) break;
    const page = bytes.subarray(at, end);
    const number = viewOf(page).getUint32(14, true);
    const track = page[5]! & STARTS_STREAM && trackOf(page.subarray(27 + lengths.length));
    if (track) {
      streams.push({ track, pages: [], packets: 0, mostFrames: 0, end: 0 });
      byNumber.set(number, streams.at(-1)!);
    }
    const stream = byNumber.get(number);
    if (stream) addPage(stream, page);
    at = end;
  }

  const [first] = streams;
  if (!first)
    throw isCut
      ? cutShort()
      : tagAt(bytes, 29) === "theo"
        ? noAudio()
        : unplayable("an Ogg file of another codec");
  const { codec, sampleRate, headers = 0 } = first.track;
  let [channels, duration, longest] = [0, 0, 0];
  for (const { track, start = 0, end, mostFrames } of streams) {
    channels = Math.max(channels, track.channels);
    duration += Math.max(0, Math.min(end - start - (track.skip ?? 0), mostFrames)) / track.sampleRate;
    longest += mostFrames / track.sampleRate;
  }
  isCut ||= first.packets < headers;
  const mimeType = `audio/ogg; codecs=${codec.toLowerCase()}`;
  const packets = streams.length === 1 ? () => packetsOf(first) : undefined;
  return { codec, bytes, mimeType, channels, sampleRate, duration, longest, isCut, packets };
}

const lengthsOf = (page: Uint8Array): Uint8Array => page.subarray(27, 27 + (page[26] ?? 0));
/** Negative on a page where no packet ends. */
const framesSoFar = (page: Uint8Array): number => Number(viewOf(page).getBigInt64(6, true));

function addPage(stream: Stream, page: Uint8Array): void {
  let isInPacket = !!(page[5]! & 1);
  if (stream.track.codec === "Vorbis" && !stream.track.framesAt && stream.packets >= 3 && !isInPacket) {
    const [first, , third] = packetsOf(stream).list;
    if (!third) throw damaged();
    stream.track = { ...stream.track, framesAt: vorbisFrames(first!, third) };
  }
  const { framesAt, mostFrames, headers = 0 } = stream.track;
  const lengths = lengthsOf(page);
  let at = 27 + lengths.length;
  for (const length of lengths) {
    if (!isInPacket && ++stream.packets > headers) stream.mostFrames += framesAt?.(page, at) ?? mostFrames;
    isInPacket = length === 255;
    at += length;
  }
  stream.pages.push(page);
  const frames = framesSoFar(page);
  if (frames <= 0) return;
  stream.start ??= Math.max(0, frames - stream.mostFrames);
  stream.end = frames;
}

function packetsOf({ pages, track }: Stream): Packets {
  const list: Uint8Array[] = [];
  let begun: Uint8Array[] = [];
  let ending: Packets["ending"];
  let framesBefore = 0;
  for (const page of pages) {
    if (crcOf(page) !== viewOf(page).getInt32(22, true)) throw damaged();
    const frames = framesSoFar(page);
    // An encoder pads its last packet, and the last page says how much of that is audio.
    if (frames >= framesBefore) {
      ending = { from: list.length, frames: frames - framesBefore };
      framesBefore = frames;
    }
    const lengths = lengthsOf(page);
    let start = 27 + lengths.length;
    let end = start;
    for (const length of lengths) {
      end += length;
      if (length === 255) continue;
      const last = page.subarray(start, end);
      list.push(begun.length ? concat([...begun, last]) : last);
      begun = [];
      start = end;
    }
    if (start < end) begun.push(page.subarray(start, end));
  }
  return { list, skip: track.skip, ending };
}

let crcTable: Int32Array | undefined;

/** Unlike gzip's CRC-32, Ogg's takes the highest bit first and inverts nothing. Its own field counts as 0. */
function crcOf(page: Uint8Array): number {
  crcTable ??= new Int32Array(256).map((_, byte) => {
    let entry = byte << 24;
    for (let bit = 8; bit--; ) entry = (entry << 1) ^ ((entry >> 31) & 0x04c11db7);
    return entry;
  });
  const table = crcTable;
  let crc = 0;
  for (let i = 0; i < page.length; i++)
    crc = (crc << 8) ^ table[(crc >>> 24) ^ (i >= 22 && i < 26 ? 0 : page[i]!)]!;
  return crc;
}
