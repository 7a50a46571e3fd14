import { launchChromium, openPage, serveFolders, tempFolder } from "@loadout/testing";
import { build } from "vite";
import { expect, onTestFinished } from "vitest";

/**
 * Builds an example, and switches its night mod on and off, and comes back to it.
 * A point is x, y and a red that only day exceeds.
 */
export async function expectNightMod(root, points) {
  const outDir = tempFolder();
  await build({ root, logLevel: "error", build: { outDir, minify: false, reportCompressedSize: false } });
  const server = await serveFolders([outDir]);
  onTestFinished(server.close);
  const page = await openPage(await launchChromium(), server.url);
  const reds = async () => {
    const shot = await page.locator("canvas").screenshot();
    return page.evaluate(
      async ([bytes, points]) => {
        const context = new OffscreenCanvas(640, 400).getContext("2d");
        context.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0);
        return points.map(([x, y]) => context.getImageData(x, y, 1, 1).data[0]);
      },
      [new Uint8Array(shot), points],
    );
  };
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
