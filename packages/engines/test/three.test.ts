import { describeInChromium } from "@loadout/testing";
import { makePng } from "@loadout/testing/media";
import {
  createDefaultContainer,
  VK_FORMAT_R8G8B8A8_SRGB,
  write,
} from "three/addons/libs/ktx-parse.module.js";
import { expect, test } from "vitest";
import { skinnedGltf, squareBytes, squareGlb, squareGltf } from "./gltf.ts";
import { BLACK, BLUE, baseFiles, enginePages, GREEN, modFiles, RED, YELLOW } from "./pages.ts";

const gltf = (...parts) => JSON.stringify(squareGltf(...parts));
const dataUri = (bytes) => `data:application/octet-stream;base64,${bytes.toString("base64")}`;
const yellowKtx2 = write({
  ...createDefaultContainer(),
  vkFormat: VK_FORMAT_R8G8B8A8_SRGB,
  pixelWidth: 1,
  pixelHeight: 1,
  levelCount: 1,
  levels: [{ levelData: Uint8Array.from(YELLOW), uncompressedByteLength: 4 }],
});

const models = {
  "models/crate.gltf": gltf("my%20square.bin", "../hero.png"),
  "models/shaded.gltf": gltf("my square.bin", "../gradient.png"),
  "models/inline.gltf": gltf(dataUri(squareBytes()), dataUri(baseFiles["gradient.png"])),
  "models/packed.glb": squareGlb(baseFiles["gradient.png"]),
  "models/tree.glb": squareGlb(makePng(1, 1, RED)),
  "models/knight.gltf": JSON.stringify(skinnedGltf("my square.bin", "../hero.png")),
  "models/basis.gltf": gltf("my square.bin", "yellow.ktx2", {
    extensionsUsed: ["KHR_materials_unlit", "KHR_texture_basisu"],
    textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
  }),
  ...Object.fromEntries(
    Array.from({ length: 50 }, (_, i) => [`models/${i}.gltf`, gltf("my square.bin", `../level/${i}.png`)]),
  ),
};
const base = {
  ...baseFiles,
  ...models,
  "models/my square.bin": squareBytes(),
  "models/yellow.ktx2": yellowKtx2,
  manifest: [
    baseFiles.manifest,
    ...Object.keys(models).map((path) => `${path.split(/[/.]/)[1]}: ${path} model`),
  ].join("\n"),
};
const mod = {
  ...modFiles,
  "models/tree.glb": squareGlb(makePng(2, 2, GREEN), 16, { nodes: [{ name: "oak", mesh: 0 }] }),
};

const clear = {
  "small.png": makePng(2, 2, [255, 255, 0, 0]),
  "large.png": makePng(1024, 1024, [255, 255, 0, 0]),
  "cut.png": baseFiles["gradient.png"].subarray(0, -40),
};

