import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { describeIfFound, describeWithProgram, samples, tempFolder } from "@loadout/testing";
import { makePng, makeWav } from "@loadout/testing/media";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { readAudioHeader } from "../src/audio/header.ts";
import { silences, silentVideos, tonesForAll, tonesForPages } from "./exported.ts";
import { convert, expectDamageHandled, load, loadCuts, measure } from "./load.ts";

async function managerOf(base, mod) {
  const manager = new Manager();
  onTestFinished(() => manager.close());
  await manager.register(tempFolder(base), { name: "base" });
  if (mod) await manager.register(tempFolder(mod), { name: "mod", priority: 100, fallback: true });
  return manager;
}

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

test("a sound counts against the limit at the rate that a page converts it to", async () => {
  const wav = makeWav({ seconds: 1, sampleRate: 4000 });
  await expect(load("sound", wav, { limit: 150_000 })).rejects.toMatchObject({ code: "limit" });
});

test.each([
  [0xffffffff, 0xffffffff],
  [0, 0],
])("a WAV that was written to a pipe, with lengths of %i, loads whole", async (fileLength, dataLength) => {
  const [wav, warn] = [makeWav({ seconds: 1 }), vi.fn()];
  wav.writeUInt32LE(fileLength, 4);
  wav.writeUInt32LE(dataLength, 40);
  expect((await load("sound", wav, { warn })).duration).toBe(1);
  expect(warn).not.toHaveBeenCalled();
});

test("a cut WAV plays as far as it goes with a warning, unless nothing is left", async () => {
  const [wav, warn] = [makeWav({ seconds: 1 }), vi.fn()];
  expect((await load("sound", wav.subarray(0, 44 + 48000), { warn })).duration).toBe(0.5);
  expect(warn.mock.calls).toEqual([[expect.stringContaining("cut short")]]);
  for (const length of [10, 30, 44]) await expect(load("sound", wav.subarray(0, length))).rejects.toThrow();
});

test.each(["sound", "music"])("a damaged, empty or foreign %s is refused", async (type) => {
  await expectDamageHandled(type, makeWav({ seconds: 0.005 }));
  await expect(load(type, "")).rejects.toThrow("the file is empty");
  await expect(load(type, "<!doctype html>".repeat(9))).rejects.toThrow("it is not");
  await expect(
    load(
      type,
      makePng(99, 99, (x, y) => [x * y, x ** 3, y ** 3]),
    ),
  ).rejects.toThrow("it is not");
});

