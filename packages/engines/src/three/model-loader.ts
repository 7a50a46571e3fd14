import { onDemand, startsWith, viewOf } from "@loadout/common";
import { type LoadContext, type Loader, Resource, readJson } from "@loadout/resource";
import {
  type AnimationClip,
  BufferGeometry,
  LoadingManager,
  type Material,
  type Mesh,
  type Object3D,
  Texture,
} from "three";
import type { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { blankImage } from "../pictures.ts";
import { BYTES_PER_OBJECT, cutShort, GltfFiles, outsideError } from "./gltf-files.ts";

/** A parsed glTF file. Its scene is never drawn: each `Model` has a copy. */
export type ModelResource = Resource<{
  readonly scene: Object3D;
  readonly animations: AnimationClip[];
  readonly parts: ReadonlySet<Part>;
  readonly bitmaps: readonly ImageBitmap[];
}>;

type Part = BufferGeometry | Material | Texture;

const loadGltfLoader = onDemand(() => import("three/addons/loaders/GLTFLoader.js"));
let setUp: ((loader: GLTFLoader) => void) | undefined;

/**
 * Sets up the `GLTFLoader` of every model that is loaded afterwards, with decoders or plugins.
 *
 * @example
 * configureGltf((loader) => loader.setMeshoptDecoder(MeshoptDecoder));
 */
export function configureGltf(configure: (loader: GLTFLoader) => void): void {
  setUp = configure;
}

/** All that a scene puts on the GPU. */
function partsOf(scene: Object3D): Set<Part> {
  const parts = new Set<Part>();
  scene.traverse((object) => {
    const { geometry, material = [] } = object as Partial<Mesh>;
    if (geometry) parts.add(geometry);
    for (const one of [material].flat()) {
      parts.add(one);
      for (const value of Object.values(one)) if (value instanceof Texture) parts.add(value);
    }
  });
  return parts;
}

/** Vertices count twice, for the GPU's copy. */
function sizeOf(scene: Object3D, parts: Set<Part>, animations: AnimationClip[]): number {
  const total = (arrays: ArrayBufferView[]): number =>
    [...new Set(arrays.map(({ buffer }) => buffer))].reduce((sum, { byteLength }) => sum + byteLength, 0);
  const vertices = [...parts]
    .filter((part) => part instanceof BufferGeometry)
    .flatMap(({ index, attributes, morphAttributes }) => [
      index ?? [],
      ...Object.values(attributes),
      ...Object.values(morphAttributes),
    ])
    .flat();
  const keys = animations.flatMap(({ tracks }) => tracks.flatMap(({ times, values }) => [times, values]));
  let objects = parts.size;
  scene.traverse(() => objects++);
  return 2 * total(vertices.map(({ array }) => array)) + total(keys) + objects * BYTES_PER_OBJECT;
}

/** A binary file as it is, and a text file as JSON, in whatever encoding a person saved it. */
async function parserInput(file: LoadContext): Promise<ArrayBuffer | string> {
  const { bytes } = file;
  if (!startsWith(bytes, "glTF")) return JSON.stringify(await readJson(bytes, file));
  // The header ends with the file's length. The parser would take a cut file, and lose vertices or pixels.
  if (bytes.length < 12 || viewOf(bytes).getUint32(8, true) > bytes.length) throw cutShort("the file");
  return bytes.slice().buffer;
}

export const modelLoader: Loader<ModelResource> = {
  extensions: ["gltf", "glb"],

  async load(file) {
    const { GLTFLoader } = await loadGltfLoader();
    // Every request of the parser's own loaders passes here, so not even a plugin's gets out.
    const offline = new LoadingManager().setURLModifier((url) => {
      throw outsideError(url);
    });
    const files = new GltfFiles(file);
    const loader = new GLTFLoader(offline).register((parser) => {
      files.attach(parser);
      return { name: "loadout" };
    });
    setUp?.(loader);
    try {
      const { scene, animations } = await loader.parseAsync(await parserInput(file), "");
      await files.checkImages();
      if (!scene) throw new Error("it has no scene");
      const parts = partsOf(scene);
      const data = { scene, animations, parts, bitmaps: await files.bitmaps() };
      return new Resource(file, data, files.size + sizeOf(scene, parts, animations));
    } catch (error) {
      for (const bitmap of await files.bitmaps()) bitmap.close();
      throw error;
    }
  },

  dispose({ data: { parts, bitmaps } }) {
    for (const part of parts) {
      part.dispose();
      // The game may have put the material on a mesh of its own, and a closed bitmap cannot be uploaded.
      if (part instanceof Texture && part.image instanceof ImageBitmap) part.image = blankImage();
    }
    for (const bitmap of bitmaps) bitmap.close();
  },
};
