import { buildSite, launchChromium, openPage, tempFolder } from "@loadout/testing";
import { makePng, pngChunk } from "@loadout/testing/media";
import { zipSync } from "fflate";
import { afterEach, beforeAll, beforeEach, expect } from "vitest";

export const RED = [255, 0, 0, 255];
export const GREEN = [0, 255, 0, 255];
export const BLUE = [0, 0, 255, 255];
export const YELLOW = [255, 255, 0, 255];
export const BLACK = [0, 0, 0, 255];

/** No two pixels are alike and most are translucent, so a flip, a tint or wrong alpha shows. */
const gradient = (extraChunks = []) =>
  makePng(16, 16, (x, y) => [x * 16, y * 16, 200 - x * 4, 255 - y * 12 - x], extraChunks);

const frame = (x, y, w, h, more = {}) => ({
  frame: { x, y, w, h },
  rotated: false,
  trimmed: false,
  spriteSourceSize: { x: 0, y: 0, w, h },
  sourceSize: { w, h },
  ...more,
});

/** Files that all engines' tests use. The level images are 64 x 64, so each texture counts 32 KiB or more. */
export const baseFiles = {
  "hero.png": makePng(8, 8, RED),
  "gradient.png": gradient(),
  "linear.png": gradient([pngChunk("gAMA", Buffer.from([0, 1, 0x86, 0xa0]))]),
  "packed.json": JSON.stringify({
    frames: {
      plain: frame(1, 2, 5, 4),
      turned: frame(8, 1, 6, 3, { rotated: true }),
      trimmed: frame(2, 9, 4, 5, {
        trimmed: true,
        spriteSourceSize: { x: 3, y: 1, w: 4, h: 5 },
        sourceSize: { w: 10, h: 8 },
      }),
    },
    meta: { image: "gradient.png", scale: "1" },
  }),
  "tiles.png": makePng(16, 8, (x) => (x < 8 ? RED : GREEN)),
  "tiles.txt": "grass: 0 0 8 8\nrock: 8 0 8 8\n@animation walk: grass rock",
  ...Object.fromEntries(
    Array.from({ length: 50 }, (_, i) => [`level/${i}.png`, makePng(64, 64, [i, 255, 0])]),
  ),
  manifest: [
    "hero: hero.png image",
    "gradient: gradient.png image",
    "linear: linear.png image",
    "packed: packed.json sheet",
    "tiles: tiles.png sheet tiles.txt",
    ...Array.from({ length: 50 }, (_, i) => `level/${i}: level/${i}.png image`),
  ].join("\n"),
};

/** Larger images, a moved frame and a missing one. */
export const modFiles = {
  "hero.png": makePng(16, 16, BLUE),
  "tiles.png": makePng(32, 32, (_, y) => (y < 16 ? YELLOW : BLUE)),
  "tiles.txt": "grass: 0 16 16 16\nsnow: 0 0 16 16\n@animation walk: snow",
};

const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])));

/** Runs in the page. It counts live WebGL objects at the context, where no engine's bookkeeping can hide one. */
function installProbes() {
  globalThis.live = { Texture: new Set(), Buffer: new Set() };
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const [kind, objects] of Object.entries(live)) {
      const [create, remove] = [prototype[`create${kind}`], prototype[`delete${kind}`]];
      prototype[`create${kind}`] = function () {
        const object = create.call(this);
        objects.add(object);
        return object;
      };
      prototype[`delete${kind}`] = function (object) {
        objects.delete(object);
        remove.call(this, object);
      };
    }
  }
  globalThis.pixelsOf = (canvas, x = 0, y = 0, width = canvas.width, height = canvas.height) => {
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    context.drawImage(canvas, 0, 0);
    return [...context.getImageData(x, y, width, height).data];
  };
  globalThis.nextFrames = async (count = 2) => {
    while (count--) await new Promise(requestAnimationFrame);
  };
  globalThis.openManager = async (budget) => {
    globalThis.manager = new loadout.Manager({ budget });
    manager.on("warning", (warning) => console.warn(warning.message));
    await manager.register("base.zip");
  };
  globalThis.throughMod = async (...points) => {
    const before = await colors(...points);
    await addMod();
    const during = await colors(...points);
    await manager.unregister("mod");
    return { before, during, after: await colors(...points) };
  };
  globalThis.colors = async (...points) => {
    await nextFrames();
    return points.map(([x, y]) => pixelsOf(screenCanvas, x, y, 1, 1));
  };
  globalThis.addMod = (name = "mod") => manager.register(`${name}.zip`, { priority: 100 });
}

/**
 * Gives each test a new page, in which `setUp` has made a `screenCanvas`. Each bundle is served as NAME.zip, and the base as
 * loose files too. A test fails if the page throws or warns.
 */
export function enginePages(globals, bundles, setUp, alias) {
  const current = {};

  beforeAll(async () => {
    const zips = Object.entries(bundles).map(([name, files]) => [`${name}.zip`, zip(files)]);
    const folder = tempFolder({ ...bundles.base, ...Object.fromEntries(zips) });
    current.site = await buildSite({ globals: { loadout: "loadout", ...globals }, folders: [folder], alias });
    current.browser = await launchChromium(["--js-flags=--expose-gc", "--enable-unsafe-webgpu"]);
  });
  beforeEach(async () => {
    const page = (current.page = await openPage(current.browser, current.site.url));

    page.on("console", (message) => {
      const isComplaint = /warning|error/.test(message.type()) && !/GPU stall/.test(message.text());
      if (isComplaint) page.errors.push(message.text());
    });
    await page.evaluate(installProbes);
    await page.evaluate(setUp);
  });
  afterEach(async () => {
    await current.page.close();
    expect(current.page.errors).toEqual([]);
  });
  return current;
}
