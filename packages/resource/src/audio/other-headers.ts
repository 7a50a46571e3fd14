import { cutShort, tagAt, viewOf } from "../binary.ts";
import { type AudioHeader, damaged } from "./header.ts";

/** The header of an MP3, FLAC, M4A, AAC or WebM file. */
export async function otherHeader(bytes: Uint8Array): Promise<AudioHeader> {
  const audio = afterTags(bytes);
  if (mp3FrameAt(audio, 0)) return mp3Header(audio);

  const isMp4 = tagAt(audio, 4) === "ftyp";
  const isAac = audio[0] === 0xff && (audio[1]! & 0xf6) === 0xf0;
  const isFlac = tagAt(audio, 0) === "fLaC";
  const isWebm = tagAt(audio, 0) === "\x1aE\xdf\xa3";
  const codec = isMp4 ? "mp4" : isAac ? "aac" : isFlac ? "flac" : isWebm ? "webm" : undefined;
  if (!codec) throw new Error("it is not WAV, Ogg, MP3, FLAC, M4A, AAC or WebM audio");
  if (isMp4) checkBoxes(audio);
  if (isFlac) checkLastFlacFrame(audio);

  const { parseBuffer } = await import("music-metadata");
  const { format } = await parseBuffer(audio, `audio/${codec}`, { duration: true, skipCovers: true }).catch(
    (cause) => Promise.reject(damaged(cause)),
  );
  const { duration, numberOfChannels: channels = 2, sampleRate = 48000 } = format;
  if (!duration) throw new Error("the file does not say how long it is; export it again");
  return { codec, channels, sampleRate, duration };
}

// An ID3v2 tag has a 10-byte header that ends with its length, in four bytes of seven bits.
function afterTags(bytes: Uint8Array): Uint8Array {
  let at = 0;
  while (tagAt(bytes, at).startsWith("ID3")) {
    at += 10 + bytes.subarray(at + 6, at + 10).reduce((length, byte) => length * 128 + byte, 0);
    while (bytes[at] === 0) at++;
    if (at >= bytes.length) throw cutShort();
  }
  return bytes.subarray(at);
}

// An MP4 file is boxes that start with their length; 0 and 1 stand for "the rest" and a 64-bit length.
function checkBoxes(bytes: Uint8Array): void {
  for (let at = 0; at + 8 <= bytes.length; ) {
    const length = viewOf(bytes).getUint32(at);
    if (length < 8) return;
    at += length;
    if (at > bytes.length) throw cutShort();
  }
}

// A FLAC frame starts with 0xfff8 or 0xfff9 and ends with its CRC-16, so a whole one sums to zero.
function checkLastFlacFrame(file: Uint8Array): void {
  const hasId3v1 = file.length > 128 && tagAt(file, file.length - 128).startsWith("TAG");
  const bytes = file.subarray(0, hasId3v1 ? -128 : undefined).subarray(-(2 ** 20));
  for (let at = bytes.length - 8, tries = 0; at >= 0 && tries < 32; at--) {
    if (bytes[at] !== 0xff || bytes[at + 1]! >> 1 !== 0x7c) continue;
    tries++;
    let crc = 0;
    for (const byte of bytes.subarray(at)) {
      crc ^= byte << 8;
      for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc & 0x8000 ? 0x18005 : 0);
    }
    if (crc === 0) return;
  }
  throw cutShort();
}

const MPEG1_KBPS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KBPS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];

interface Mp3Frame {
  length: number;
  samples: number;
  sampleRate: number;
  channels: number;
}

// In bits: sync (11), version (2), layer (2), CRC flag, bit rate (4), sample rate (2), padding, private, mode (2).
function mp3FrameAt(bytes: Uint8Array, at: number): Mp3Frame | undefined {
  if (bytes[at] !== 0xff || (bytes[at + 1]! & 0xe6) !== 0xe2) return;
  const version = (bytes[at + 1]! >> 3) & 3;
  const rates = bytes[at + 2]!;
  const kbps = (version === 3 ? MPEG1_KBPS : MPEG2_KBPS)[rates >> 4];
  const sampleRate = [44100, 48000, 32000, 0][(rates >> 2) & 3]! * [0.25, 0, 0.5, 1][version]!;
  if (!kbps || !sampleRate) return;
  const samples = version === 3 ? 1152 : 576;
  const length = Math.floor((samples * kbps * 125) / sampleRate) + ((rates >> 1) & 1);
  return { length, samples, sampleRate, channels: bytes[at + 3]! >> 6 === 3 ? 1 : 2 };
}

// MP3 has no reliable header, so this counts the frames. Like a decoder, it steps over what lies between.
function mp3Header(bytes: Uint8Array): AudioHeader {
  const { sampleRate, samples, channels, length } = mp3FrameAt(bytes, 0)!;
  let frames = 0;
  for (let at = 0, expected = 0; at < bytes.length; at++) {
    const frame = mp3FrameAt(bytes, at);
    if (!frame || (at !== expected && !mp3FrameAt(bytes, at + frame.length))) continue;
    expected = at + frame.length;
    if (expected > bytes.length) throw cutShort();
    frames++;
    at = expected - 1;
  }
  // Most encoders start with a silent frame that says how many follow.
  const info = [13, 21, 36].find((at) => at + 12 <= length && /Xing|Info/.test(tagAt(bytes, at)));
  if (info && bytes[info + 7]! & 1) {
    if (frames < viewOf(bytes).getUint32(info + 8)) throw cutShort();
    frames--;
  }
  return { codec: "mp3", channels, sampleRate, duration: (frames * samples) / sampleRate };
}
