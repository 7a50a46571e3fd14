import { makePng } from "@loadout/testing/media";
import {
  createDefaultContainer,
  VK_FORMAT_R8G8B8A8_SRGB,
  write,
} from "three/addons/libs/ktx-parse.module.js";
import { expect, test } from "vitest";
import { squareBytes, squareGltf } from "../../engines/test/gltf.ts";
import { fromPackage } from "./site.ts";

const BLUE = "8: 0,0,255,255";
const frame = { frame: { x: 0, y: 0, w: 3, h: 2 } };
const ktx2 = (color) =>
  write({
    ...createDefaultContainer(),
    vkFormat: VK_FORMAT_R8G8B8A8_SRGB,
    pixelWidth: 1,
    pixelHeight: 1,
    levelCount: 1,
    levels: [{ levelData: Uint8Array.from(color), uncompressedByteLength: 4 }],
  });
const hdr = (width) =>
  Buffer.concat([
    Buffer.from(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X ${width}\n`),
    Buffer.alloc(4 * width, 128),
  ]);

/** What the engines load besides the files of the plain tests. Each refers to hero.png, which the mod replaces. */
export const engineFiles = {
  base: {
    "atlas.json": JSON.stringify({ frames: { coin: frame }, meta: { image: "hero.png", scale: "1" } }),
    "font.xml": `<font><info face="Pixel" size="4"/><common lineHeight="4" base="4" scaleW="4" scaleH="4" pages="1"/>
      <pages><page id="0" file="hero.png"/></pages>
      <chars count="1"><char id="65" x="0" y="0" width="4" height="4" xoffset="0" yoffset="0" xadvance="4" page="0"/></chars></font>`,
    "models/crate.gltf": JSON.stringify(squareGltf("my%20square.bin", "../hero.png")),
    "models/my square.bin": squareBytes(),
    "wall.ktx2": ktx2([255, 0, 0, 255]),
    "sky.hdr": hdr(1),
    "basis/basis_transcoder.js": fromPackage("three/examples/jsm/libs/basis/basis_transcoder.js"),
    "basis/basis_transcoder.wasm": fromPackage("three/examples/jsm/libs/basis/basis_transcoder.wasm"),
    "side.png": makePng(8, 8, [0, 255, 0]),
  },
  mod: { "wall.ktx2": ktx2([0, 0, 255, 255]), "sky.hdr": hdr(2) },
};

/** Each engine's own loader, unchanged, must get from `serve` what it gets from the server. */
export function testEngineLoaders(site) {
  /** Like `site.compare`, with a page for each side, since engines cache by name. */
  async function compare(load, argument) {
    const results = [];
    for (const prefix of ["real/", "assets/"]) {
      await site.run(() => startServing());
      results.push(await site.page.evaluate(load, [prefix, argument]));
    }
    expect(results[1]).toEqual(results[0]);
    expect(site.reached()).toEqual([]);
    expect(await site.page.evaluate(() => warnings)).toEqual([]);
    return results[0];
  }

  test.each([
    ["8", "pixi.js", true],
    ["8", "pixi.js", false],
    ["7", "pixi7", true],
  ])("PixiJS %s Assets (%s), with preferWorkers: %s", async (version, folder, preferWorkers) => {
    const seen = await compare(
      async ([basePath, { folder, preferWorkers }]) => {
        await script(`lib/${folder}/dist/pixi.min.js`);
        const hasSound = folder === "pixi.js";
        if (hasSound) await script("lib/@pixi/sound/dist/pixi-sound.js");
        await PIXI.Assets.init({ basePath, preferences: { preferWorkers } });
        const names = [
          "hero.png",
          "atlas.json",
          "font.xml",
          "logo.svg",
          "items.json",
          "box.otf",
          "intro.webm",
        ];
        const [hero, atlas, font, logo, items, face, video] = await Promise.all(
          names.map((name) => PIXI.Assets.load(name)),
        );
        const pixels = (texture) => look(texture.source?.resource ?? texture.baseTexture.resource.source);
        return {
          pictures: [hero, atlas.textures.coin, font.chars.A?.texture ?? font.chars[65].texture].map(pixels),
          logo: pixels(logo),
          items,
          face: face.status,
          video: video.width,
          sound: hasSound && (await PIXI.Assets.load("step.wav")).duration.toFixed(1),
        };
      },
      { folder, preferWorkers },
    );
    expect(seen).toEqual({
      pictures: [BLUE, BLUE, BLUE],
      logo: "6: 0,0,255,255",
      items: { sword: 9 },
      face: "loaded",
      video: 32,
      sound: version === "8" && "0.2",
    });
  });

  test.each([
    ["phaser", "XHR"],
    ["phaser3", "XHR"],
    ["phaser3", "HTMLImageElement"],
  ])("the loader of %s, with images by %s", async (folder, imageLoadType) => {
    const seen = await compare(
      async ([path, { folder, imageLoadType }]) => {
        await script(`lib/${folder}/dist/phaser.min.js`);
        const { textures, cache } = await new Promise((resolve) => {
          const scene = {
            preload() {
              this.load.setPath(path).image("hero").atlas("atlas", "hero.png", "atlas.json").svg("logo");
              this.load.bitmapFont("font", "hero.png", "font.xml").json("items").audio("step", "step.wav");
              this.load.text("notes").xml("level").binary("raw", "notes.txt");
            },
            create() {
              resolve(this);
            },
          };
          new Phaser.Game({ type: Phaser.CANVAS, width: 8, height: 8, loader: { imageLoadType }, scene });
        });
        return {
          pictures: ["hero", "atlas", "font", "logo"].map((key) => look(textures.get(key).getSourceImage())),
          data: [cache.json.get("items"), cache.text.get("notes"), cache.binary.get("raw").byteLength],
          level: cache.xml.get("level").documentElement.tagName,
          sound: cache.audio.get("step").duration.toFixed(1),
        };
      },
      { folder, imageLoadType },
    );
    expect(seen).toEqual({
      pictures: [BLUE, BLUE, BLUE, "6: 0,0,255,255"],
      data: [{ sword: 9 }, "héllo, world", 13],
      level: "map",
      sound: "0.2",
    });
  });

  test("three.js: GLTFLoader, KTX2Loader, an HDR file and a cube map", async () => {
    const seen = await compare(async ([path]) => {
      const THREE = await importModule("three");
      const addon = async (name) =>
        new (await importModule(`/lib/three/examples/jsm/loaders/${name}.js`))[name]();
      const ktx2 = (await addon("KTX2Loader"))
        .setTranscoderPath(`${path}basis/`)
        .detectSupport(new THREE.WebGLRenderer());
      await ktx2.init();
      const progress = [];
      const onProgress = ({ loaded, total }) => progress.push(loaded / total);
      const model = await (await addon("GLTFLoader")).loadAsync(`${path}models/crate.gltf`, onProgress);
      const sides = ["hero.png", ...Array(5).fill("side.png")];
      return {
        model: look(model.scene.children[0].material.map.image),
        progress: progress.at(-1),
        ktx2: [...(await ktx2.loadAsync(`${path}wall.ktx2`)).mipmaps[0].data],
        hdr: (await (await addon("HDRLoader")).loadAsync(`${path}sky.hdr`)).image.width,
        cube: (await new THREE.CubeTextureLoader().setPath(path).loadAsync(sides)).images
          .slice(0, 2)
          .map(look),
        texture: look((await new THREE.TextureLoader().loadAsync(`${path}hero.png`)).image),
      };
    });
    expect(seen).toEqual({
      model: BLUE,
      progress: 1,
      ktx2: [0, 0, 255, 255],
      hdr: 2,
      cube: [BLUE, "8: 0,255,0,255"],
      texture: BLUE,
    });
  });

  test("Babylon.js: a texture, and a file", async () => {
    const seen = await compare(async ([path]) => {
      const from = (file) => importModule(`/lib/@babylonjs/core/${file}.js`);
      const [{ ThinEngine }, { LoadFile }] = await Promise.all([
        from("Engines/thinEngine"),
        from("Misc/fileTools"),
      ]);
      const engine = new ThinEngine(document.createElement("canvas"));
      const texture = await new Promise((resolve, reject) =>
        engine.createTexture(`${path}hero.png`, true, false, null, 1, resolve, reject),
      );
      const text = await new Promise((resolve, reject) =>
        LoadFile(`${path}items.json`, resolve, undefined, undefined, false, (_, error) => reject(error)),
      );
      return [texture.baseWidth, JSON.parse(text)];
    });
    expect(seen).toEqual([8, { sword: 9 }]);
  });

  test("Howler, by Web Audio and by <audio>", async () => {
    const seen = await compare(async ([path]) => {
      await script("lib/howler/dist/howler.core.min.js");
      const play = (html5) =>
        new Promise((resolve, reject) => {
          const onend = () => resolve(howl.duration());
          const howl = new Howl({
            src: `${path}step.wav`,
            html5,
            onend,
            onloaderror: reject,
            onplayerror: reject,
          });
          howl.play();
        });
      return (await Promise.all([play(false), play(true)])).map((seconds) => seconds.toFixed(1));
    });
    expect(seen).toEqual(["0.2", "0.2"]);
  });
}
