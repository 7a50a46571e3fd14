import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { deflateSync, inflateRawSync } from "node:zlib";
import { decode as decodeYenc } from "simple-yenc";

const PREFIX = "\0wasm:";
const DECODER = /node_modules\/(@audio|@jsquash|@wasm-audio-decoders)\//;

/** How the decoder libraries write their WebAssembly into a script, and how to get it out. */
const LITERALS = [
  [/binaryDecode\(('(?:[^'\\]+|\\.)*')\)/s, (text) => Buffer.from(text, "latin1")],
  [/(String\.raw`dynEncode[^`]*`)/, (text) => inflateRawSync(decodeYenc(text))],
];

function wasmOf(path) {
  // The packages' `exports` hide these files from `resolve` itself.
  const folders = createRequire(import.meta.url).resolve.paths(path);
  const file = readFileSync(folders.map((folder) => join(folder, path)).find(existsSync));
  if (path.endsWith(".wasm")) return file;
  const script = file.toString();
  const [pattern, decode] = LITERALS.find(([pattern]) => pattern.test(script));
  return decode(runInNewContext(pattern.exec(script)[1]));
}

/**
 * Makes `import wasm from "package/file?wasm"` give that file's WebAssembly, deflated and in base64. The built
 * package so needs no file beside its code, no `import.meta.url` and no particular charset.
 */
export const embedWasm = {
  name: "embed-wasm",
  enforce: "pre",
  // The added ".js" keeps other plugins from taking it for an asset.
  resolveId: (id) => (id.endsWith("?wasm") ? `${PREFIX}${id.slice(0, -"?wasm".length)}.js` : undefined),
  load(id) {
    if (!id.startsWith(PREFIX)) return;
    const deflated = deflateSync(wasmOf(id.slice(PREFIX.length, -".js".length)), { level: 9 });
    return `export default "${deflated.toString("base64")}";`;
  },
  // A library's script is handed its WebAssembly, so it needs neither its own copy nor its address.
  transform(script, id) {
    if (id.startsWith(PREFIX) || !DECODER.test(id.replaceAll("\\", "/"))) return;
    // Not `undefined`: a script takes that for "not defined yet", and fails at its second start.
    const bare = LITERALS.reduce((rest, [pattern]) => rest.replace(pattern, '"left out"'), script);
    const code = `let scriptUrl = "file:///";${bare.replaceAll("import.meta.url", "scriptUrl")}`;
    return { code, map: null };
  },
};
