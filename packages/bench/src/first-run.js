// Times one reader's first run in a process of its own, before its code is compiled: GAME READER ARCHIVE.

import { loadoutReader, tarReaders } from "./archive-readers.js";
import { game } from "./data.js";

const [name, who, archive] = process.argv.slice(2);
const { paths } = game(name);
const read =
  who === "Loadout" ? await loadoutReader(archive, paths) : (wanted) => tarReaders[who](archive, wanted);
const start = performance.now();
const files = await read(paths);
console.log(
  JSON.stringify({ ms: performance.now() - start, bytes: files.reduce((sum, file) => sum + file.length, 0) }),
);
