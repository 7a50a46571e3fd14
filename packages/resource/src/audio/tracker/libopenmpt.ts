// @audio/decode-mod exports only a function that renders whole songs. Playing needs the libopenmpt build
// beneath it, which its `exports` hide, so that file is bundled by path and the version is pinned.

import wasm from "@audio/decode-mod/src/mod.wasm.js?wasm";
import create from "../../../../../node_modules/@audio/decode-mod/src/mod.wasm.js";

/** This becomes a chunk that imports nothing, which the Vite plugin replaces by a fetch of it as an asset. */
export default async () => ({ create, wasm });
