import { type Bytes, viewOf } from "@loadout/common";
import { cutShort } from "../../binary.ts";
import type { AudioHeader, Packets } from "../header.ts";

/** Reads a STREAMINFO block: block sizes (4), frame sizes (6), then 20 bits of rate and 3 of channels less one. */
export function streamInfoAt(bytes: Uint8Array, at: number) {
  const word = viewOf(bytes).getUint32(at + 10);
  return {
    sampleRate: word >>> 12,
    channels: ((word >> 9) & 7) + 1,
    mostFrames: viewOf(bytes).getUint16(at + 2),
  };
}

// A frame's header is, in bits: sync (15), a flag, block size (4), sample rate (4), channels (4), sample size (4),
// a number coded like UTF-8, the block size and the sample rate if they have no short code, and a CRC (8).
/** The samples in each channel of the frame at an offset, or 0 if no frame starts there. */
export function blockSizeAt(bytes: Uint8Array, at: number): number {
  if (bytes[at] !== 0xff || bytes[at + 1]! >> 1 !== 0x7c) return 0;
  const [sizeCode, rateCode] = [bytes[at + 2]! >> 4, bytes[at + 2]! & 15];
  const sizeAt = at + 4 + Math.max(1, Math.clz32(~(bytes[at + 4]! << 24)));
  const sizeBytes = sizeCode === 6 || sizeCode === 7 ? sizeCode - 5 : 0;
  const crcAt = sizeAt + sizeBytes + (rateCode === 12 ? 1 : rateCode > 12 ? 2 : 0);
  let crc = 0;
  for (let i = at; i <= crcAt; i++) {
    crc ^= bytes[i]!;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc & 0x80 ? 0x107 : 0);
  }
  if (crc !== 0 || sizeCode === 0 || crcAt >= bytes.length) return 0;
  if (sizeBytes) return 1 + (sizeBytes === 1 ? bytes[sizeAt]! : viewOf(bytes).getUint16(sizeAt));
  return sizeCode === 1 ? 192 : sizeCode < 6 ? 144 << sizeCode : 1 << sizeCode;
}

/** Channel codes above 7 are ways to store stereo. */
const channelsAt = (bytes: Uint8Array, at: number): number =>
  bytes[at + 3]! >> 7 ? 2 : (bytes[at + 3]! >> 4) + 1;

/** What all frames of one stream have in common, and data that only looks like a frame does not. */
const formatAt = (bytes: Uint8Array, at: number): number =>
  (bytes[at + 1]! << 16) |
  ((bytes[at + 2]! & 15) << 12) |
  (channelsAt(bytes, at) << 4) |
  (bytes[at + 3]! & 15);

// After "fLaC" come blocks: a byte whose top bit marks the last, a length (3), data. Frames have no length,
// so they are found by their headers. A file that was trimmed still states its old number of samples.
export function flacHeader(bytes: Bytes): AudioHeader {
  const info = streamInfoAt(bytes, 8);
  let at = 4;
  for (let isLast = false; !isLast; at += 4 + (viewOf(bytes).getUint32(at) & 0xffffff))
    isLast = bytes[at]! >= 0x80;
  if (at > bytes.length) throw cutShort();

  const starts: number[] = [];
  let [frames, samples] = [0, 0];
  for (at = bytes.indexOf(0xff, at); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const size = blockSizeAt(bytes, at);
    if (!size) continue;
    samples += size * channelsAt(bytes, at);
    if (formatAt(bytes, at) !== formatAt(bytes, starts[0] ?? at)) continue;
    frames += size;
    starts.push(at);
  }
  const { sampleRate, channels } = info;
  const packets = (): Packets => ({ list: starts.map((start, i) => bytes.subarray(start, starts[i + 1])) });
  const [duration, longest] = [frames / sampleRate, samples / channels / sampleRate];
  const isCut = starts.length === 0 && viewOf(bytes).getUint32(22) > 0;
  return {
    codec: "FLAC",
    bytes,
    mimeType: "audio/flac",
    channels,
    sampleRate,
    duration,
    longest,
    isCut,
    packets,
  };
}
