/** Half a second of fading noise as a 16-bit WAV file, so that the example needs no binary files. */
export function footstepWav(volume) {
  const rate = 22050;
  const samples = Int16Array.from(
    { length: rate / 2 },
    (_, i) => (Math.random() * 2 - 1) * 32767 * volume * Math.exp(-i / 900),
  );
  const sizes = (...values) => new Uint8Array(Uint32Array.of(...values).buffer);
  const pcmMono = 0x00010001;
  const twoBytesOf16Bits = 0x00100002;
  return Buffer.concat([
    Buffer.from("RIFF"),
    sizes(36 + samples.byteLength),
    Buffer.from("WAVEfmt "),
    sizes(16, pcmMono, rate, rate * 2, twoBytesOf16Bits),
    Buffer.from("data"),
    sizes(samples.byteLength),
    new Uint8Array(samples.buffer),
  ]);
}
