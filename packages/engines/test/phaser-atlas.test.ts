import { describeInChromium } from "@loadout/testing";
import { assetPackAtlases } from "@loadout/testing/assetpack";
import { expect, test } from "vitest";
import { atlasFiles, atlasMods, modded } from "./atlas-files.ts";
import { BLACK, enginePages, RED } from "./pages.ts";

describeInChromium("PhaserScope beside Phaser's loader", () => {
  const open = enginePages(
    { Phaser: "phaser", adapter: "loadout/phaser", serving: "loadout/serve" },
    { base: atlasFiles, ...atlasMods },
    async () => {
      await openManager();
      const render = { preserveDrawingBuffer: true };
      globalThis.game = new Phaser.Game({
        type: Phaser.WEBGL,
        width: 160,
        height: 120,
        render,
        banner: false,
      });
      globalThis.scene = await new Promise((resolve) => {
        game.scene.add("level", { create: () => resolve(game.scene.getScene("level")) }, true);
      });
      globalThis.level = new adapter.PhaserScope(manager, scene);
      globalThis.own = (method, ...args) =>
        new Promise((resolve) =>
          scene.load[method](...args)
            .once("complete", resolve)
            .start(),
        );
      /** What a game can see of these frames. Each is drawn in a cell of 40 x 40. */
      globalThis.account = async (key, names) => {
        scene.children.removeAll(true);
        for (const [i, name] of names.entries())
          scene.add.image((i % 4) * 40 + 20, (i >> 2) * 40 + 20, key, name);
        await nextFrames();
        const frames = names.map((name) => {
          const { texture, source, sourceIndex, ...fields } = game.textures.getFrame(key, name);
          return fields;
        });
        return { frames, pixels: pixelsOf(game.canvas).join() };
      };
      globalThis.sideBySide = async (theirKey, ourKey) => {
        const names = game.textures.get(theirKey).getFrameNames();
        await level.atlas(ourKey);
        return [await account(theirKey, names), await account(ourKey, names)];
      };
    },
  );

  function expectSame([theirs, ours], label) {
    expect(new Set(theirs.pixels.split(",")).size).toBeGreaterThan(10);
    expect(ours.frames, label).toEqual(theirs.frames);
    const [wanted, drawn] = [theirs, ours].map(({ pixels }) => pixels.split(","));
    const error = drawn.reduce((most, value, i) => Math.max(most, Math.abs(value - wanted[i])), 0);
    // The WebP decoder rounds as it premultiplies a bitmap, and WebGL rounds otherwise for Phaser's <img>.
    expect(error, label).toBeLessThanOrEqual(label?.includes("webp") ? 1 : 0);
  }

  test("each page that AssetPack wrote has the same frames and pixels", async () => {
    const jsonOf = (path) => JSON.parse(Buffer.from(atlasFiles[path]));
    for (const [name, first] of Object.entries(assetPackAtlases)) {
      for (const path of [first, ...jsonOf(first).meta.related_multi_packs]) {
        const both = await open.page.evaluate(
          async ([name, path, image]) => {
            await own("atlas", path, image, path);
            return sideBySide(path, name);
          },
          [name, path, jsonOf(path).meta.image],
        );
        expectSame(both, path);
      }
    }
  });

  test("pivots, nine-slice borders, custom data and Aseprite's animations are the same", async () => {
    const { both, custom, played } = await open.page.evaluate(async () => {
      await own("aseprite", "theirs", "rich.png", "rich.json");
      const both = await sideBySide("theirs", "rich");
      const played = ["theirs", "rich"].map((key) => {
        const [{ frames, yoyo }] = scene.anims.createFromAseprite(
          key,
          undefined,
          scene.add.sprite(0, 0, key),
        );
        return { yoyo, steps: frames.map(({ textureFrame, duration }) => [textureFrame, duration]) };
      });
      return { both, played, custom: ["theirs", "rich"].map((key) => game.textures.get(key).customData) };
    });
    expectSame(both);
    expect(both[1].frames[2].data.scale9).toBe(true);
    expect(custom[1]).toEqual({ ...custom[0], animations: { idle: ["0", "1", "2", "1"] } });
    expect(played[1].steps).toHaveLength(3);
    expect(played[1]).toEqual(played[0]);
  });

  test("a multiatlas and Sparrow XML are the same", async () => {
    const [multi, sparrow] = await open.page.evaluate(async () => {
      await own("multiatlas", "their multi", "multi.json");
      await own("atlasXML", "their sparrow", "rich.png", "sparrow.xml");
      return [await sideBySide("their multi", "multi"), await sideBySide("their sparrow", "sparrow")];
    });
    expect(multi[0].frames).toHaveLength(6);
    expectSame(multi);
    // Phaser keeps nothing of an XML tag.
    sparrow[1].frames[0].customData = {};
    expectSame(sparrow);
  });

  test("images follow a mod's frames, and no others change", async () => {
    const seen = await open.page.evaluate(async (points) => {
      await level.atlas("png");
      for (const [frame, x] of Object.entries({ coin: 0, post: 20, panel: 40, sword: 70 }))
        scene.add.image(x, 0, "png", `${frame}.png`).setOrigin(0);
      const draw = (...box) => nextFrames().then(() => pixelsOf(game.canvas, ...box).join());
      const [before, sword] = [await draw(), await draw(66, 0, 20, 40)];
      await addMod("frames");
      const isSwordSame = (await draw(66, 0, 20, 40)) === sword;
      const colors = points.map(([x, y]) => pixelsOf(game.canvas, x, y, 1, 1));
      await manager.unregister("frames");
      return { colors, isSwordSame, isRestored: (await draw()) === before };
    }, modded.points);
    expect(seen).toEqual({ colors: modded.colors, isSwordSame: true, isRestored: true });
  });

  test("a picture of twice the size keeps the sprites' sizes", async () => {
    const seen = await open.page.evaluate(async () => {
      await level.atlas("rich");
      const image = scene.add.image(0, 0, "rich", "2").setOrigin(0);
      scene.add.image(20, 0, "rich", "0").setOrigin(0);
      await addMod("sharper");
      await nextFrames();
      return [
        image.width,
        pixelsOf(game.canvas, 7, 9, 1, 1),
        pixelsOf(game.canvas, 9, 9, 1, 1),
        pixelsOf(game.canvas, 22, 2, 1, 1),
      ];
    });
    expect(seen).toEqual([8, [0, 0, 255, 255], BLACK, RED]);
  });

  test("through serve, Phaser's loader gets a frame that needed new room in a WebP page", async () => {
    const { image } = JSON.parse(Buffer.from(atlasFiles[assetPackAtlases.webp])).meta;
    const points = modded.points.slice(0, 2);
    const colors = await open.page.evaluate(
      async ([image, data, points]) => {
        await addMod("frames");
        serving.serve(manager, { prefix: "./" });
        await own("atlas", "theirs", image, data);
        scene.add.image(0, 0, "theirs", "coin.png").setOrigin(0);
        await nextFrames();
        return points.map(([x, y]) => pixelsOf(game.canvas, x, y, 1, 1));
      },
      [image, assetPackAtlases.webp, points],
    );
    expect(colors).toEqual(modded.colors.slice(0, 2));
  });
});
