import { decodeText } from "@loadout/common";
import type { SheetData, SheetFormat, Tally } from "./format.ts";
import { jsonFormat } from "./json.ts";
import { libgdxFormat } from "./libgdx.ts";
import { sparrowFormat } from "./sparrow.ts";
import { textFormat } from "./text.ts";

/** The first that matches reads a file, whatever its extension. */
const FORMATS: readonly SheetFormat[] = [sparrowFormat, jsonFormat, libgdxFormat, textFormat];

export async function parseSheetData(bytes: Uint8Array, tally: Tally): Promise<SheetData> {
  tally.addDataFile(bytes.length);
  const text = decodeText(bytes);
  if (!/\S/.test(text)) throw new Error("it is empty, and so has no frames");
  return FORMATS.find((format) => format.matches(text))!.parse(text, tally);
}
