import { describeInChromium } from "@loadout/testing";
import { makePng } from "@loadout/testing/media";
import { expect, test } from "vitest";
import { BLACK, BLUE, baseFiles, enginePages, GREEN, modFiles, RED, YELLOW } from "./pages.ts";

describeInChromium("loadout/pixi", () => {
  const sharp = { manifest: "hero: hero@2x.png image", "hero@2x.png": makePng(16, 16, BLUE) };
  const open = enginePages(
    { PIXI: "pixi.js", adapter: "loadout/pixi" },
    { base: baseFiles, mod: modFiles, sharp },
    async () => {
      globalThis.app = new PIXI.Application();
      PIXI.TextureStyle.defaultOptions.scaleMode = "nearest";
      await app.init({ width: 64, height: 64, preserveDrawingBuffer: true });
      await openManager(100_000);
      globalThis.level = new adapter.PixiScope(manager);
      globalThis.put = (texture, x = 0, y = 0) => app.stage.addChild(new PIXI.Sprite({ texture, x, y }));
      globalThis.screenCanvas = app.canvas;
    },
  );

  test("draws images and packed frames exactly as Assets does", async () => {
    const [ours, theirs] = await open.page.evaluate(async () => {
      const draw = async (texture, { textures }) => {
        app.stage.removeChildren();
        for (const [i, it] of [texture, textures.plain, textures.turned, textures.trimmed].entries())
          put(it, i * 16);
        await nextFrames();
        return pixelsOf(app.canvas);
      };
      const theirs = await draw(
        await PIXI.Assets.load("gradient.png"),
        await PIXI.Assets.load("packed.json"),
      );
      return [await draw(await level.texture("gradient"), await level.spritesheet("packed")), theirs];
    });
    expect(new Set(theirs).size).toBeGreaterThan(100);
    expect(ours).toEqual(theirs);
  });

  test("a sprite follows a mod of another size, and keeps a size that the game set", async () => {
    const seen = await open.page.evaluate(async () => {
      put(await level.texture("hero"));
      Object.assign(app.stage.addChild(PIXI.Sprite.from("hero")), { x: 32, width: 8, height: 8 });
      return throughMod([4, 4], [12, 12], [36, 4], [44, 12]);
    });
    const plain = [RED, BLACK, RED, BLACK];
    expect(seen).toEqual({ before: plain, during: [BLUE, BLUE, BLUE, BLACK], after: plain });
  });

  test("tiling sprites, meshes, fills and sprites that were off stage follow too", async () => {
    const seen = await open.page.evaluate(async () => {
      const texture = await level.texture("hero");
      const pooled = put(texture, 40, 40);
      app.stage.addChild(
        new PIXI.TilingSprite({ texture, width: 16, height: 16 }),
        new PIXI.MeshPlane({ texture, x: 20 }),
        new PIXI.Graphics().rect(0, 20, 8, 8).fill({ texture }),
      );
      await nextFrames();
      pooled.removeFromParent();
      await addMod();
      await nextFrames();
      app.stage.addChild(pooled);
      return colors([12, 12], [32, 12], [4, 24], [52, 52]);
    });
    expect(seen).toEqual([BLUE, BLUE, BLUE, BLUE]);
  });

  test("an @2x file keeps the sprite's size", async () => {
    const seen = await open.page.evaluate(async () => {
      put(await level.texture("hero"));
      await addMod("sharp");
      return colors([7, 7], [9, 9]);
    });
    expect(seen).toEqual([BLUE, BLACK]);
  });

  test("frames move, vanish and come back, and animations change", async () => {
    const seen = await open.page.evaluate(async () => {
      const { textures, animations } = await level.spritesheet("tiles");
      put(textures.grass);
      put(textures.rock, 20);
      const walker = app.stage.addChild(new PIXI.AnimatedSprite(animations.walk));
      walker.x = 40;

      return throughMod([4, 4], [12, 12], [24, 4], [44, 4]);
    });
    const plain = [RED, BLACK, GREEN, RED];
    expect(seen).toEqual({ before: plain, during: [BLUE, BLUE, BLACK, YELLOW], after: plain });
  });

  test("scopes share one texture, which outlives the first scope and a sprite's destroy(true)", async () => {
    const seen = await open.page.evaluate(async () => {
      const next = new adapter.PixiScope(manager);
      const [first, second] = [await level.texture("hero"), await next.texture("HERO")];
      put(first).destroy(true);
      level.release();
      put(second);
      return { same: first === second, ...(await throughMod([4, 4])) };
    });
    expect(seen).toEqual({ same: true, before: [RED], during: [BLUE], after: [RED] });
  });

  test("a held texture does not keep the sprites that showed it alive", async () => {
    const alive = await open.page.evaluate(async () => {
      const texture = await level.texture("hero");
      const sprites = Array.from({ length: 100 }, () => new WeakRef(new PIXI.Sprite(texture)));
      await nextFrames();
      await gc({ type: "major", execution: "async" });
      return sprites.filter((sprite) => sprite.deref()).length;
    });
    expect(alive).toBeLessThan(5);
  });

  test("preloads as textures, once, and counts them in the budget", async () => {
    const seen = await open.page.evaluate(async () => {
      const next = new loadout.Manager();
      void next.register("base.zip");
      const scope = new adapter.PixiScope(next);
      await scope.preload({ prefix: "level/4" });
      const names = Object.keys(await scope.textures({ prefix: "level/4" }));
      const unknown = await scope.preload({ bundle: "bsae" }).catch((error) => error.code);
      return { names, unknown, sizes: next.cached().map(({ type, size }) => `${type} ${size}`) };
    });
    expect(seen.names).toHaveLength(11);
    expect(seen.sizes).toEqual(Array(11).fill(`pixi-texture ${64 * 64 * 8}`));
    expect(seen.unknown).toBe("not-found");
  });

  test("50 level changes leave the texture count flat, and evicting what is on screen stops nothing", async () => {
    const { counts, shown, left } = await open.page.evaluate(async () => {
      put(await level.texture("hero"), 0, 56);
      put((await level.spritesheet("tiles")).textures.rock, 16, 56);
      await nextFrames();
      level.release();
      const [counts, shown] = [[], []];
      for (let i = 0; i < 50; i++) {
        const scope = new adapter.PixiScope(manager);
        const sprite = put(await scope.texture(`level/${i}`), 0, -32);
        shown.push(...(await colors([4, 4])));
        counts.push(live.Texture.size);
        sprite.destroy();
        scope.release();
      }
      return { counts, shown, left: await colors([4, 60], [20, 60]) };
    });
    expect(shown).toEqual(Array.from({ length: 50 }, (_, i) => [i, 255, 0, 255]));
    expect(new Set(counts.slice(5)).size).toBe(1);
    expect(left).toEqual([BLACK, BLACK]);
  });
});
