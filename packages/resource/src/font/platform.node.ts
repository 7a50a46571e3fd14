import type { LoadContext } from "../loader.ts";
import type { InstalledFont } from "./font.ts";
import { familyOf, unpackedFontSize } from "./header.ts";

/** Node draws no text, so a font stays a file. */
export type DecodedFont = Uint8Array<ArrayBuffer>;

/** Checks a font as far as Node can. */
export async function installFont(file: LoadContext): Promise<InstalledFont> {
  const { bytes } = file;
  file.checkSize(unpackedFontSize(bytes));
  return { data: bytes, family: familyOf(bytes), size: bytes.length, remove() {} };
}
