// The folder 0.1.0 has what that release wrote: a file from Node, and a dump of Chromium's IndexedDB (bytes
// as Base64) and localStorage. There, the last pushes were made as the page closed, so they are in notes.
import { fileURLToPath } from "node:url";

export const released = (name) => fileURLToPath(new URL(`0.1.0/${name}`, import.meta.url));

/** All that Ada's save holds. It also runs in a page, so it uses nothing but its arguments. */
export const readAda = (save, struct) => ({
  version: save.version,
  tags: save.tags(),
  values: [
    [...save.read("CELL")],
    [...save.read("FLTS", "floats")],
    save.read("TEXT", "string"),
    save.read("PACK", "packed-string"),
    save.read("JSON", "json"),
    save.read("PLYR", struct("uint16_t level; char name[6];")),
    [...save.read(7)],
  ],
});

export const ADA = {
  version: 20,
  tags: ["CELL", "FLTS", "TEXT", "PACK", "JSON", "PLYR", 7],
  values: [
    [1, -2, 0x7fffffff],
    [0.5, -8],
    "Åda 😀",
    "Åda 😀",
    { mods: ["quiet-steps"], level: null },
    { level: 3, name: "Ada" },
    [],
  ],
};