describeInChromium("loadout/three", () => {
  const globals = {
    THREE: "three",
    webgpu: "three/webgpu",
    fflate: "fflate",
    gltf: "three/addons/loaders/GLTFLoader.js",
    ktx2: "three/addons/loaders/KTX2Loader.js",
    adapter: "loadout/three",
  };
  const open = enginePages(globals, { base, mod, clear }, async () => {
    globalThis.renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
    renderer.setSize(64, 64);
    globalThis.screenCanvas = renderer.domElement;
    globalThis.scene = new THREE.Scene();
    // A pixel's x is the scene's, and its y the scene's negated.
    const camera = new THREE.OrthographicCamera(0, 64, 0, -64, -1, 1);
    renderer.setAnimationLoop(() => renderer.render(scene, camera));
    await openManager(200_000);
    globalThis.level = new adapter.ThreeScope(manager);
    globalThis.put = (object, x = 8, y = 8) => {
      if (object.isTexture) {
        const material = new THREE.MeshBasicMaterial({ map: object, transparent: true });
        return put(new THREE.Mesh(new THREE.PlaneGeometry(16, 16), material), x, y);
      }
      object.position.set(x, -y, 0);
      scene.add(object);
      return object;
    };
    globalThis.draw = async (...objects) => {
      scene.clear();
      for (const [i, object] of objects.entries()) put(object, 8 + 16 * i);
      await nextFrames();
      return pixelsOf(screenCanvas, 0, 0, 64, 16);
    };
  });

  test("draws images exactly as TextureLoader does", async () => {
    const [ours, theirs] = await open.page.evaluate(async () => {
      const load = (name) => new THREE.TextureLoader().loadAsync(`${name}.png`);
      const colored = (texture) => Object.assign(texture, { colorSpace: THREE.SRGBColorSpace });
      const plain = await level.texture("gradient");
      return [
        await draw(
          plain,
          colored(plain.clone()),
          colored(await level.texture("linear")),
          await level.texture("gradient", { flipY: false }),
        ),
        await draw(
          await load("gradient"),
          colored(await load("gradient")),
          colored(await load("linear")),
          Object.assign(await load("gradient"), { flipY: false }),
        ),
      ];
    });
    expect(new Set(theirs).size).toBeGreaterThan(100);
    expect(ours).toEqual(theirs);
  });

  test.each(["WebGPU", "WebGL"])("textures are upright under WebGPURenderer on %s", async (backend) => {
    const { ours, theirs, isWebGpu } = await open.page.evaluate(async (forceWebGL) => {
      const gpu = await new webgpu.WebGPURenderer({ forceWebGL }).init();
      const target = new webgpu.RenderTarget(64, 16);
      gpu.setRenderTarget(target);
      const read = async (...textures) => {
        scene.clear();
        for (const [i, texture] of textures.entries()) put(texture, 8 + 16 * i);
        gpu.render(scene, new THREE.OrthographicCamera(0, 64, 0, -16, -1, 1));
        return [...(await gpu.readRenderTargetPixelsAsync(target, 0, 0, 64, 16))];
      };
      const load = () => new THREE.TextureLoader().loadAsync("gradient.png");
      return {
        isWebGpu: !!gpu.backend.isWebGPUBackend,
        ours: await read(await level.texture("gradient"), await level.texture("gradient", { flipY: false })),
        theirs: await read(await load(), Object.assign(await load(), { flipY: false })),
      };
    }, backend === "WebGL");
    expect(isWebGpu).toBe(backend === "WebGPU");
    expect(new Set(theirs).size).toBeGreaterThan(100);
    expect(ours.filter((value, i) => Math.abs(value - theirs[i]) > 1)).toEqual([]);
  });

  test("keeps the colour of transparent pixels, in small and large images, and refuses a cut one", async () => {
    const seen = await open.page.evaluate(async () => {
      await openManager(1e8);
      await addMod("clear");
      const level = new adapter.ThreeScope(manager);
      for (const [i, name] of ["small", "large"].entries())
        put(await level.texture(name), 8 + 16 * i).material.transparent = false;
      const cut = await level.texture("cut").catch(String);
      const seen = await colors([8, 8], [24, 8]);
      return [...seen, cut];
    });
    expect(seen).toEqual([YELLOW, YELLOW, expect.stringMatching(/cut short/)]);
  });

  test("draws glTF and GLB exactly as GLTFLoader does, with no request for their parts", async () => {
    const names = ["shaded.gltf", "inline.gltf", "packed.glb"];
    open.site.requests.length = 0;
    const ours = await open.page.evaluate(
      async (names) => draw(...(await Promise.all(names.map((name) => level.model(name.split(".")[0]))))),
      names,
    );
    expect(open.site.requests.filter(({ url }) => !/\.(js|zip)$/.test(url))).toEqual([]);
    const theirs = await open.page.evaluate(async (names) => {
      const load = async (name) => (await new gltf.GLTFLoader().loadAsync(`models/${name}`)).scene;
      return draw(...(await Promise.all(names.map(load))));
    }, names);
    expect(new Set(theirs).size).toBeGreaterThan(100);
    expect(ours).toEqual(theirs);
  });

  test("a texture and its clone follow a mod of another size", async () => {
    const seen = await open.page.evaluate(async () => {
      const texture = await level.texture("hero");
      put(texture);
      put(Object.assign(texture.clone(), { wrapS: THREE.RepeatWrapping }), 40);
      return throughMod([14, 2], [40, 8]);
    });
    expect(seen).toEqual({ before: [RED, RED], during: [BLUE, BLUE], after: [RED, RED] });
  });

  test("a mod's image re-skins every copy of a model, and its animation plays on", async () => {
    const seen = await open.page.evaluate(async () => {
      const crate = put(await level.model("crate"));
      put(crate.clone(), 8, 40);
      const mixer = new THREE.AnimationMixer(crate);
      mixer.clipAction(crate.animations[0]).play();
      const events = [];
      crate.addEventListener(
        "change",
        ({ rebuilt }) => events.push(rebuilt) && mixer.setTime(events.length === 1 ? 0.75 : 0),
      );
      return { events, ...(await throughMod([8, 8], [32, 8], [8, 40])) };
    });
    const plain = [RED, BLACK, RED];
    expect(seen).toEqual({
      events: [false, false],
      before: plain,
      during: [BLACK, BLUE, BLUE],
      after: plain,
    });
  });

  test("a mod replaces a whole model, and what the game attached stays", async () => {
    const seen = await open.page.evaluate(async () => {
      const tree = put(await level.model("tree"), 16, 16);
      tree.add(put(await level.model("crate"), 32, 32));
      const events = [];
      tree.addEventListener("change", ({ rebuilt }) => events.push(rebuilt));
      return { events, ...(await throughMod([16, 16], [30, 30], [48, 48])) };
    });
    const plain = [RED, BLACK, RED];
    expect(seen).toEqual({ events: [true, true], before: plain, during: [GREEN, GREEN, BLUE], after: plain });
  });

  test("each copy of a skinned model has its own bones, which a re-skin keeps and eviction frees", async () => {
    const { freed, ...seen } = await open.page.evaluate(async () => {
      const knight = put(await level.model("knight"));
      put(knight.clone(), 8, 40);
      knight.getObjectByName("arm").position.x = 32;
      const seen = await throughMod([8, 8], [40, 8], [8, 40]);
      const before = live.Texture.size;
      await manager.close();
      await nextFrames();
      return { ...seen, freed: before - live.Texture.size };
    });
    const plain = [BLACK, RED, RED];
    expect(seen).toEqual({ before: plain, during: [BLACK, BLUE, BLUE], after: plain });
    expect(freed).toBe(3);
  });

  test("configureGltf adds a decoder", async () => {
    const seen = await open.page.evaluate(async () => {
      adapter.configureGltf((loader) => loader.setKTX2Loader(new ktx2.KTX2Loader().detectSupport(renderer)));
      put(await level.model("basis"));
      return colors([8, 8]);
    });
    expect(seen).toEqual([YELLOW]);
  });

  test("refuses a model that points outside its bundle or is damaged, and requests nothing", async () => {
    const { url, requests } = open.site;
    const square = dataUri(squareBytes());
    const image = dataUri(baseFiles["hero.png"]);
    const cases = [
      [gltf(square, `${url}/hero.png`), /leads outside the bundle/],
      [gltf(`${url}/hero.png`, image), /leads outside the bundle/],
      [gltf(square, `${url.slice("http:".length)}/hero.png`), /leads outside the bundle/],
      [gltf(square, "/hero.png"), /leads outside the bundle/],
      [gltf(square, "%2e%2e/hero.png"), /leads outside the bundle/],
      [gltf(square, "missing.png"), /"missing.png" is not in the bundle/],
      [gltf(square, square), /bad.gltf.*image/],
      [gltf(square, image, { accessors: [{ type: "VEC3", componentType: 5126, count: 1e9 }] }), /limit/],
      [gltf(square, image, { nodes: [{ children: [1] }, { children: [0] }] }), /bad.gltf/],
      [gltf(square, image, { scenes: [] }), /has no scene/],
      [gltf(square, image).slice(0, 100), /bad.gltf/],
      [squareGlb(baseFiles["hero.png"]).subarray(0, -20), /bad.gltf.*the file is cut short/],
      [gltf(dataUri(squareBytes().subarray(0, -8)), image), /is cut short/],
      [Buffer.from(`\ufeff// by hand\r\n${gltf(square, image)}`, "utf16le"), /^loaded$/],
    ];
    requests.length = 0;
    const messages = await open.page.evaluate(
      async (files) => {
        const messages = [];
        for (const bytes of files) {
          await manager.register(new Blob([fflate.zipSync({ "bad.gltf": Uint8Array.from(bytes) })]), {
            name: "bad",
            priority: 1,
            replace: true,
          });
          messages.push(await level.model("bad").then(() => "loaded", String));
        }
        return messages;
      },
      cases.map(([file]) => [...Buffer.from(file)]),
    );
    expect(messages).toEqual(cases.map(([, message]) => expect.stringMatching(message)));
    expect(requests.filter(({ url }) => !/\.(js|zip)$/.test(url))).toEqual([]);
  });

  test("50 level changes leave textures and buffers flat, and evicting what is on screen stops nothing", async () => {
    const { counts, shown, left, sizes } = await open.page.evaluate(async () => {
      put(await level.texture("hero"), 8, 56);
      put(await level.model("crate"), 40, 56);
      await nextFrames();
      level.release();
      const [counts, shown] = [[], []];
      const plane = put(new THREE.Mesh(new THREE.PlaneGeometry(16, 16)), 40);
      for (let i = 0; i < 50; i++) {
        const scope = new adapter.ThreeScope(manager);
        const model = put(await scope.model(`${i}`));
        const map = Object.assign((await scope.texture(`level/${i}`)).clone(), {
          colorSpace: THREE.SRGBColorSpace,
        });
        Object.assign(plane.material, { map, needsUpdate: true });
        shown.push(await colors([8, 8], [40, 8]));
        counts.push(`${live.Texture.size} ${live.Buffer.size}`);
        model.removeFromParent();
        scope.release();
      }
      const sizes = manager.cached().map(({ size }) => size);
      return { counts, shown, sizes, left: await colors([8, 56], [40, 56]) };
    });
    expect(shown).toEqual(Array.from({ length: 50 }, (_, i) => Array(2).fill([i, 255, 0, 255])));
    expect(new Set(counts.slice(5)).size).toBe(1);
    expect(Math.min(...sizes)).toBeGreaterThan(64 * 64 * 9);
    expect(left).toEqual([BLACK, BLACK]);
  });
});
