import { type Bytes, onDemand, viewOf } from "@loadout/common";
import { cutShort, headerFailed, tagAt } from "../binary.ts";
import { unplayable } from "./errors.ts";

/** What can be known of an audio file without decoding it. */
export interface AudioHeader {
  /** "WAV", "Vorbis", "MP3" and so on. */
  readonly codec: string;
  /** The part of the file that a browser needs. */
  readonly bytes: Bytes;
  /** The type of that part. Missing if browsers do not decode it. */
  readonly mimeType: string | undefined;
  readonly channels: number;
  readonly sampleRate: number;
  /** In seconds. */
  readonly duration: number;
  /** The most seconds that its packets can decode to, whatever length the file claims. */
  readonly longest: number;
  /** It ends in the middle of its audio. */
  readonly isCut?: boolean;
  /** Its packets, for Loadout's own decoders. Missing if only a browser can take the file apart. */
  readonly packets?: () => Packets;
}

/** The pieces that a codec decodes one at a time, and the padding to drop from what it gives. */
export interface Packets {
  /** The codec's own headers come first. */
  readonly list: readonly Uint8Array[];
  /** Frames to drop at the start. */
  readonly skip?: number;
  /** The packets from index `from` on hold only this many frames. */
  readonly ending?: { readonly from: number; readonly frames: number };
}

const loadCompressed = onDemand(() => import("./formats/compressed-audio.ts"));

/** Reads the format and length of an audio file. Whether the rest is sound is for the decoder to say. */
export async function readAudioHeader(file: Bytes): Promise<AudioHeader> {
  const bytes = afterTags(file);
  const isWav = /RIFF|RF64/.test(tagAt(bytes, 0)) && tagAt(bytes, 8) === "WAVE";
  const reading = isWav ? wavHeader(bytes) : loadCompressed().then((code) => code.compressedHeader(bytes));
  const header = await reading.catch(headerFailed);
  if (header.isCut && !header.longest) throw cutShort();
  const { channels, sampleRate } = header;
  // The bounds of an `AudioBuffer`.
  if (!(channels >= 1 && channels <= 32 && sampleRate >= 3000 && sampleRate <= 768000)) {
    throw unplayable(`audio with ${channels} channels at ${sampleRate} Hz`);
  }
  return header;
}

/** Whether it is a kind of WAV that browsers do not decode, such as ADPCM. */
export const isRareWav = (file: Bytes): Promise<boolean> =>
  readAudioHeader(file).then(
    ({ mimeType }) => !mimeType,
    () => false,
  );

/** Whether it is too short to hear. Players mute a sound with such a file, and browsers refuse it. */
export const isSilence = (header: AudioHeader): boolean => header.duration < 0.003 && header.longest < 1;

// An ID3v2 tag has a 10-byte header that ends with its length, in four bytes of seven bits.
function afterTags(bytes: Bytes): Bytes {
  let at = 0;
  while (tagAt(bytes, at).startsWith("ID3")) {
    at += 10 + bytes.subarray(at + 6, at + 10).reduce((length, byte) => length * 128 + byte, 0);
    while (bytes[at] === 0) at++;
    if (at >= bytes.length) throw cutShort();
  }
  return bytes.subarray(at);
}

/** The sample sizes in bits that Loadout decodes, by WAV format: PCM, float, A-law, u-law and two ADPCMs. */
const WAV_BITS: Record<number, number[]> = {
  1: [8, 16, 24, 32],
  3: [32, 64],
  6: [8],
  7: [8],
  2: [4],
  17: [4],
};
const WAV_MP3 = 0x55;
const WAV_EXTENSIBLE = 0xfffe;

// After 12 bytes, each chunk is: name (4), length (4), data, padding to an even length. "fmt " has: format (2),
// channels (2), sample rate (4), bytes a second (4), bytes a block (2), bits a sample (2).
async function wavHeader(bytes: Bytes): Promise<AudioHeader> {
  const view = viewOf(bytes);
  let format: Bytes | undefined;
  let data: Bytes | undefined;
  let isCut = false;
  for (let at = 20; !(format && data); ) {
    const name = tagAt(bytes, at - 8);
    const length = view.getUint32(at - 4, true);
    if (name === "fmt ") format = bytes.subarray(at, at + length);
    if (name === "data") {
      // A program that writes to a pipe cannot know the length, and puts a huge one, or 0 here and at 4.
      const isUnknown = length >= 0x7fff0000 || (!length && view.getUint32(4, true) <= at);
      data = bytes.subarray(at, isUnknown ? undefined : at + length);
      // Some tools count the header in.
      isCut = !isUnknown && length > bytes.length;
    }
    at += 8 + length + (length & 1);
  }
  const u16 = (at: number): number => viewOf(format).getUint16(at, true);
  const tag = u16(0) === WAV_EXTENSIBLE ? u16(24) : u16(0);
  if (tag === WAV_MP3) return (await loadCompressed()).compressedHeader(data);
  const [channels, sampleRate] = [u16(2), viewOf(format).getUint32(4, true)];
  const bits = tag === 1 ? Math.ceil(u16(14) / 8) * 8 : u16(14);
  if (!WAV_BITS[tag]?.includes(bits)) throw unplayable(`a WAV file of format ${tag} with ${bits} bits`);
  const duration = Math.floor((data.length * 8) / bits / channels) / sampleRate;
  const mimeType = bits > 4 && bits < 64 ? "audio/wav" : undefined;
  const packets = (): Packets => ({ list: [format, data] });
  return { codec: "WAV", bytes, mimeType, channels, sampleRate, duration, longest: duration, isCut, packets };
}
