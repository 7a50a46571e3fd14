import { type Bytes, decodeText, LoadoutError, startsWith, viewOf } from "@loadout/common";
import { audioForEngines } from "../audio/for-engines.ts";
import { cutShort, tagAt } from "../binary.ts";
import { unpackedFontSize } from "../font/header.ts";
import { checkImage } from "../image/image.ts";
import { readJson } from "../json.ts";
import { openJsonDocument } from "../json-open.ts";
import type { LoadContext } from "../loader.ts";
import { mimeTypeOf } from "./mime-type.ts";

const TEXT = /\.(txt|md|csv|tsv|xml|tmx|css|svg|vtt|ini|ya?ml|toml|fnt|atlas|obj|mtl|glsl|vert|frag|wgsl)$/i;

/** Gives a mod's file in a form that any engine reads, or throws. A format with no check here passes. */
export async function vet(file: LoadContext): Promise<Bytes> {
  const { bytes } = file;
  const type = mimeTypeOf(file.path, bytes);
  if (type.endsWith("json")) return strictJson(file);
  // Notepad and PowerShell save text as UTF-16, which `fetch` would read as UTF-8.
  if (TEXT.test(file.path) && (startsWith(bytes, "\xff\xfe") || startsWith(bytes, "\xfe\xff")))
    return new TextEncoder().encode(decodeText(bytes));
  try {
    if (/^image\/(?!svg|ktx)/.test(type)) {
      await checkImage(file);
    } else if (/^audio\/(wav|ogg|flac|mpeg)/.test(type)) {
      return await audioForEngines(file);
    } else if (type.startsWith("font")) {
      file.checkSize(unpackedFontSize(bytes));
    } else if (type === "model/gltf-binary") {
      if (tagAt(bytes, 0) !== "glTF") throw new Error("it is not a binary glTF file");
      if (bytes.length < 12 || viewOf(bytes).getUint32(8, true) > bytes.length) throw cutShort();
    }
  } catch (error) {
    if (!(error instanceof LoadoutError && error.code === "unsupported")) throw error;
  }
  return bytes;
}

/** JSON that `JSON.parse` takes as UTF-8. A file that is so already stays as it is, byte for byte. */
async function strictJson(file: LoadContext): Promise<Bytes> {
  await readJson(file.bytes, file);
  try {
    JSON.parse(new TextDecoder("utf-8", { ignoreBOM: true }).decode(file.bytes));
    return file.bytes;
  } catch {
    // Not `JSON.stringify`, which would reorder keys such as "10".
    return (await openJsonDocument(file.bytes, file.limits)).toBytes();
  }
}
