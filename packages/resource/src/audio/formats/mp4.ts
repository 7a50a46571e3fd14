// Each box is a length (4), a name (4) and data, which may be more boxes. A length of 0 stands for the rest
// of the file, and 1 for a 64-bit length after the name.
import { type Bytes, viewOf } from "@loadout/common";
import { cutShort, tagAt } from "../../binary.ts";
import { noAudio, unplayable } from "../errors.ts";
import type { AudioHeader } from "../header.ts";
import { streamInfoAt } from "./flac.ts";
import { AAC_RATES, aacChannels } from "./mpeg.ts";
import { LONGEST_OPUS_PACKET, type Track } from "./tracks.ts";

const PARENTS = /moov|trak|mdia|minf|stbl|moof|traf/;

interface Entry {
  isAudio?: boolean;
  description?: Uint8Array;
  seconds?: number;
  packets: number;
}

export function mp4Header(bytes: Bytes): AudioHeader {
  const view = viewOf(bytes);
  const entries: Entry[] = [];
  let [packetsInFragments, at] = [0, 0];
  while (at + 8 <= bytes.length) {
    const name = tagAt(bytes, at + 4);
    const stated = view.getUint32(at);
    const length = stated === 1 ? Number(view.getBigUint64(at + 8)) : stated || bytes.length - at;
    const entry = entries.at(-1);
    if (name === "trak") entries.push({ packets: 0 });
    else if (name === "trun") packetsInFragments += view.getUint32(at + 12);
    else if (entry && name === "hdlr") entry.isAudio ||= tagAt(bytes, at + 16) === "soun";
    else if (entry && name === "stsd") entry.description = bytes.subarray(at + 16, at + length);
    else if (entry && /stsz|stz2/.test(name)) entry.packets += view.getUint32(at + 16);
    else if (entry && name === "mdhd") {
      // Ticks a second, and then ticks. Version 1 has 64-bit times.
      const [unitAt, ticksAt] = bytes[at + 8] ? [28, 36] : [20, 24];
      entry.seconds = view.getUint32(at + ticksAt) / view.getUint32(at + unitAt);
    }
    at += PARENTS.test(name) ? 8 : Math.max(8, length);
  }

  const isCut = at > bytes.length;
  const audio = entries.filter((entry) => entry.isAudio && entry.description);
  if (audio.length === 0) throw isCut || entries.length === 0 ? cutShort() : noAudio();
  let [channels, longest] = [0, 0];
  for (const { description, packets } of audio) {
    const track = readDescription(description!);
    channels = Math.max(channels, track.channels);
    longest = Math.max(longest, ((packets + packetsInFragments) * track.mostFrames) / track.sampleRate);
  }
  const { codec, sampleRate } = readDescription(audio[0]!.description!);
  const duration = Math.min((!packetsInFragments && audio[0]!.seconds) || longest, longest);
  const mimeType = `audio/mp4; codecs=${codec === "AAC" ? "mp4a.40.2" : codec.toLowerCase()}`;
  return { codec, bytes, mimeType, channels, sampleRate, duration, longest, isCut };
}

// A description is named for its codec, and has channels at 24, a sample rate at 32, and the codec's own box.
function readDescription(description: Uint8Array): Track {
  const view = viewOf(description);
  const name = tagAt(description, 4);
  const dataOf = (box: string): number =>
    description.findIndex((_, at) => tagAt(description, at) === box) + 4;
  if (name === "fLaC") return { codec: "FLAC", ...streamInfoAt(description, dataOf("dfLa") + 8) };
  if (name === "Opus") {
    const channels = view.getUint8(dataOf("dOps") + 1);
    return { codec: "Opus", channels, sampleRate: 48000, mostFrames: LONGEST_OPUS_PACKET };
  }
  if (name !== "mp4a") throw unplayable("an MP4 file with neither AAC, Opus nor FLAC");
  // "esds" nests three descriptors, each a tag, a length in bytes of 7 bits, and so many bytes before the next.
  let at = dataOf("esds") + 4;
  for (const before of [3, 13]) at = afterLength(description, at + 1) + before;
  if (description[at] !== 5) {
    return { codec: "MP3", channels: 2, sampleRate: view.getUint16(32), mostFrames: 1152 };
  }
  // The last is AAC's own, in bits: profile (5), sample rate (4), layout (4).
  const config = view.getUint16(afterLength(description, at + 1));
  const sampleRate = AAC_RATES[(config >> 7) & 15] ?? view.getUint16(32);
  return { codec: "AAC", channels: aacChannels((config >> 3) & 15), sampleRate, mostFrames: 1024 };
}

function afterLength(bytes: Uint8Array, start: number): number {
  let at = start;
  while (bytes[at]! & 0x80) at++;
  return at + 1;
}
