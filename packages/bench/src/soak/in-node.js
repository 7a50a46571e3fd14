// A process of its own, so that its memory and handles are the manager's alone. An unhandled rejection ends it.

import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { soak } from "./scenario.js";

const openFiles = () => readdirSync("/dev/fd").length;
const options = JSON.parse(process.argv[2]);
// fetch opens some files of its own on first use, and keeps idle connections for a few seconds.
await fetch(`${options.url}/none`).then(
  (response) => response.arrayBuffer(),
  () => {},
);
await sleep(6000);
const before = openFiles();
const memory = [];
const counts = await soak(options, async () => {
  globalThis.gc();
  await sleep(50);
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  memory.push(heapUsed + arrayBuffers);
});
await sleep(6000);
console.log(JSON.stringify({ counts, memory, leakedHandles: openFiles() - before }));
