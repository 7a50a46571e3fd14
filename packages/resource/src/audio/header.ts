import { checksum, cutShort, tagAt, viewOf } from "../binary.ts";

/** What can be known of an audio file without decoding it. */
export interface AudioHeader {
  readonly codec: string;
  readonly channels: number;
  readonly sampleRate: number;
  /** In seconds. */
  readonly duration: number;
}

/** The error for audio that is there but wrong. */
export const damaged = (cause?: unknown): Error => new Error("the audio is damaged", { cause });

/** Reads the length of an audio file. It refuses a cut file, which decoders would play in part. */
export async function readAudioHeader(bytes: Uint8Array): Promise<AudioHeader> {
  const tag = tagAt(bytes, 0);
  const read =
    tag === "RIFF"
      ? wavHeader
      : tag === "OggS"
        ? oggHeader
        : (await import("./other-headers.ts")).otherHeader;
  const header = await read(bytes);
  if (!(header.channels && header.duration > 0 && header.duration < Infinity)) {
    throw new Error("the file holds no audio");
  }
  return header;
}

// After 12 bytes, each chunk is: name (4), length (4), data, padding to an even length.
function wavHeader(bytes: Uint8Array): AudioHeader {
  const view = viewOf(bytes);
  const u16 = (at: number): number => view.getUint16(at, true);
  let format = 0;
  for (let at = 12; at + 8 <= bytes.length; ) {
    const name = tagAt(bytes, at);
    let length = view.getUint32(at + 4, true);
    at += 8;
    if (name === "fmt " && length >= 16) format = at;
    if (name === "data" && format) {
      // A program that writes to a pipe cannot know the length, and puts 0 or a huge one.
      if (!length || length >= 0x7fff0000) length = bytes.length - at;
      if (at + length > bytes.length) break;
      const channels = u16(format + 2);
      const sampleRate = view.getUint32(format + 4, true);
      const bits = u16(format + 14);
      // ADPCM, with 4 bits a sample, comes in blocks and says how many frames each holds.
      const frames =
        bits < 8 ? (length / u16(format + 12)) * u16(format + 18) : (length * 8) / bits / channels;
      return { codec: "wav", channels, sampleRate, duration: frames / sampleRate };
    }
    at += length + (length & 1);
  }
  throw cutShort();
}

// Each page is: "OggS", version, flags, samples so far (8), serial (4), number (4), CRC (4), a count of
// segments, their lengths, their data. The first holds the codec's header, and flag 4 marks the last.
function oggHeader(bytes: Uint8Array): AudioHeader {
  const view = viewOf(bytes);
  let packets = 0;
  for (let at = 0, end = 0; at + 27 <= bytes.length; at = end) {
    end = at + 27 + bytes[at + 26]!;
    for (const length of bytes.subarray(at + 27, end)) {
      end += length;
      if (length < 255) packets++;
    }
    if (end > bytes.length) break;
    const crcOfStart = checksum(new Uint8Array(4), checksum(bytes.subarray(at, at + 22)));
    if (checksum(bytes.subarray(at + 26, end), crcOfStart) !== view.getInt32(at + 22, true)) throw damaged();
    if (!(bytes[at + 5]! & 4)) continue;

    if (tagAt(bytes, end) === "OggS") throw new Error("it has several Ogg streams; export it as one");
    const frames = Number(view.getBigInt64(at + 6, true));
    // No packet is shorter than 32 frames, so such a length would be false.
    if (frames < (packets - 8) * 32) throw damaged();
    const isOpus = tagAt(bytes, 28) === "Opus";
    if (!isOpus && tagAt(bytes, 29) !== "vorb") throw new Error("it is neither Ogg Vorbis nor Opus");
    const sampleRate = isOpus ? 48000 : view.getUint32(40, true);
    const duration = (frames - (isOpus ? view.getUint16(38, true) : 0)) / sampleRate;
    return { codec: isOpus ? "opus" : "vorbis", channels: bytes[isOpus ? 37 : 39]!, sampleRate, duration };
  }
  throw cutShort();
}
