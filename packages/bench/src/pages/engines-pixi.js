import { PixiScope } from "loadout/pixi";
import { Application, Assets, Sprite } from "pixi.js";
import { CELL, cellOf, finish, imagesOf, openManager, SIDE, soundsOf, urlOf } from "./engines-level.js";

async function run(resources, load) {
  const app = new Application();
  await app.init({ width: SIDE, height: SIDE, autoStart: false });
  const audio = new AudioContext();
  const draw = (textures) => {
    for (const [i, { name }] of imagesOf(resources).entries()) {
      const [x, y] = cellOf(i);
      app.stage.addChild(new Sprite({ texture: textures[name], x, y, width: CELL, height: CELL }));
    }
    app.render();
  };
  const start = performance.now();
  const [textures, ...sounds] = await load(audio);
  const loadedMs = performance.now() - start;
  draw(textures);
  return { loadedMs, ...finish(start, app.renderer.gl, sounds) };
}

export const loadout = ({ resources }) =>
  run(resources, async (audio) => {
    const level = new PixiScope(openManager(audio));
    await level.preload(resources);
    const sounds = soundsOf(resources).map(
      async ({ name }) => (await level.hold("sound", name)).current.data,
    );
    return Promise.all([level.textures(), ...sounds]);
  });

export async function own({ resources, preferWorkers }) {
  const assets = imagesOf(resources).map((image) => ({ alias: image.name, src: urlOf(image) }));
  await Assets.init({ manifest: { bundles: [{ name: "level", assets }] }, preferences: { preferWorkers } });
  return run(resources, (audio) => {
    // PixiJS has no sound loader of its own.
    const decode = async (sound) => audio.decodeAudioData(await (await fetch(urlOf(sound))).arrayBuffer());
    return Promise.all([Assets.loadBundle("level"), ...soundsOf(resources).map(decode)]);
  });
}
