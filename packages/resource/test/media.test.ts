import { describeWithProgram } from "@loadout/testing";
import { makeFont, makeMod, makePng, makeWav } from "@loadout/testing/media";
import fc from "fast-check";
import { expect, test } from "vitest";
import { convert, isDeliberate, load, measure } from "./load.ts";

async function expectCutsRefused(type, file) {
  const step = Math.ceil(file.length / 400);
  for (let length = file.length - 1; length >= 0; length -= step) {
    const outcome = await load(type, file.subarray(0, length)).catch((error) => error);
    expect(isDeliberate(outcome), `${type} cut to ${length} of ${file.length}: ${outcome}`).toBe(true);
  }
}

/** Changes bytes near the start, where the headers are. */
function expectDamageHandled(type, file, numRuns = 200) {
  const changes = fc.array(fc.tuple(fc.nat(Math.min(file.length - 1, 200)), fc.nat(255)), { maxLength: 4 });
  const limit = 2 ** 22;
  return fc.assert(
    fc.asyncProperty(changes, async (pairs) => {
      const damaged = Buffer.from(file);
      for (const [at, byte] of pairs) damaged[at] = byte;
      const outcome = await load(type, damaged, { limit }).catch((error) => error);
      if (outcome instanceof Error && !isDeliberate(outcome)) throw outcome;
      return outcome instanceof Error || (outcome.size > 0 && outcome.size <= limit);
    }),
    { seed: 3, numRuns },
  );
}

test("a PNG decodes to straight RGBA", async () => {
  const image = await load(
    "image",
    makePng(2, 1, (x) => [200, x, 3, 100]),
  );
  expect([image.width, image.height, image.size]).toEqual([2, 1, 8]);
  expect([...image.data.data]).toEqual([200, 0, 3, 100, 200, 1, 3, 100]);
});

test("an image that claims vast dimensions is refused from its header", async () => {
  const png = makePng();
  png.writeUInt32BE(100_000, 16);
  png.writeUInt32BE(100_000, 20);
  await expect(load("image", png)).rejects.toMatchObject({ code: "limit" });
});

test("a damaged PNG is an error, and the next image still decodes", async () => {
  const png = makePng(8, 8);
  png[45] ^= 1;
  await expect(load("image", png)).rejects.toThrow("damaged");
  expect((await load("image", makePng(3, 1))).width).toBe(3);
});

test("a WAV decodes to samples, and says that Node cannot play it", async () => {
  const sound = await load("sound", makeWav({ seconds: 1, channels: 2, sampleRate: 22050 }));
  expect([sound.duration, sound.size]).toEqual([1, 22050 * 2 * 4]);
  const { peak, frequency } = measure(sound.data.getChannelData(1), 22050);
  expect(peak).toBeCloseTo(0.5, 2);
  expect(frequency).toBeCloseTo(440, -1);
  expect(() => sound.play()).toThrow("cannot play audio in Node");
});

test("audio that is too large as a sound still loads as music", async () => {
  const wav = makeWav({ seconds: 1 });
  await expect(load("sound", wav, { limit: 150_000 })).rejects.toMatchObject({ code: "limit" });
  expect(await load("music", wav, { limit: 150_000 })).toMatchObject({ duration: 1, size: wav.length });
});

test("a WAV that was written to a pipe, without its length, loads whole", async () => {
  const wav = makeWav({ seconds: 1 });
  wav.writeUInt32LE(0xffffffff, 40);
  expect((await load("sound", wav)).duration).toBe(1);
});

test("a song keeps only its file, and renders on request within the limit", async () => {
  const mod = makeMod({ rows: 10 });
  const song = await load("xmsong", mod, { limit: 500_000 });
  expect(song.size).toBe(mod.length);
  expect(song.duration).toBeCloseTo(1.2, 2);
  const samples = await song.decode(44100);
  expect(samples.duration).toBeCloseTo(1.2, 2);
  expect(measure(samples.getChannelData(0), 44100).frequency).toBeCloseTo(259, -1);
  await expect(song.decode(96000)).rejects.toMatchObject({ code: "limit" });
});

test("a font's family follows its content", async () => {
  const [narrow, wide] = [await makeFont(1), await makeFont(2)];
  const families = await Promise.all([narrow, narrow, wide].map(async (f) => (await load("font", f)).family));
  expect(families[0]).toBe(families[1]);
  expect(families[0]).not.toBe(families[2]);
});

