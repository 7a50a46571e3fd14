import { deflateSync } from "node:zlib";
import { describeWithProgram } from "@loadout/testing";
import { makePng } from "@loadout/testing/media";
import { beforeAll, expect, test } from "vitest";
import { readImageHeader } from "../src/image/header.ts";
import { badPngs, oddPngs, rawPng } from "./exported.ts";
import { convert, convertAll, expectDamageHandled, load, loadCuts } from "./load.ts";

const noise = (x, y) => [x * y, x * 37, y * 91, x + y * 5];

test("a PNG decodes to straight RGBA in a buffer of its own", async () => {
  const image = await load(
    "image",
    makePng(2, 1, (x) => [200, x, 3, 100]),
  );
  expect([image.width, image.height, image.size]).toEqual([2, 1, 8]);
  expect([...new Uint8Array(image.data.data.buffer)]).toEqual([200, 0, 3, 100, 200, 1, 3, 100]);
});

test.each(Object.entries(oddPngs))("%s loads, as in Chromium", async (_, [file, pixels]) => {
  expect((await load("image", file)).data.data.subarray(0, 8).join()).toBe(pixels);
});

test.each(Object.entries(badPngs))("%s is refused, as in Chromium", async (_, [file, reason]) => {
  await expect(load("image", file)).rejects.toThrow(reason);
});

test("an image that claims vast dimensions is refused from its header", async () => {
  const png = rawPng({ width: 100_000, height: 100_000 }, deflateSync(""));
  await expect(load("image", png)).rejects.toMatchObject({ code: "limit" });
});

test("a cut, damaged, empty or foreign PNG is refused", async () => {
  const png = makePng(8, 8);
  expect((await loadCuts("image", png.subarray(0, -4))).filter((it) => !(it instanceof Error))).toEqual([]);
  await expectDamageHandled("image", png);
  await expect(load("image", "")).rejects.toThrow("the file is empty");
  await expect(load("image", "<!doctype html>".repeat(9))).rejects.toThrow("it is not");
});

describeWithProgram("ffmpeg", "images from a real encoder", () => {
  const layouts = "pal8 rgb24 rgb48be rgba rgba64be gray gray16be ya8 ya16be monob".split(" ");
  let pngs: Record<string, Buffer>;
  let others: Record<string, Buffer>;
  beforeAll(() => {
    const outputs = layouts.flatMap((layout) => [
      [`${layout}.png`, `-pix_fmt ${layout} -pred mixed`],
      [`${layout}-interlaced.png`, `-pix_fmt ${layout} -pred avg -flags +ildct`],
      [`${layout}.raw`, `-pix_fmt ${layout} -f rawvideo`],
    ]);
    pngs = convertAll(makePng(37, 21, noise), Object.fromEntries(outputs));
    const formats = { "a.jpg": "", "a.webp": "", "lossless.webp": "-lossless 1", "a.gif": "", "a.bmp": "" };
    others = convertAll(makePng(32, 16, [255, 0, 0]), { ...formats, "a.avif": "-cpu-used 8" });
  });

  /** The pixel at an index of ffmpeg's raw output, as RGBA. */
  function rawPixel(layout, raw, i) {
    if (layout === "pal8") return [2, 1, 0, 3].map((at) => raw[raw.length - 1024 + raw[i] * 4 + at]);
    if (layout === "monob") {
      const white = 255 * ((raw[Math.floor(i / 37) * 5 + ((i % 37) >> 3)] >> (7 - ((i % 37) & 7))) & 1);
      return [white, white, white, 255];
    }
    const step = layout.endsWith("be") ? 2 : 1;
    const count = raw.length / (37 * 21) / step;
    const samples = Array.from({ length: count }, (_, k) => raw[(i * count + k) * step]);
    const [red, green = red, blue = red] = samples.slice(0, count < 3 ? 1 : 3);
    return [red, green, blue, count % 2 ? 255 : samples.at(-1)];
  }

  test.each(layouts)("a %s PNG gives the encoder's pixels, interlaced or not", async (layout) => {
    const pixels = Array.from({ length: 37 * 21 }, (_, i) =>
      rawPixel(layout, pngs[`${layout}.raw`], i),
    ).join();
    expect((await load("image", pngs[`${layout}.png`])).data.data.join()).toBe(pixels);
    // ffmpeg 5 does not write interlaced rows of single bits correctly.
    if (layout !== "monob") {
      expect((await load("image", pngs[`${layout}-interlaced.png`])).data.data.join()).toBe(pixels);
    }
  });

  test("a PNG of many pieces gives the same pixels with every filter", async () => {
    const source = makePng(700, 500, noise);
    const filters = ["sub", "up", "avg", "paeth"].map((filter) => [`${filter}.png`, `-pred ${filter}`]);
    const expected = Buffer.from((await load("image", source)).data.data);
    expect([...expected.subarray(-4)]).toEqual(noise(699, 499).map((value) => value & 255));
    for (const file of Object.values(convertAll(source, Object.fromEntries(filters)))) {
      expect(expected.equals(Buffer.from((await load("image", file)).data.data))).toBe(true);
    }
  });

  test.each(["a.jpg", "a.webp", "lossless.webp"])("%s decodes, and is refused when cut", async (name) => {
    const file = others[name];
    const image = await load("image", file);
    expect([image.width, image.height, image.data.data.length]).toEqual([32, 16, image.size]);
    for (const [i, value] of [255, 0, 0, 255].entries()) expect(image.data.data[i]).toBeCloseTo(value, -1);
    expect((await loadCuts("image", file, 400)).filter((it) => !(it instanceof Error))).toEqual([]);
    await expectDamageHandled("image", file, 60);
    expect(process.exitCode).toBeUndefined();
    expect((await load("image", file)).data).toEqual(image.data);
  });

  test("a JPEG that lost its middle is an error, not a grey picture", async () => {
    const jpeg = convert(makePng(64, 64, noise), "jpg");
    const holed = Buffer.concat([jpeg.subarray(0, -900), jpeg.subarray(-9)]);
    await expect(load("image", holed)).rejects.toThrow("damaged");
  });

  test.each(["a.gif", "a.bmp", "a.avif"])(
    "%s is left to browsers, but measured and seen to be cut",
    async (name) => {
      const file = others[name];
      await expect(load("image", file)).rejects.toMatchObject({ code: "unsupported" });
      expect(await readImageHeader(file)).toMatchObject({ width: 32, height: 16 });
      await expect(load("image", file.subarray(0, -5))).rejects.toThrow("cut short");
      await loadCuts("image", file);
      await expectDamageHandled("image", file, 60);
    },
  );

  test("an animated WebP is left to browsers", async () => {
    const file = convert(makePng(8, 8), "webp", "-f lavfi -i testsrc=d=0.2:s=64x64 -map 1 -c:v libwebp_anim");
    await expect(load("image", file)).rejects.toMatchObject({ code: "unsupported" });
  });

  test("a GIF whose frame is larger than its screen counts at the frame's size", async () => {
    const gif = Buffer.from(others["a.gif"]);
    gif.writeUInt32LE(0x10001, 6);
    await expect(load("image", gif, { limit: 2000 })).rejects.toMatchObject({ code: "limit" });
  });
});