describeWithProgram("ffmpeg", "audio from a real encoder", () => {
  let tones: Record<string, Buffer>;
  beforeAll(() => {
    tones = tonesForAll();
  });

  test("every format gives its tone with no warning, and keeps to the limit", async () => {
    const warn = vi.fn();
    for (const [name, file] of Object.entries(tones)) {
      const { data, duration } = await load("sound", file, { warn }).catch((error) =>
        expect.fail(`${name}: ${error.cause}`),
      );
      expect(duration, name).toBeCloseTo(1, 1);
      expect((await load("music", file, { warn })).duration, name).toBeCloseTo(1, 0.8);
      const middle = data.getChannelData(0).subarray(data.sampleRate * 0.2, data.sampleRate * 0.9);
      const { frequency, peak } = measure(middle, data.sampleRate);
      expect(frequency, name).toBeCloseTo(440, -1);
      expect(peak, name).toBeCloseTo(0.5, 1);
      await expect(load("sound", file, { limit: 50_000 }), name).rejects.toMatchObject({ code: "limit" });
    }
    expect(warn).not.toHaveBeenCalled();
  });

  test.each(["vorbis.ogg", "opus.opus", "stereo.mp3", "flac.flac", "flac.oga"])(
    "%s loses its encoder's padding at both ends, so that a loop joins",
    async (name) => {
      const { data } = await load("sound", tones[name]);
      expect(data.length).toBe(48000);
      for (const at of [1000, 47000]) {
        expect(data.getChannelData(1)[at]).toBeCloseTo(Math.sin((2 * Math.PI * 440 * at) / 48000) / 2, 1);
      }
    },
  );

  test.each(["vorbis.ogg", "opus.opus", "stereo.mp3", "flac.flac", "pcm_s24le.wav", "adpcm_ms.wav"])(
    "%s gives a part or a deliberate error when cut or damaged, and loads again after",
    async (name) => {
      for (const type of ["sound", "music"]) {
        const loaded = (await loadCuts(type, tones[name], 50)).filter((it) => !(it instanceof Error));
        expect(loaded.filter(({ duration }) => duration > 1.1)).toEqual([]);
      }
      await expectDamageHandled("sound", tones[name], 40);
      expect((await load("sound", tones[name])).duration).toBeCloseTo(1, 1);
    },
  );

  test.each(["ogg", "opus", "flac", "mp3"])("the 400th .%s file decodes as the first did", async (format) => {
    const file = convert(makeWav({ seconds: 0.02, channels: 2 }), format, "");
    const { size } = await load("sound", file);
    for (let i = 1; i < 400; i++) expect((await load("sound", file)).size).toBe(size);
  });

  test("a FLAC file larger than its decoder's memory decodes", async () => {
    const args = "-f lavfi -i anoisesrc=d=130 -map 1 -compression_level 0 -sample_fmt s32";
    const flac = convert(makeWav(), "flac", args);
    expect(flac.length).toBeGreaterThan(2 ** 24);
    expect((await load("sound", flac)).duration).toBe(130);
  });

  test.each(["-c:a libvorbis -q 0 -ac 6", "-c:a libvorbis -q 9", "-c:a vorbis -strict -2 -ac 2"])(
    "Vorbis of many short blocks (%s) counts against the limit at its true size",
    async (options) => {
      const ogg = convert(
        makeWav(),
        "ogg",
        `-f lavfi -i aevalsrc=not(mod(n\\,999)):d=3:s=48000 -map 1 ${options}`,
      );
      const { size } = await load("sound", ogg);
      await load("sound", ogg, { limit: size * 1.02 });
      await expect(load("sound", ogg, { limit: size - 1 })).rejects.toMatchObject({ code: "limit" });
    },
  );

  test("a flipped bit in an Ogg page is an error", async () => {
    const ogg = Buffer.from(tones["vorbis.ogg"]);
    ogg[ogg.length - 9] ^= 1;
    await expect(load("sound", ogg)).rejects.toThrow("damaged");
  });

  test("formats that only browsers decode say so, and are measured", async () => {
    for (const [name, file] of Object.entries(tonesForPages())) {
      await expect(load("sound", file), name).rejects.toMatchObject({ code: "unsupported" });
      expect((await load("music", file)).duration, name).toBeCloseTo(1, name === "opus.m4a" ? 1 : 0.8);
      expect((await readAudioHeader(file)).longest, name).toBeGreaterThanOrEqual(1);
      await loadCuts("music", file);
      await expectDamageHandled("music", file, 60);
    }
  });

  test("a codec that no browser has is named, and not called damaged", async () => {
    await expect(load("sound", convert(makeWav(), "wav", "-c:a adpcm_yamaha"))).rejects.toThrow("format 32");
  });

  test("a file with no samples, or six, is silence", async () => {
    for (const [name, file] of Object.entries(silences())) {
      expect((await load("sound", file)).data.length, name).toBeLessThanOrEqual(6);
      expect((await load("music", file)).duration, name).toBeLessThan(0.001);
    }
  });

  test("a game's own loader gets a plain WAV file for a mod's silence or ADPCM", async () => {
    const mod = { "mute.wav": makeWav({ seconds: 0 }), "old.wav": tones["adpcm_ms.wav"] };
    const manager = await managerOf({ "mute.wav": makeWav(), "old.wav": makeWav() }, mod);
    const headerOf = async (path) => readAudioHeader(await manager.read(path));
    expect(await headerOf("mute.wav")).toMatchObject({ mimeType: "audio/wav", duration: 0.01 });
    expect(await headerOf("old.wav")).toMatchObject({
      mimeType: "audio/wav",
      duration: expect.closeTo(1, 1),
    });
  });

  test("a video with no audio is no sound, and a preload passes over it", async () => {
    const videos = silentVideos();
    for (const file of Object.values(videos)) {
      await expect(load("sound", file)).rejects.toMatchObject({
        code: "not-found",
        message: "it has no audio",
      });
    }
    const manager = await managerOf({ "intro/film.webm": videos["film.webm"], "intro/step.wav": makeWav() });
    await manager.preload({ prefix: "intro/" });
    expect(manager.peek("sound", "intro/step")).toBeDefined();
  });

  test("of formats side by side, the short name gives the first that Node decodes", async () => {
    const png = makePng();
    const manager = await managerOf({
      "step.mp3": tones["stereo.mp3"],
      "step.ogg": tones["vorbis.ogg"],
      "jump.m4a": "not decoded",
      "jump.wav": makeWav(),
      "a.png": png,
      "a.webp": convert(png, "webp"),
      "b.avif": "not decoded",
      "b.png": png,
    });
    const wanted = [
      ["sound", "step"],
      ["sound", "jump"],
      ["image", "a"],
      ["image", "b"],
    ];
    const paths = await Promise.all(wanted.map(async (key) => (await manager.get(...key)).path));
    expect(paths).toEqual(["step.ogg", "jump.wav", "a.webp", "b.png"]);
  });
});

const cases = join(samples, "../cases");
describeIfFound(existsSync(cases), "../shared/cases is not here", "audio from the field", () => {
  test.each([
    ["ima-adpcm.wav", 0.55],
    ["lastframe.mp3", 3],
    ["midframe.mp3", 3],
    ["mp3-in-wav.wav", 0.57],
    ["offset.ogg", 3],
    ["trim-in.flac", 1.5],
    ["trim-out.flac", 1.5],
  ])("%s lasts %f s", async (name, seconds) => {
    const file = readFileSync(join(cases, "audio", name));
    for (const type of ["sound", "music"])
      expect((await load(type, file)).duration).toBeCloseTo(seconds, 0.8);
  });

  test.each([
    ["empty-wav", "snd/step.wav", 0],
    ["ogg-cover-art", "mus/theme.ogg", 0.5],
  ])("the mod %s wins with no problem", async (mod, path, seconds) => {
    const manager = new Manager();
    onTestFinished(() => manager.close());
    await manager.register(join(cases, "base.zip"));
    const { problems = [] } = await manager.registerMods([join(cases, "mods", `${mod}.zip`)]);
    const audio = await manager.get(...(seconds ? ["music", "theme"] : ["sound", "step"]));
    expect(problems).toEqual([]);
    expect(audio).toMatchObject({ bundle: mod, path, duration: expect.closeTo(seconds, 1) });
  });
});
