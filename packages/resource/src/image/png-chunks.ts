import { crc32, viewOf } from "@loadout/common";
import { tagAt } from "../binary.ts";

/**
 * The chunks of a PNG that is not cut, with their data. As Chromium does, it refuses a wrong CRC in a chunk
 * that the picture needs, whose name starts with a capital, and leaves out any other that has one.
 */
export function readPngChunks(png: Uint8Array): { name: string; data: Uint8Array }[] {
  const view = viewOf(png);
  const chunks = [];
  for (let at = 8; tagAt(png, at + 4) !== "IEND"; at += 12 + view.getUint32(at)) {
    const [name, end] = [tagAt(png, at + 4), at + 8 + view.getUint32(at)];
    const isIntact = crc32(png.subarray(at + 4, end)) === view.getUint32(end);
    const isNeeded = !(png[at + 4]! & 0x20);
    if (isNeeded && !(isIntact && /IHDR|PLTE|IDAT/.test(name))) throw new Error(`bad ${name} chunk`);
    if (isIntact) chunks.push({ name, data: png.subarray(at + 8, end) });
  }
  return chunks;
}
