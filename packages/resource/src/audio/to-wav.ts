import type { Samples } from "./samples.ts";

const HEADER_BYTES = 44;

/** Samples as a 16-bit WAV file, which an `<audio>` element can play. */
export function toWav(
  audio: Pick<Samples, "sampleRate" | "numberOfChannels" | "length" | "getChannelData">,
): Uint8Array<ArrayBuffer> {
  const { sampleRate, numberOfChannels: channels, length } = audio;
  const frameBytes = channels * 2;
  const bytes = new Uint8Array(HEADER_BYTES + length * frameBytes);
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode("RIFF....WAVEfmt ....................data"));
  view.setUint32(4, bytes.length - 8, true);
  view.setUint32(16, 16, true);
  view.setUint16(20, 1, true);
  view.setUint16(22, channels, true);
  view.setUint32(24, sampleRate, true);
  view.setUint32(28, sampleRate * frameBytes, true);
  view.setUint16(32, frameBytes, true);
  view.setUint16(34, 16, true);
  view.setUint32(40, length * frameBytes, true);
  for (let channel = 0; channel < channels; channel++) {
    const samples = audio.getChannelData(channel);
    for (let i = 0; i < length; i++) {
      const sample = Math.max(-1, Math.min(1, samples[i]!)) * 32767;
      view.setInt16(HEADER_BYTES + i * frameBytes + channel * 2, sample, true);
    }
  }
  return bytes;
}