test.each([
  ["image", () => makePng(8, 8)],
  ["sound", () => makeWav({ seconds: 0.005 })],
  ["music", () => makeWav({ seconds: 0.005 })],
  ["xmsong", () => makeMod()],
  ["font", async () => (await makeFont()).subarray(0, -3)],
])("a cut, damaged or foreign %s is refused", async (type, make) => {
  await expectCutsRefused(type, await make());
  await expectDamageHandled(type, await make());
  await expect(load(type, "<!doctype html>".repeat(9))).rejects.toThrow("it is not");
});

test("any bytes behind a song's signature give a song or a deliberate error", async () => {
  const signatures = fc.constantFrom([0, "IMPM"], [0, "Extended Module: "], [44, "SCRM"]);
  const sparse = fc.array(fc.tuple(fc.nat(300), fc.nat(255)), { maxLength: 60 });
  await fc.assert(
    fc.asyncProperty(signatures, sparse, async ([offset, signature], pairs) => {
      const file = Buffer.alloc(3000);
      for (const [at, byte] of pairs) file[at] = byte;
      file.write(signature, offset);
      return load("xmsong", file).then((song) => song.duration > 0, isDeliberate);
    }),
    { seed: 4, numRuns: 1000 },
  );
});

describeWithProgram("ffmpeg", "files from a real encoder", () => {
  test.each([
    ["jpg"],
    ["webp"],
    ...["pal8", "rgb24", "rgb48be", "rgba64be"].map((format) => ["png", "-pix_fmt", format]),
  ])("image %s %s %s", async (...format) => {
    const file = convert(makePng(32, 16, [255, 0, 0]), ...format);
    const image = await load("image", file);
    expect([image.width, image.height, image.data.data.length]).toEqual([32, 16, image.size]);
    for (const [i, value] of [255, 0, 0, 255].entries()) expect(image.data.data[i]).toBeCloseTo(value, -1);
    await expectCutsRefused("image", file);
    await expectDamageHandled("image", file, 60);
    expect(process.exitCode).toBeUndefined();
  });

  test("a JPEG that lost its middle is an error, not a grey picture", async () => {
    const noise = makePng(64, 64, (x, y) => [x * y, x * 37, y * 91]);
    const jpeg = convert(noise, "jpg");
    await expect(load("image", Buffer.concat([jpeg.subarray(0, -900), jpeg.subarray(-9)]))).rejects.toThrow(
      "damaged",
    );
  });

  test.each([
    ["ogg", "-c:a", "libvorbis"],
    ["opus"],
    ["mp3"],
    ["mp3", "-ar", "22050", "-ac", "1"],
    ["flac"],
    ...["pcm_u8", "pcm_s24le", "pcm_f32le", "adpcm_ms", "adpcm_ima_wav"].map((codec) => [
      "wav",
      "-c:a",
      codec,
    ]),
  ])("audio %s %s %s", async (...format) => {
    const file = convert(makeWav({ seconds: 1, channels: 2 }), ...format);
    const { data, duration } = await load("sound", file);
    expect(duration).toBeCloseTo(1, 1);
    expect((await load("music", file)).duration).toBeCloseTo(1, 0);
    const tone = measure(data.getChannelData(0).subarray(0, data.sampleRate * 0.9), data.sampleRate);
    expect(tone.frequency).toBeCloseTo(440, -1);
    expect(tone.peak).toBeGreaterThan(0.4);
    await expect(load("sound", file, { limit: 50_000 })).rejects.toMatchObject({ code: "limit" });
    await expectCutsRefused("sound", file);
    await expectCutsRefused("music", file);
    await expectDamageHandled("sound", file, 40);
  });

  test("a flipped bit in an Ogg page is an error", async () => {
    const ogg = convert(makeWav(), "ogg");
    ogg[ogg.length - 9] ^= 1;
    await expect(load("music", ogg)).rejects.toThrow("damaged");
  });

  test("formats that only browsers decode say so", async () => {
    await expect(load("image", convert(makePng(), "gif"))).rejects.toMatchObject({ code: "unsupported" });
    const m4a = convert(makeWav({ seconds: 1 }), "m4a");
    await expect(load("sound", m4a)).rejects.toMatchObject({ code: "unsupported" });
    expect((await load("music", m4a)).duration).toBeCloseTo(1, 1);
  });
});
