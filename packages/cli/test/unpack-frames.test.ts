import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { decodeImage } from "@loadout/resource";
import { root, tempFolder } from "@loadout/testing";
import { assetPackAtlases, assetPackFiles, assetPackSprites } from "@loadout/testing/assetpack";
import { makePng } from "@loadout/testing/media";
import { expect, test } from "vitest";

function unpackFrames(files) {
  const [bundle, output] = [tempFolder(files), join(tempFolder(), "mod")];
  const args = [join(root, "dist/node/cli.js"), "unpack", "--frames", bundle, "-o", output];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  const paths =
    status === 0 ? readdirSync(output, { recursive: true }).filter((path) => path.endsWith(".png")) : [];
  const pixelsOf = (path) =>
    decodeImage({ bytes: new Uint8Array(readFileSync(join(output, path))), checkSize() {} });
  return { status, stdout, stderr, bundle, output, paths: paths.sort(), pixelsOf };
}

test("an atlas in several resolutions gives each sprite once, at its sharpest, as a mod of them all", async () => {
  const { paths, stdout, pixelsOf, bundle, output } = unpackFrames(assetPackFiles);
  expect(stdout).toContain("12 frames");
  expect(paths).toEqual(
    Object.keys(assetPackSprites)
      .map((name) => `${name}.png`)
      .sort(),
  );
  // It is stored trimmed and rotated.
  const { width, height, data } = await pixelsOf("coin.png");
  const visible = [...Array(width * height).keys()].filter((at) => data[at * 4 + 3] > 0);
  expect([width, height, visible[0], visible.at(-1)]).toEqual([16, 16, 2 * 16 + 4, 11 * 16 + 11]);

  const manager = new Manager();
  await manager.register(bundle);
  await manager.registerMods([output]);
  const { meta, frames } = JSON.parse(Buffer.from(assetPackFiles[assetPackAtlases["half-webp"]]));
  expect((await manager.explain("file", meta.image)).frames).toHaveLength(Object.keys(frames).length);
  await manager.close();
});

test("each sheet has its folder, no name leaves it, and a damaged sheet is named", () => {
  const frames = Object.fromEntries(
    ["../../up", "a:b?"].map((name, x) => [name, { frame: { x, y: 0, w: 1, h: 1 } }]),
  );
  const { paths, stderr } = unpackFrames({
    manifest:
      "hero: a.png sheet grid 4\nfoe: a.png sheet grid 4\nui: a.png sheet a.json\nbad: a.png sheet bad.txt",
    "a.png": makePng(8, 4),
    "a.json": JSON.stringify({ frames }),
    "bad.txt": "@gird 4",
  });
  expect(paths).toEqual([
    "foe/0.png",
    "foe/1.png",
    "hero/0.png",
    "hero/1.png",
    "ui/_/_/up.png",
    "ui/a_b_.png",
  ]);
  expect(stderr).toContain('sheet "bad" is left out');
});

test("a bundle without atlases is an error", () => {
  const { status, stderr } = unpackFrames({ "a.png": makePng() });
  expect([status, stderr]).toEqual([1, expect.stringContaining("no frames")]);
});
