// Each contender loads the level's images and sounds, ready to draw and play, and gives them in order.

import { unzipSync } from "fflate";
import { Manager } from "loadout";
import Phaser from "phaser";
import { Assets, loadTextures } from "pixi.js";
import { AudioLoader, ImageBitmapLoader } from "three";

const audio = new OfflineAudioContext(1, 1, 44100);
const isSound = ({ type }) => type === "sound";
const fetchBytes = async (url) => (await fetch(url)).arrayBuffer();
const fetchSound = async ({ path }) => audio.decodeAudioData(await fetchBytes(`loose/${path}`));

/** In Chromium this is about twice as fast as `createImageBitmap` on a `Blob`, and Loadout uses it too. */
async function decodeImage(data, path) {
  const decoder = new ImageDecoder({ data, type: path.endsWith(".png") ? "image/png" : "image/jpeg" });
  const { image } = await decoder.decode();
  const bitmap = await createImageBitmap(image);
  image.close();
  decoder.close();
  return bitmap;
}

async function inTurns(items, width, work) {
  const results = [];
  let next = 0;
  const worker = async () => {
    for (let i = next++; i < items.length; i = next++) results[i] = await work(items[i]);
  };
  await Promise.all(Array.from({ length: width }, worker));
  return results;
}

/** Each does its set-up, and gives the work to time. */
const contenders = {
  Loadout:
    (resources, url = "level.tgz") =>
    async () => {
      const manager = new Manager();
      await manager.register(url);
      await manager.preload(resources);
      return resources.map(({ type, name }) => manager.peek(type, name).data);
    },
  "zip with fflate": (resources) => async () => {
    const files = unzipSync(new Uint8Array(await fetchBytes("level.zip")));
    return inTurns(resources, 16, (it) =>
      isSound(it)
        ? audio.decodeAudioData(files[it.path].slice().buffer)
        : decodeImage(files[it.path], it.path),
    );
  },
  async PixiJS(resources) {
    loadTextures.config.preferWorkers = false;
    await Assets.init({ skipDetections: true });
    const load = async (it) => (await Assets.load(`loose/${it.path}`)).source.resource;
    return () => Promise.all(resources.map((it) => (isSound(it) ? fetchSound(it) : load(it))));
  },
  "three.js"(resources) {
    const [images, sounds] = [new ImageBitmapLoader(), new AudioLoader()];
    return () =>
      Promise.all(resources.map((it) => (isSound(it) ? sounds : images).loadAsync(`loose/${it.path}`)));
  },
  async Phaser(resources) {
    const loader = { maxParallelDownloads: 1000, imageLoadType: "HTMLImageElement" };
    // The canvas renderer uploads nothing to the GPU, as the others do not.
    const scene = await new Promise((resolve) => {
      new Phaser.Game({
        type: Phaser.CANVAS,
        width: 8,
        height: 8,
        banner: false,
        loader,
        scene: {
          create() {
            resolve(this);
          },
        },
      });
    });
    return async () => {
      for (const it of resources) scene.load[isSound(it) ? "audio" : "image"](it.path, `loose/${it.path}`);
      await new Promise((resolve) => scene.load.once("complete", resolve).start());
      return resources.map((it) =>
        isSound(it) ? scene.cache.audio.get(it.path) : scene.textures.get(it.path).getSourceImage(),
      );
    };
  },
  "PixiJS, atlas pages": async (_, __, pages) => {
    await contenders.PixiJS([]);
    return async () => Object.values(await Assets.load(pages)).map(({ source }) => source.resource);
  },
  "download alone": () => async () => {
    for await (const _ of (await fetch("level.tgz")).body);
    return [];
  },
};

export async function load({ who, resources, url, pages }) {
  const work = await contenders[who](resources, url, pages);
  let longestTask = 0;
  const observer = new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longestTask = Math.max(longestTask, duration);
  });
  observer.observe({ type: "longtask" });
  await new Promise((resolve) => setTimeout(resolve));
  const start = performance.now();
  const loaded = await work();
  const ms = performance.now() - start;
  await new Promise((resolve) => setTimeout(resolve, 50));
  const shapes = loaded.map((it) =>
    it.duration ? `${it.duration.toFixed(1)} s` : `${it.width} x ${it.height}`,
  );
  return { ms, longestTask, shapes };
}

/** Packs the level's images onto pages in rows, tallest first, and gives each page as a PNG data URL. */
export async function makeAtlas(resources) {
  const images = await (await contenders["zip with fflate"](resources.filter((it) => !isSound(it))))();
  const pages = [];
  let [x, y, rowHeight] = [0, 4096, 0];
  for (const image of images.sort((a, b) => b.height - a.height)) {
    if (x + image.width > 4096) [x, y, rowHeight] = [0, y + rowHeight, 0];
    if (y + image.height > 4096) {
      pages.push(Object.assign(document.createElement("canvas"), { width: 4096, height: 4096 }));
      [x, y, rowHeight] = [0, 0, 0];
    }
    pages.at(-1).getContext("2d", { willReadFrequently: true }).drawImage(image, x, y);
    [x, rowHeight] = [x + image.width, Math.max(rowHeight, image.height)];
  }
  return pages.map((page) => page.toDataURL());
}

export async function cachedGets(resources) {
  const images = resources.filter((it) => !isSound(it)).slice(0, 512);
  await (await contenders.PixiJS(images))();
  const urls = images.map(({ path }) => `loose/${path}`);
  const manager = new Manager();
  await manager.register("level.tgz");
  await manager.preload(images);
  const time = async (calls, get) => {
    const start = performance.now();
    for (let i = 0; i < calls; i++) if (!(await get(i & 511))) throw new Error("a cached load missed");
    return ((performance.now() - start) * 1e6) / calls;
  };
  const rounds = [];
  for (let round = 0; round < 5; round++) {
    rounds.push({
      "await manager.get": await time(500_000, (i) => manager.get("image", images[i].name)),
      "PixiJS await Assets.load": await time(10_000, (i) => Assets.load(urls[i])),
    });
  }
  return rounds;
}
