// MP3 and AAC files are frames with no header before them. Each frame starts with 0xff and says its length.
import { type Bytes, viewOf } from "@loadout/common";
import { tagAt } from "../../binary.ts";
import type { AudioHeader, Packets } from "../header.ts";

interface Frame {
  readonly at: number;
  readonly end: number;
  readonly samples: number;
  readonly sampleRate: number;
  readonly channels: number;
}

type FrameReader = (bytes: Uint8Array, at: number) => Frame | undefined;

const MPEG1_KBPS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KBPS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG1_RATES = [44100, 48000, 32000, 0];
/** By version: 2.5, none, 2 and 1. */
const RATE_FACTORS = [0.25, 0, 0.5, 1];

// In bits: sync (11), version (2), layer (2), CRC flag, bit rate (4), sample rate (2), padding, private, mode (2).
const mp3FrameAt: FrameReader = (bytes, at) => {
  if (bytes[at] !== 0xff || (bytes[at + 1]! & 0xe6) !== 0xe2) return;
  const version = (bytes[at + 1]! >> 3) & 3;
  const rates = bytes[at + 2]!;
  const kbps = (version === 3 ? MPEG1_KBPS : MPEG2_KBPS)[rates >> 4];
  const sampleRate = MPEG1_RATES[(rates >> 2) & 3]! * RATE_FACTORS[version]!;
  if (!kbps || !sampleRate) return;
  const samples = version === 3 ? 1152 : 576;
  const end = at + Math.floor((samples * kbps * 125) / sampleRate) + ((rates >> 1) & 1);
  return { at, end, samples, sampleRate, channels: bytes[at + 3]! >> 6 === 3 ? 1 : 2 };
};

export const AAC_RATES = [
  96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350,
];

/** The most channels of an AAC layout. Mono may hide parametric stereo, and 0 leaves the layout to the data. */
export const aacChannels = (layout: number): number => (layout > 0 && layout < 7 ? Math.max(2, layout) : 8);

// In bits: sync (12), version, layer (2), CRC flag, profile (2), sample rate (4), private, layout (3),
// flags (4), length (13), fullness (11), blocks less one (2).
const aacFrameAt: FrameReader = (bytes, at) => {
  if (bytes[at] !== 0xff || (bytes[at + 1]! & 0xf6) !== 0xf0) return;
  const sampleRate = AAC_RATES[(bytes[at + 2]! >> 2) & 15];
  const length = ((bytes[at + 3]! & 3) << 11) | (bytes[at + 4]! << 3) | (bytes[at + 5]! >> 5);
  if (!sampleRate || length < 7) return;
  const channels = aacChannels(((bytes[at + 2]! & 1) << 2) | (bytes[at + 3]! >> 6));
  return { at, end: at + length, samples: 1024 * ((bytes[at + 6]! & 3) + 1), sampleRate, channels };
};

/** So many frames in a row do not happen by chance in a file of another kind. */
const CONVINCING_RUN = 4;

function firstFrame(bytes: Uint8Array, frameAt: FrameReader): Frame | undefined {
  for (let at = bytes.indexOf(0xff); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const first = frameAt(bytes, at);
    let run = 0;
    for (
      let frame = first;
      frame?.sampleRate === first?.sampleRate && frame;
      frame = frameAt(bytes, frame.end)
    ) {
      const isShortFile = at === 0 && frame.end + 128 >= bytes.length;
      if (++run === CONVINCING_RUN || isShortFile) return first;
    }
  }
}

/** Visits whatever looks like a frame, stepping over tags and junk. `isSure` if it adjoins another. */
function walk(
  bytes: Uint8Array,
  frameAt: FrameReader,
  first: Frame,
  visit: (frame: Frame, isSure: boolean) => void,
): void {
  for (let at = first.at, expected = at; at >= 0; at = bytes[at] === 0xff ? at : bytes.indexOf(0xff, at)) {
    const frame = frameAt(bytes, at);
    const isSure = !!frame && (at === expected || !!frameAt(bytes, frame.end));
    if (frame) visit(frame, isSure);
    at = isSure ? (expected = frame.end) : at + 1;
  }
}

function measure(bytes: Bytes, frameAt: FrameReader, first: Frame) {
  let [duration, longest, channels] = [0, 0, 0];
  walk(bytes, frameAt, first, (frame, isSure) => {
    longest += frame.samples / frame.sampleRate;
    if (!isSure) return;
    duration += frame.samples / frame.sampleRate;
    channels = Math.max(channels, frame.channels);
  });
  return { bytes: bytes.subarray(first.at), channels, sampleRate: first.sampleRate, duration, longest };
}

export function aacHeader(bytes: Bytes): AudioHeader | undefined {
  const first = firstFrame(bytes, aacFrameAt);
  return first && { ...measure(bytes, aacFrameAt, first), codec: "AAC", mimeType: "audio/aac" };
}

/** The frames by which every MP3 decoder lags. */
const DECODER_DELAY = 529;

export function mp3Header(bytes: Bytes): AudioHeader | undefined {
  const first = firstFrame(bytes, mp3FrameAt);
  if (!first) return undefined;
  const measured = measure(bytes, mp3FrameAt, first);
  const info = infoOf(bytes.subarray(first.at, first.end));
  const packets = (): Packets => {
    const list: Uint8Array[] = [];
    walk(bytes, mp3FrameAt, first, ({ at, end, sampleRate }, isSure) => {
      if (isSure && end <= bytes.length && sampleRate === first.sampleRate)
        list.push(bytes.subarray(at, end));
    });
    if (!info) return { list };
    list.shift();
    const frames = list.length * first.samples - Math.max(0, info.padding - DECODER_DELAY);
    return { list, skip: info.delay && info.delay + DECODER_DELAY, ending: { from: 0, frames } };
  };
  const silence = info ? (first.samples + info.delay + info.padding) / first.sampleRate : 0;
  const duration = Math.max(0, measured.duration - silence);
  return { ...measured, codec: "MP3", mimeType: "audio/mpeg", duration, packets };
}

// Most encoders start with a frame that holds no audio: "Xing" or "Info", flags (4), a field for each flag,
// the encoder's name, and 21 bytes after that the silence that it added at each end, in 12 bits each.
function infoOf(frame: Uint8Array): { delay: number; padding: number } | undefined {
  const at = [13, 21, 36].find((start) => /Xing|Info/.test(tagAt(frame, start)));
  if (!at) return undefined;
  const name = [4, 4, 100, 4].reduce(
    (end, length, bit) => end + ((frame[at + 7]! >> bit) & 1) * length,
    at + 8,
  );
  const isStated = /LAME|Lav[cf]/.test(tagAt(frame, name)) && name + 24 <= frame.length;
  const both = isStated ? viewOf(frame).getUint32(name + 20) : 0;
  return { delay: (both >> 12) & 0xfff, padding: both & 0xfff };
}
