import { ThreeScope } from "loadout/three";
import * as THREE from "three";
import { CELL, cellOf, finish, imagesOf, openManager, SIDE, soundsOf, urlOf } from "./engines-level.js";

async function run(resources, load) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIDE, SIDE);
  const audio = THREE.AudioContext.getContext();
  const scene = new THREE.Scene();
  const square = new THREE.PlaneGeometry(CELL, CELL).translate(CELL / 2, CELL / 2, 0);
  const start = performance.now();
  const [textures, ...sounds] = await load(audio);
  const loadedMs = performance.now() - start;
  for (const [i, { name }] of imagesOf(resources).entries()) {
    // A 2D level needs no mipmaps, and making them would hide the loaders.
    const map = Object.assign(textures[name], { generateMipmaps: false, minFilter: THREE.LinearFilter });
    const mesh = new THREE.Mesh(square, new THREE.MeshBasicMaterial({ map, transparent: true }));
    mesh.position.set(...cellOf(i), 0);
    scene.add(mesh);
  }
  renderer.render(scene, new THREE.OrthographicCamera(0, SIDE, SIDE, 0, -1, 1));
  return { loadedMs, ...finish(start, renderer.getContext(), sounds) };
}

export const loadout = ({ resources }) =>
  run(resources, async (audio) => {
    const level = new ThreeScope(openManager(audio));
    await level.preload(resources);
    const sounds = soundsOf(resources).map(
      async ({ name }) => (await level.hold("sound", name)).current.data,
    );
    return Promise.all([level.textures(), ...sounds]);
  });

export const own = ({ resources, bitmaps }) =>
  run(resources, () => {
    const options = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
    const loader = bitmaps ? new THREE.ImageBitmapLoader().setOptions(options) : new THREE.TextureLoader();
    // Bitmaps are turned over by their coordinates, which costs nothing.
    const turned = (bitmap) => {
      const texture = new THREE.Texture(bitmap);
      texture.repeat.y = -1;
      texture.offset.y = 1;
      texture.needsUpdate = true;
      return texture;
    };
    const textures = imagesOf(resources).map(async (image) => {
      const loaded = await loader.loadAsync(urlOf(image));
      return [image.name, bitmaps ? turned(loaded) : loaded];
    });
    const sounds = soundsOf(resources).map((sound) => new THREE.AudioLoader().loadAsync(urlOf(sound)));
    return Promise.all([Promise.all(textures).then(Object.fromEntries), ...sounds]);
  });
