// Run as a process of its own, so that its peak memory is its alone: ARCHIVE, or FOLDER OUTPUT to pack.

import { crc32 } from "node:zlib";
import { Manager } from "loadout";

const [input, output] = process.argv.slice(2);
const start = performance.now();
let sum = 0;
if (output) await (await import("loadout/pack")).pack(input, output);
else {
  const manager = new Manager({ budget: 64 * 2 ** 20 });
  await manager.register(input);
  for (const { type, name } of manager.list()) sum += crc32((await manager.get(type, name)).data);
  await manager.close();
}
console.log(
  JSON.stringify({ sum, ms: performance.now() - start, mib: process.resourceUsage().maxRSS / 1024 }),
);
