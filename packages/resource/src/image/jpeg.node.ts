import createMozJpeg, { type MozJPEGModule } from "@jsquash/jpeg/codec/dec/mozjpeg_dec.js";
import wasm from "@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm?wasm";
import { type Bytes, LoadoutError } from "@loadout/common";
import { startEmscripten, WasmDecoder } from "../decoding/wasm.ts";

let complaint = "";

function fail(): never {
  if (complaint.startsWith("Unsupported color conversion")) {
    throw new LoadoutError("unsupported", "only browsers decode CMYK JPEG images");
  }
  throw new Error(complaint);
}

const mozJpeg = new WasmDecoder(wasm, (module) =>
  startEmscripten<MozJPEGModule>(createMozJpeg, module, {
    printErr(text: string) {
      complaint = text;
      // libjpeg only warns of lost data, and goes on with wrong pixels.
      if (/premature end|bad .*code|instead of RST/i.test(text)) fail();
    },
    // By default a fatal error sets the exit code of the whole process.
    quit: fail,
  }),
);

/** Decodes a JPEG of `size` bytes of pixels, and turns it as its Exif data says, as browsers do. */
export const decode = (bytes: Bytes, size: number): Promise<ImageData> =>
  mozJpeg.run(size, (library) => library.decode(bytes, true) ?? fail());
