import { launchChromium, openPage, serveFolders, tempFolder } from "@loadout/testing";
import { build } from "vite";
import { expect, onTestFinished } from "vitest";

/** Runs in the page. Drawing sixty frames a second without a GPU would take most of the test's time. */
function stepFramesByHand() {
  const waiting = [];
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  globalThis.stepFrame = () => {
    for (const callback of waiting.splice(0)) callback(performance.now());
  };
}

/**
 * Builds an example, and switches its night mod on and off, and comes back to it.
 * A point is x, y and a red that only day exceeds.
 */
export async function expectNightMod(root, points) {
  const outDir = tempFolder();
  await build({ root, logLevel: "error", build: { outDir, minify: false, reportCompressedSize: false } });
  const server = await serveFolders([outDir]);
  onTestFinished(server.close);
  const context = await (await launchChromium()).newContext();
  await context.addInitScript(stepFramesByHand);
  const page = await openPage(context, server.url);
  const reds = () =>
    page.evaluate((points) => {
      stepFrame();
      const picture = new OffscreenCanvas(640, 400).getContext("2d", { willReadFrequently: true });
      picture.imageSmoothingEnabled = false;
      for (const canvas of document.querySelectorAll("canvas")) picture.drawImage(canvas, 0, 0, 640, 400);
      return points.map(([x, y]) => picture.getImageData(x, y, 1, 1).data[0]);
    }, points);
  const times = async () => (await reds()).map((red, i) => (red > points[i][2] ? "day" : "night"));
  const expectAll = (time) => expect.poll(times, { timeout: 30_000 }).toEqual(points.map(() => time));

  await expectAll("day");
  await page.check("#night");
  await expectAll("night");
  await page.uncheck("#night");
  await expectAll("day");

  await page.check("#night");
  await page.goto("about:blank");
  await page.goBack();
  await page.waitForSelector("canvas");
  await expectAll((await page.isChecked("#night")) ? "night" : "day");
  expect(page.errors).toEqual([]);
}
