import { execFileSync } from "node:child_process";
import { join } from "node:path";
import {
  buildSite,
  describeInChromium,
  launchChromium,
  openPage,
  skipInFirefox,
  tempFolder,
  tempProject,
} from "@loadout/testing";
import { makeFont, makeMod, makePng, makeWav, pngChunk } from "@loadout/testing/media";
import type { Browser, Page } from "playwright-core";
import { createServer } from "vite";
import { beforeAll, expect, onTestFinished, test } from "vitest";

/** A folder that holds each set of files as NAME.tar. */
function tarEach(bundles) {
  const folder = tempFolder();
  for (const [name, files] of Object.entries(bundles)) {
    execFileSync("tar", ["cf", join(folder, `${name}.tar`), "-C", tempFolder(files), "."]);
  }
  return folder;
}

const gradient = (x, y) => [x * 4, y * 4, x + y, y * 4 + 3];
const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer).swap32();
const wideGamut = [
  pngChunk("gAMA", words(55556)),
  pngChunk("cHRM", words(31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)),
];

const loadsEveryType = `
  import "loadout/codecs";
  import "loadout/tracker";
  import { Manager } from "loadout";
  export async function loadEveryType() {
    const manager = new Manager();
    await manager.register(new URL("/base.tar", location.href).href);
    const sound = await manager.get("sound", "tone");
    let playing = "plays";
    try { sound.play().stop(); } catch (error) { playing = error.message; }
    return {
      playing,
      samples: sound.data.getChannelData(0).length,
      width: (await manager.get("image", "plain")).data.width,
      frames: (await manager.get("sheet", "plain")).frames.size,
      music: (await manager.get("music", "tone")).duration,
      song: Math.round((await manager.get("xmsong", "song")).duration * 100),
      font: (await manager.get("font", "title")).data.status,
      json: await manager.get("json", "bad").catch((error) => /line \\d/.exec(error.message)[0]),
    };
  }`;
const files = {
  "every-type.js": loadsEveryType,
  "worker.js": `import { loadEveryType } from "./every-type.js";
    loadEveryType().then(postMessage, (error) => postMessage(String(error)));`,
  "main.js": `import * as loadout from "loadout";
    import { loadEveryType } from "./every-type.js";
    const inWorker = () => new Promise((resolve) => {
      new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = (e) => resolve(e.data);
    });
    Object.assign(globalThis, { loadout, loadEveryType, inWorker });`,
};

async function expectEveryTypeLoads(page) {
  const loaded = {
    samples: 24000,
    width: 64,
    frames: 8,
    music: 0.5,
    song: 48,
    font: "loaded",
    json: "line 2",
  };
  expect(await page.evaluate(() => loadEveryType())).toEqual({ ...loaded, playing: "plays" });
  expect(await page.evaluate(() => inWorker())).toEqual({
    ...loaded,
    playing: expect.stringContaining("cannot play audio in a worker"),
  });
  expect(page.errors).toEqual([]);
}

/** Runs in the page: a manager with its own context, and a meter on a mixer. */
async function setUp(options) {
  const context = new AudioContext({ sampleRate: 44100 });
  const manager = new loadout.Manager({ audioContext: context, ...options });
  await manager.register("/base.tar");
  const meter = new AnalyserNode(context, { fftSize: 4096, smoothingTimeConstant: 0 });
  const listen = () => {
    const [wave, spectrum] = [new Float32Array(4096), new Float32Array(2048)];
    meter.getFloatTimeDomainData(wave);
    meter.getFloatFrequencyData(spectrum);
    return { peak: Math.max(...wave), pitch: (spectrum.indexOf(Math.max(...spectrum)) * 44100) / 4096 };
  };
  Object.assign(globalThis, { context, manager, meter, listen });
}

