import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { crc32 } from "node:zlib";
import { describe, LoadoutError } from "@loadout/common";
import { bufferOf } from "../binary.ts";
import type { ImageHeader } from "./header.ts";
import { checkPngCrcs } from "./png-crcs.ts";

/** What an image decodes to: the fields of a browser's `ImageData`. */
export interface DecodedImage {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and straight alpha, row by row from the top. */
  readonly data: Uint8ClampedArray;
}
/** Node has one way to decode, and ignores these. */
export type DecodeOptions = object;

type Decode = (file: ArrayBuffer) => Promise<DecodedImage>;

// The libraries would fetch their WebAssembly, which Node cannot do for a file.
const readWasm = (path: string): Promise<Buffer<ArrayBuffer>> =>
  readFile(createRequire(import.meta.url).resolve(`@jsquash/${path}.wasm`));

// Without `printErr` they write their complaints to the console.
const emscriptenOptions = async (path: string): Promise<object> => ({
  wasmBinary: await readWasm(path),
  printErr() {},
});

const startDecoder: Record<string, () => Promise<Decode>> = {
  async png() {
    const { init, decode } = await import("@jsquash/png/decode.js");
    await init(await readWasm("png/codec/pkg/squoosh_png_bg"));
    return (file) => {
      checkPngCrcs(new Uint8Array(file), crc32);
      return decode(file);
    };
  },
  async jpeg() {
    const { init, default: decode } = await import("@jsquash/jpeg/decode.js");
    let complaint: string | undefined;
    const fail = (): never => {
      throw new Error(complaint);
    };
    await init({
      ...(await emscriptenOptions("jpeg/codec/dec/mozjpeg_dec")),
      printErr(text: string) {
        complaint = text;
        // libjpeg only warns of lost data, and goes on with wrong pixels.
        if (/premature end|bad .*code|instead of RST/i.test(text)) fail();
      },
      // By default a fatal error sets the exit code of the whole process.
      quit: fail,
    } as object);
    // This turns the picture as its Exif data says, as browsers do.
    return (file) => decode(file, { preserveOrientation: true });
  },
  async webp() {
    const { init, default: decode } = await import("@jsquash/webp/decode.js");
    await init(await emscriptenOptions("webp/codec/dec/webp_dec"));
    return decode;
  },
};
const decoders = new Map<string, Promise<Decode>>();

/** Decodes with a library that is loaded on first use. */
export async function decodePixels(
  bytes: Uint8Array<ArrayBuffer>,
  { type }: ImageHeader,
  _options?: DecodeOptions,
): Promise<DecodedImage> {
  const start = startDecoder[type];
  if (!start) {
    throw new LoadoutError(
      "unsupported",
      `only browsers decode ${type} images; Node takes PNG, JPEG and WebP`,
    );
  }
  if (!decoders.has(type)) decoders.set(type, start());
  try {
    const { width, height, data } = await (await decoders.get(type)!)(bufferOf(bytes));
    return { width, height, data };
  } catch (cause) {
    // A failure can leave the decoder's memory in any state.
    decoders.delete(type);
    throw new Error(`the ${type} image is damaged (${describe(cause)})`, { cause });
  }
}
