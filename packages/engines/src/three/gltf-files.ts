import { fromBase64, LoadoutError, quote } from "@loadout/common";
import type { LoadContext } from "@loadout/resource";
import { type CompressedTexture, Texture } from "three";
import type { GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { textureBytes } from "../pictures.ts";
import { decodeStraight } from "./decode.ts";

/** An estimate of what one three.js object takes. */
export const BYTES_PER_OBJECT = 1500;
const COMPONENTS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9 };

/** The parts of a glTF file that are read here. */
interface Gltf {
  readonly accessors?: { count: number; type: string }[];
  readonly buffers?: { uri?: string; byteLength: number }[];
  readonly bufferViews?: { byteLength: number }[];
  readonly images?: { uri?: string; bufferView?: number; mimeType?: string }[];
  readonly meshes?: { primitives: unknown[] }[];
  readonly nodes?: { mesh?: number }[];
}

interface Ktx2Loader {
  parse(
    bytes: ArrayBuffer,
    onLoad: (texture: CompressedTexture) => void,
    onError: (error: unknown) => void,
  ): void;
}

export const outsideError = (uri: string): LoadoutError =>
  new LoadoutError("not-found", `${quote(uri.slice(0, 200))} leads outside the bundle. Use a relative path.`);

export const cutShort = (subject: string): Error =>
  new Error(`${subject} is cut short; copy or export it again`);

/** A small file can declare any amount of zero-filled arrays, copies of a buffer and copies of a mesh. */
function declaredBytes({ accessors = [], bufferViews = [], meshes = [], nodes = [] }: Gltf): number {
  const sum = <T>(items: T[], size: (item: T) => number): number =>
    items.reduce((total, item) => total + Math.max(0, Number(size(item)) || 0), 0);
  const arrays = sum(accessors, ({ count, type }) => count * (COMPONENTS[type] ?? 16) * 4);
  const objects = sum(nodes, ({ mesh = -1 }) => 1 + (meshes[mesh]?.primitives.length ?? 0));
  return (
    Math.max(
      arrays,
      sum(bufferViews, ({ byteLength }) => byteLength),
    ) +
    objects * BYTES_PER_OBJECT
  );
}

function unescaped(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    // Some exporters write "100%.png" as it is.
    return uri;
  }
}

/** Gives a glTF parser its buffers and images through the bundle stack, in place of the network. */
export class GltfFiles {
  /** The bytes that its images take. */
  size = 0;
  readonly #file: LoadContext;
  readonly #images = new Map<number, Promise<Texture>>();
  #declared = 0;

  constructor(file: LoadContext) {
    this.#file = file;
  }

  attach(parser: GLTFParser): void {
    const json: Gltf = parser.json;
    this.#declared = declaredBytes(json);
    this.#file.checkSize(this.#declared);
    const loadEmbedded = parser.loadBuffer.bind(parser);
    parser.loadBuffer = async (index) => {
      const { uri, byteLength } = json.buffers![index]!;
      if (uri === undefined && index === 0) return loadEmbedded(0);
      const { buffer } = await this.#read(`${uri}`);
      if (buffer.byteLength < byteLength) throw cutShort(quote(`${uri}`.slice(0, 200)));
      return buffer;
    };
    parser.loadImageSource = async (index, loader) => {
      const ktx2 = loader === parser.options.ktx2Loader ? (loader as unknown as Ktx2Loader) : undefined;
      if (!this.#images.has(index)) this.#images.set(index, this.#loadImage(parser, index, ktx2));
      return (await this.#images.get(index)!).clone();
    };
  }

  async #read(uri: string): Promise<Uint8Array<ArrayBuffer>> {
    const data = /^data:[^,]*;base64,/i.exec(uri);
    if (/^([a-z][a-z\d+.-]*:|[/\\])/i.test(uri) && !data) throw outsideError(uri);
    const folder = this.#file.path.replace(/[^/\\]*$/, "");
    const bytes = data
      ? fromBase64(uri.slice(data[0].length))
      : await this.#file.read(folder + unescaped(uri));
    // The parser takes whole buffers.
    return (bytes.length === bytes.buffer.byteLength ? bytes : bytes.slice()) as Uint8Array<ArrayBuffer>;
  }

  async #loadImage(parser: GLTFParser, index: number, ktx2: Ktx2Loader | undefined): Promise<Texture> {
    const { uri, bufferView, mimeType } = (parser.json as Gltf).images![index]!;
    const bytes =
      bufferView === undefined
        ? await this.#read(`${uri}`)
        : new Uint8Array<ArrayBuffer>(await parser.getDependency("bufferView", bufferView));
    const checkSize = (more: number): void => this.#file.checkSize(this.#declared + (this.size += more));
    let texture: Texture;
    if (ktx2) {
      const compressed = await new Promise<CompressedTexture>((resolve, reject) =>
        ktx2.parse(bytes.buffer, resolve, reject),
      );
      for (const { data } of compressed.mipmaps) checkSize(2 * data.byteLength);
      texture = compressed;
    } else {
      const bitmap = await decodeStraight({ bytes, checkSize });
      this.size += textureBytes(bitmap, true) - bitmap.width * bitmap.height * 4;
      texture = new Texture(bitmap);
    }
    texture.userData.mimeType = mimeType;
    texture.needsUpdate = true;
    return texture;
  }

  /** The parser passes over an image that fails, and would give a model without it. */
  async checkImages(): Promise<void> {
    await Promise.all(this.#images.values());
  }

  /** The bitmaps that were decoded, once none is under way. */
  async bitmaps(): Promise<ImageBitmap[]> {
    const settled = await Promise.allSettled(this.#images.values());
    return settled
      .map((result) => result.status === "fulfilled" && result.value.image)
      .filter((image) => image instanceof ImageBitmap);
  }
}
