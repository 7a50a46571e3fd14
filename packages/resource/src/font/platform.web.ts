import type { LoadContext } from "../loader.ts";
import type { InstalledFont } from "./font.ts";
import { familyOf, unpackedFontSize } from "./header.ts";

/** What a font decodes to. */
export type DecodedFont = FontFace;

// Resources of the same file, under two names or in two managers, have one family and so share one face.
const installed = new Map<string, { face: FontFace; users: number }>();

/** Adds a font to the page or worker. */
export async function installFont(file: LoadContext): Promise<InstalledFont> {
  const size = unpackedFontSize(file.bytes);
  file.checkSize(size);
  const family = familyOf(file.bytes);
  const fonts = (globalThis.document ?? globalThis).fonts;
  const entry = installed.get(family) ?? { face: new FontFace(family, file.bytes), users: 0 };
  installed.set(family, entry);
  entry.users++;
  const remove = (): void => {
    if (--entry.users > 0) return;
    fonts.delete(entry.face);
    installed.delete(family);
  };
  try {
    fonts.add(await entry.face.load());
  } catch (cause) {
    remove();
    throw new Error("the font is damaged", { cause });
  }
  return { data: entry.face, family, size, remove };
}
