import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  buildSite,
  describeIfFound,
  describeInChromium,
  describeWithProgram,
  launchChromium,
  openPage,
  samples,
  tempFolder,
} from "@loadout/testing";
import { makeMod, makePng } from "@loadout/testing/media";
import type { Browser, Page } from "playwright-core";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { badPngs, oddPngs, silences, silentVideos, tonesForAll, tonesForPages } from "./exported.ts";
import { convertAll } from "./load.ts";

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

const files = {
  // Gives what `read` makes of each file as that type, or the error.
  "load.js": `import { Manager } from "loadout";
    const READ = {
      image({ data, width }) {
        const canvas = new OffscreenCanvas(width, 2).getContext("2d");
        canvas.drawImage(data, 0, 0);
        return canvas.getImageData(0, 0, width, 2).data.subarray(0, 8).join();
      },
      sound: ({ data }) => data.duration,
      async music(music) {
        const playback = music.play({ volume: 0 });
        await playback.ended;
        return music.duration;
      },
    };
    export async function load([url, type, paths]) {
      const manager = new Manager();
      await manager.register(url);
      const each = async (path) => [path, await manager.get(type, path).then(READ[type] ?? String).catch(String)];
      return Object.fromEntries(await Promise.all(paths.map(each)));
    }`,
  "worker.js": `import "loadout/codecs";
    import { load } from "./load.js";
    onmessage = async ({ data }) => postMessage(await load(data));`,
  "main.js": `import { load } from "./load.js";
    const inWorker = (job) => new Promise((resolve) => {
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage(job);
    });
    Object.assign(globalThis, { load, inWorker, addCodecs: () => import("loadout/codecs") });`,
};

