/** See `embed-wasm.mjs`. */
declare module "*?wasm" {
  const deflatedInBase64: string;
  export default deflatedInBase64;
}

/** Scripts that Emscripten wrote, which come without types. */
declare module "*.wasm.js";
declare module "*/EmscriptenWasm.js";
