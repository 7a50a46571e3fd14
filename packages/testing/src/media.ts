import { crc32, deflateSync } from "node:zlib";

/** One chunk of a PNG file, with its length and CRC. */
export function pngChunk(type, data = Buffer.alloc(0)) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** An RGBA PNG. `color` is `[r, g, b, a?]`, or a function from x and y to one. It decodes to 4 bytes a pixel. */
export function makePng(width = 1, height = 1, color = [255, 0, 0, 255], extraChunks = []) {
  const stride = 1 + width * 4;
  const rows = Buffer.alloc(stride * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [r, g, b, a = 255] = typeof color === "function" ? color(x, y) : color;
      rows.set([r, g, b, a], y * stride + 1 + x * 4);
    }
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    pngChunk("IHDR", header),
    ...extraChunks,
    pngChunk("IDAT", deflateSync(rows)),
    pngChunk("IEND"),
  ]);
}

/** A 16-bit WAV of a sine tone. It decodes to 4 bytes a sample. */
export function makeWav({
  seconds = 0.1,
  frequency = 440,
  amplitude = 0.5,
  sampleRate = 48000,
  channels = 1,
} = {}) {
  const samples = Math.round(seconds * sampleRate) * channels;
  const wav = Buffer.alloc(44 + samples * 2);
  wav.write("RIFF....WAVEfmt \x10\0\0\0\x01\0");
  wav.writeUInt32LE(wav.length - 8, 4);
  wav.writeUInt16LE(channels, 22);
  wav.writeUInt32LE(sampleRate, 24);
  wav.writeUInt32LE(sampleRate * channels * 2, 28);
  wav.writeUInt16LE(channels * 2, 32);
  wav.write("\x10\0data", 34);
  wav.writeUInt32LE(samples * 2, 40);
  for (let i = 0; i < samples; i++) {
    const phase = (2 * Math.PI * frequency * Math.floor(i / channels)) / sampleRate;
    wav.writeInt16LE(Math.round(Math.sin(phase) * amplitude * 32767), 44 + i * 2);
  }
  return wav;
}

/** A ProTracker module that holds one tone for 2 to 64 rows of 0.12 s. Period 428 is 259 Hz, and 214 twice that. */
export function makeMod({ title = "tone", rows = 8, period = 428 } = {}) {
  const wave = Int8Array.from({ length: 32 }, (_, i) => 127 * Math.sin((2 * Math.PI * i) / 32));
  const mod = Buffer.alloc(1084 + 1024 + wave.length);
  mod.write(title, 0, 20);
  mod.writeUInt16BE(wave.length / 2, 42);
  mod[45] = 64; // volume
  mod.writeUInt16BE(wave.length / 2, 48); // loop length
  mod[950] = 1; // song length
  mod.write("M.K.", 1080);
  mod.set([period >> 8, period & 255, 0x10, 0], 1084);
  mod[1084 + (rows - 1) * 16 + 6] = 0x0b; // jump to the start, which ends the song
  mod.set(wave, 1084 + 1024);
  return mod;
}

/** An OpenType font whose "A" is a filled box, one em high and `width` ems wide. */
export async function makeFont(width = 1) {
  const { Font, Glyph, Path } = (await import("opentype.js")).default;
  const advanceWidth = width * 1000;
  const path = new Path();
  path.moveTo(0, 0);
  path.lineTo(advanceWidth, 0);
  path.lineTo(advanceWidth, 1000);
  path.lineTo(0, 1000);
  path.close();
  const glyphs = [
    new Glyph({ name: ".notdef", advanceWidth, path: new Path() }),
    new Glyph({ name: "A", unicode: 65, advanceWidth, path }),
  ];
  const metrics = { unitsPerEm: 1000, ascender: 1000, descender: -200 };
  return Buffer.from(
    new Font({ familyName: "Box", styleName: "Regular", ...metrics, glyphs }).toArrayBuffer(),
  );
}