describeInChromium("resource types in Chromium", () => {
  let browser: Browser;
  let strict: Browser;
  /** For the tests that change nothing in it. */
  let shared: Page;
  let site: { url: string };
  let bundles: string;
  beforeAll(async () => {
    bundles = tarEach({
      base: {
        "plain.png": makePng(64, 32, gradient),
        "profile.png": makePng(64, 32, gradient, wideGamut),
        "plain.sheet": "@grid 16",
        "tone.wav": makeWav({ seconds: 0.5 }),
        "song.mod": makeMod({ rows: 4 }),
        "title.otf": await makeFont(1),
        "bad.json": "{\n,}",
      },
      mod: { "title.otf": await makeFont(2) },
    });
    site = await buildSite({ files, folders: [bundles] });
    [browser, strict] = await Promise.all([
      launchChromium(["--autoplay-policy=no-user-gesture-required"]),
      launchChromium(["--autoplay-policy=document-user-activation-required"]),
    ]);
    shared = await openPage(browser, site.url);
    await shared.evaluate(setUp);
  });

  async function open(options, running = { onTestFinished }) {
    const page = await openPage(browser, site.url);
    running.onTestFinished(() => page.close());
    await page.evaluate(setUp, options);
    return page;
  }

  test("every type loads in a page and in a worker of a Vite build", async () => {
    await expectEveryTypeLoads(shared);
  });

  test("every type loads in a page and in a worker under Vite's dev server", async () => {
    const root = tempProject({ ...files, "index.html": '<script type="module" src="/main.js"></script>' });
    // The package is linked here. Vite pre-bundles an installed one, so this asks for the same.
    const settings = {
      configFile: false,
      logLevel: "error",
      optimizeDeps: { include: ["loadout", "loadout/codecs", "loadout/tracker"] },
    };
    const server = await createServer({
      root,
      publicDir: bundles,
      server: { host: "127.0.0.1" },
      ...settings,
    });
    onTestFinished(() => server.close());
    await server.listen(0);
    const page = await openPage(browser, server.resolvedUrls.local[0]);
    await page.waitForFunction(() => globalThis.inWorker);
    await expectEveryTypeLoads(page);
  });

  test.for(["plain", "profile"])(
    "WebGL gets the same %s pixels as from createImageBitmap",
    async (name, running) => {
      skipInFirefox(running, "Chromium's software WebGL");
      const [ours, theirs] = await shared.evaluate(async (name) => {
        const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
        const texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
        const upload = (bitmap) => {
          const pixels = new Uint8Array(64 * 32 * 4);
          gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
          gl.readPixels(0, 0, 64, 32, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
          return pixels.join();
        };
        const file = await (await loadout.openBundle("/base.tar")).read(`${name}.png`);
        return [(await manager.get("image", name)).data, await createImageBitmap(new Blob([file]))].map(
          upload,
        );
      }, name);
      expect(theirs).toMatch(/,127$/);
      expect(ours === theirs).toBe(true);
    },
  );

  test.each(["plain", "profile"])(
    "a canvas gets the same %s pixels as from createImageBitmap",
    async (name) => {
      const [ours, theirs] = await shared.evaluate(async (name) => {
        const draw = (bitmap) => {
          const canvas = new OffscreenCanvas(64, 32).getContext("2d");
          canvas.drawImage(bitmap, 0, 0);
          return canvas.getImageData(0, 0, 64, 32).data.join();
        };
        const file = await (await loadout.openBundle("/base.tar")).read(`${name}.png`);
        return [(await manager.get("image", name)).data, await createImageBitmap(new Blob([file]))].map(draw);
      }, name);
      expect(theirs).toMatch(/,127$/);
      expect(ours === theirs).toBe(true);
    },
  );

  const kinds = [
    ["sound", "tone", 440],
    ["music", "tone", 440],
    ["xmsong", "song", 259],
  ];

  // These wait for the audio clock, so they do it together.
  test.concurrent.for(kinds)(
    "%s loops, follows its volume and stops",
    async ([type, name, pitch], running) => {
      const { expect } = running;
      const page = await open({}, running);
      await page.evaluate(
        async ([type, name]) => {
          globalThis.audio = await manager.get(type, name);
          globalThis.playback = audio.play({ loop: true, destination: meter });
          globalThis.startedAt = context.currentTime;
        },
        [type, name],
      );
      // Past the end of the file, and past what a song renders ahead.
      await page.waitForFunction(() => context.currentTime > startedAt + 2.5);
      const heard = () => page.evaluate(() => listen());
      await expect.poll(async () => Math.abs((await heard()).pitch - pitch)).toBeLessThan(11);
      const { peak } = await heard();
      expect(peak).toBeGreaterThan(0.05);

      await page.evaluate(() => Object.assign(playback, { volume: 0.25 }).volume);
      await expect.poll(async () => (await heard()).peak / peak, { timeout: 10_000 }).toBeCloseTo(0.25, 1);
      await page.evaluate(() => audio.stop() ?? playback.ended);
      await expect.poll(async () => (await heard()).peak, { timeout: 10_000 }).toBe(0);
      expect(page.errors).toEqual([]);
    },
  );

  test.concurrent.for(kinds)("%s outlives its scope until it ends", async ([type, name], running) => {
    const { expect } = running;
    const page = await open({ budget: 1000 }, running);
    const result = await page.evaluate(
      async ([type, name]) => {
        const scope = manager.scope();
        const audio = (await scope.hold(type, name)).current;
        const start = performance.now();
        const { ended } = audio.play({ destination: meter });
        scope.release();
        await ended;
        return { seconds: (performance.now() - start) / 1000, duration: audio.duration };
      },
      [type, name],
    );
    expect(result.seconds).toBeGreaterThan(result.duration * 0.8);
    await expect.poll(() => page.evaluate(() => manager.stats().used)).toBeLessThanOrEqual(1000);
  });

  test.for(kinds)(
    "%s loads before any gesture, which starts it or drops an effect",
    async ([type, name], running) => {
      skipInFirefox(running, "a driver that opens a page without a gesture");
      const page = await strict.newPage();
      onTestFinished(() => page.close());
      // Playwright's own calls count as gestures, so the page does the work and reports on the console.
      await page.addInitScript(
        ([type, name]) =>
          addEventListener("load", async () => {
            const manager = new loadout.Manager();
            await manager.register("/base.tar");
            const { ended } = (await manager.get(type, name)).play();
            console.log(`asked, with gesture: ${navigator.userActivation.hasBeenActive}`);
            ended.then(() => console.log("ended"));
            addEventListener("mousedown", () => console.log("pressed"));
          }),
        [type, name],
      );
      const said = [];
      page.on("console", (message) => said.push(message.text()));
      await page.goto(site.url);
      await expect.poll(() => said, { timeout: 30_000 }).toContain("asked, with gesture: false");
      await page.mouse.click(5, 5);
      await expect.poll(() => said, { timeout: 30_000 }).toContain("ended");
      const order = type === "sound" ? ["ended", "pressed"] : ["pressed", "ended"];
      await expect.poll(() => said.filter((line) => order.includes(line))).toEqual(order);
    },
  );

  test("a font draws on a canvas, shows an override, and leaves the page on close", async () => {
    const result = await (await open()).evaluate(async () => {
      const inkOf = (font) => {
        const canvas = new OffscreenCanvas(40, 10).getContext("2d");
        canvas.font = `10px ${font.family}`;
        canvas.fillText("A", 0, 10);
        return canvas.getImageData(0, 5, 40, 1).data.filter((byte) => byte > 200).length;
      };
      const title = await manager.scope().hold("font", "title");
      const widths = [inkOf(title.current)];
      await manager.register("/mod.tar", { priority: 100 });
      widths.push(inkOf(title.current));
      await manager.unregister("mod");
      widths.push(inkOf(title.current));
      await manager.close();
      return { widths, left: document.fonts.size };
    });
    expect(result).toEqual({ widths: [10, 20, 10], left: 0 });
  });

  test("a font from get counts for as long as it is in the page, and leaves at close", async () => {
    const result = await (await open({ budget: 1 })).evaluate(async () => {
      const { size } = await manager.get("font", "title");
      const scope = manager.scope();
      await scope.hold("image", "plain");
      scope.release();
      await new Promise((resolve) => manager.on("evict", ({ type }) => type === "image" && resolve()));
      const { used } = manager.stats();
      const whileOpen = { faces: document.fonts.size, isCounted: used >= size && used < 64 * 32 * 4 };
      await manager.close();
      return { ...whileOpen, left: document.fonts.size };
    });
    expect(result).toEqual({ faces: 1, isCounted: true, left: 0 });
  });
});
