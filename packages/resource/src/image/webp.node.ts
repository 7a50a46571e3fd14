import createWebp, { type WebPModule } from "@jsquash/webp/codec/dec/webp_dec.js";
import wasm from "@jsquash/webp/codec/dec/webp_dec.wasm?wasm";
import { type Bytes, LoadoutError } from "@loadout/common";
import { tagAt } from "../binary.ts";
import { startEmscripten, WasmDecoder } from "../decoding/wasm.ts";

const libWebp = new WasmDecoder(wasm, (module) => startEmscripten<WebPModule>(createWebp, module));

/** Decodes a WebP image of `size` bytes of pixels. */
export async function decode(bytes: Bytes, size: number): Promise<ImageData> {
  const isAnimated = tagAt(bytes, 12) === "VP8X" && bytes[20]! & 2;
  if (isAnimated) throw new LoadoutError("unsupported", "only browsers decode animated WebP images");
  return libWebp.run(size, (library) => {
    const image = library.decode(bytes);
    if (!image) throw new Error("libwebp refused it");
    return image;
  });
}