describeInChromium("media as tools export it, in Chromium", () => {
  const served = tempFolder();
  let browser: Browser;
  /** For the tests that change nothing in it. */
  let shared: Page;
  let site: { url: string };
  beforeAll(async () => {
    site = await buildSite({ files, folders: [served] });
    browser = await launchChromium(["--autoplay-policy=no-user-gesture-required"]);
    shared = await openPage(browser, site.url);
  });

  async function open() {
    const page = await openPage(browser, site.url);
    onTestFinished(() => page.close());
    return page;
  }

  /** The argument of the page's `load` for these files: each by its path, or a loose pack's `shortName`. */
  function jobOf(type, contents, shortName) {
    const names = shortName ? [shortName] : Object.keys(contents);
    const listed = shortName ? {} : { manifest: names.map((path) => `${path}: ${path} ${type}`).join("\n") };
    const tar = `${readdirSync(served).length}.tar`;
    execFileSync("tar", ["cf", join(served, tar), "-C", tempFolder({ ...contents, ...listed }), "."]);
    return [`${site.url}/${tar}`, type, names];
  }
  const loadIn = (page, ...job) => page.evaluate((job) => load(job), jobOf(...job));
  const about = (seconds) => () => expect.closeTo(seconds, 0.8);

  test("it takes and refuses the same PNG files as Node", async () => {
    const outcomes = await loadIn(
      shared,
      "image",
      mapValues({ ...oddPngs, ...badPngs }, ([file]) => file),
    );
    expect(outcomes).toEqual({
      ...mapValues(oddPngs, ([, pixels]) => pixels),
      ...mapValues(badPngs, ([, reason]) => expect.stringContaining(reason)),
    });
  });

  test("a song without its import gives an error that names it", async () => {
    expect(await loadIn(shared, "xmsong", { "song.mod": makeMod() })).toEqual({
      "song.mod": expect.stringMatching(/\[unsupported\].*import "loadout\/tracker"/),
    });
  });

  describeWithProgram("ffmpeg", "files from a real encoder", () => {
    let tones: Record<string, Buffer>;
    beforeAll(() => {
      tones = tonesForAll();
    });

    test("every image format loads, and none when it is cut", async () => {
      const formats = {
        "a.jpg": "",
        "a.webp": "-lossless 1",
        "a.gif": "",
        "a.bmp": "",
        "a.avif": "-cpu-used 8",
      };
      const whole = convertAll(makePng(64, 32, [0, 0, 0]), { ...formats, "icon.png": "-f ico" });
      whole["no-last-byte.gif"] = whole["a.gif"].subarray(0, -1);
      const cut = mapValues(formats, (_, name) => whole[name].subarray(0, -12));
      expect(await loadIn(shared, "image", whole)).toEqual(mapValues(whole, () => "0,0,0,255,0,0,0,255"));
      expect(await loadIn(shared, "image", cut)).toEqual(
        mapValues(cut, () => expect.stringContaining("cut short")),
      );
    });

    test("all audio that Node takes, and more, loads as a sound and plays as music", async () => {
      const [audible, silent] = [{ ...tones, ...tonesForPages() }, silences()];
      const expected = { ...mapValues(audible, about(1)), ...mapValues(silent, about(0)) };
      const page = await open();
      expect(await loadIn(page, "sound", { "a.wav": tones["adpcm_ms.wav"] })).toEqual({
        "a.wav": expect.stringMatching(/\[unsupported\].*import "loadout\/codecs"/),
      });
      await page.evaluate(() => addCodecs());
      expect(await loadIn(page, "sound", { ...audible, ...silent })).toEqual(expected);
      expect(await loadIn(page, "music", { ...audible, ...silent })).toEqual(expected);
      expect(await loadIn(shared, "sound", { "film.webm": silentVideos()["film.webm"] })).toEqual({
        "film.webm": expect.stringMatching(/\[not-found\].*has no audio/),
      });
    });

    test("a worker with the codecs decodes all that Node does", async () => {
      const outcomes = await shared.evaluate((job) => inWorker(job), jobOf("sound", tones));
      expect(outcomes).toEqual(mapValues(tones, about(1)));
    });

    test("a browser without Ogg takes the MP3 beside it, names the import, and with that decodes Ogg", async () => {
      const page = await open();
      await page.evaluate(() => {
        const { canPlayType } = HTMLMediaElement.prototype;
        const { decodeAudioData } = BaseAudioContext.prototype;
        HTMLMediaElement.prototype.canPlayType = function (type) {
          return type.includes("ogg") ? "" : canPlayType.call(this, type);
        };
        BaseAudioContext.prototype.decodeAudioData = function (buffer) {
          const isOgg = new Uint8Array(buffer)[0] === 0x4f;
          return decodeAudioData.call(this, isOgg ? new ArrayBuffer(9) : buffer);
        };
      });
      const ogg = { "step.ogg": tones["vorbis.ogg"] };
      expect(await loadIn(page, "sound", { ...ogg, "step.mp3": tones["stereo.mp3"] }, "step")).toEqual({
        step: 1,
      });
      for (const type of ["sound", "music"]) {
        expect(await loadIn(page, type, ogg)).toEqual({
          "step.ogg": expect.stringMatching(/\[unsupported\].*import "loadout\/codecs"/),
        });
      }
      await page.evaluate(() => addCodecs());
      for (const type of ["sound", "music"]) expect(await loadIn(page, type, ogg)).toEqual({ "step.ogg": 1 });
    });

    test("music is played from a Blob with a type, as Safari needs", async () => {
      const page = await open();
      await page.evaluate(() => {
        const { createObjectURL } = URL;
        URL.createObjectURL = (blob) => createObjectURL((globalThis.played = blob));
      });
      await loadIn(page, "music", { "a.mp3": tones["stereo.mp3"].subarray(0, 3000) });
      expect(await page.evaluate(() => played.type)).toBe("audio/mpeg");
    });

    test("a decoder that cannot be fetched is the network's fault, and is fetched again", async () => {
      const page = await open();
      const ogg = { "step.ogg": tones["vorbis.ogg"] };
      await page.route("**/compressed-audio-*.js", (route) => route.abort());
      expect(await loadIn(page, "sound", ogg)).toEqual({ "step.ogg": expect.stringContaining("[network]") });
      await page.unrouteAll();
      expect(await loadIn(page, "sound", ogg)).toEqual(mapValues(ogg, about(1)));
    });
  });

  const cases = join(samples, "../cases/audio");
  describeIfFound(existsSync(cases), "../shared/cases is not here", "audio from the field", () => {
    test("every file loads as a sound and plays as music", async () => {
      const audio = Object.fromEntries(
        readdirSync(cases).map((name) => [name, readFileSync(join(cases, name))]),
      );
      const page = await open();
      await page.evaluate(() => addCodecs());
      for (const type of ["sound", "music"]) {
        const outcomes = Object.values(await loadIn(page, type, audio));
        expect(outcomes.filter((seconds) => !(seconds > 0.5))).toEqual([]);
      }
    });
  });
});
