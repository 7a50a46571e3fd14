import { join } from "node:path";
import { GCProfiler, getHeapStatistics } from "node:v8";
import { Manager } from "loadout";
import { pack } from "loadout/pack";
import { LRUCache } from "lru-cache";
import { scratch } from "../data.js";
import { race, report, target } from "../measure.js";

const KEYS = 512;
const CALLS = 500_000;
const names = Array.from({ length: KEYS }, (_, i) => `sounds/effect-${i}`);
const path = join(scratch(), "base.tgz");
await pack(
  names.map((name) => ({ path: `${name}.txt`, data: "x" })),
  path,
);

const manager = new Manager();
await manager.register(path);
const scope = manager.scope();
const resources = await Promise.all(names.map((name) => manager.get("text", name)));
const map = new Map(names.map((name, i) => [name, resources[i]]));
const lru = new LRUCache({ max: KEYS });
for (const [name, resource] of map) lru.set(`text:${name}`, resource);
const size = resources[0].size;
// A stride, so that each look-up has to move its resource in the order of use.
const keyAt = (i) => (i * 37) & (KEYS - 1);

function peek(type) {
  let sum = 0;
  for (let i = 0; i < CALLS; i++) sum += manager.peek(type, names[keyAt(i)]).size;
  return sum;
}
function lruGet(type) {
  let sum = 0;
  for (let i = 0; i < CALLS; i++) sum += lru.get(`${type}:${names[keyAt(i)]}`).size;
  return sum;
}
/** As a game's code often asks: the name is a new string at every call, which has to be hashed. */
function peekBuilt(type) {
  let sum = 0;
  for (let i = 0; i < CALLS; i++) sum += manager.peek(type, `sounds/effect-${keyAt(i)}`).size;
  return sum;
}
function lruGetBuilt(type) {
  let sum = 0;
  for (let i = 0; i < CALLS; i++) sum += lru.get(`${type}:sounds/effect-${keyAt(i)}`).size;
  return sum;
}
function mapGetBuilt() {
  let sum = 0;
  for (let i = 0; i < CALLS; i++) sum += map.get(`sounds/effect-${keyAt(i)}`).size;
  return sum;
}
function mapGet() {
  let sum = 0;
  for (let i = 0; i < CALLS; i++) sum += map.get(names[keyAt(i)]).size;
  return sum;
}
function current(handles) {
  let sum = 0;
  for (let i = 0; i < CALLS; i++) sum += handles[keyAt(i)].current.size;
  return sum;
}
async function nanoseconds(contenders) {
  const check = (sum, who) => {
    if (sum !== CALLS * size) throw new Error(`${who} missed`);
  };
  const times = await race(contenders, { check });
  return Object.fromEntries(Object.entries(times).map(([who, ms]) => [who, (ms * 1e6) / CALLS]));
}

const peeks = await nanoseconds({ peek: () => peek("text"), "lru-cache, joined key": () => lruGet("text") });
report(`cached look-up, ${KEYS} keys`, peeks, "ns");
target("peek against lru-cache", peeks["lru-cache, joined key"] / peeks.peek, { atLeast: 2 });

const built = await nanoseconds({
  peek: () => peekBuilt("text"),
  "lru-cache, joined key": () => lruGetBuilt("text"),
  "floor: Map.get": mapGetBuilt,
});
report("the same with a name built for each call", built, "ns");
target("peek against lru-cache", built["lru-cache, joined key"] / built.peek, { atLeast: 2 });

// What is collected meanwhile counts too.
globalThis.gc();
const collections = new GCProfiler();
collections.start();
const before = getHeapStatistics().used_heap_size;
peek("text");
const growth = getHeapStatistics().used_heap_size - before;
const collected = collections
  .stop()
  .statistics.reduce(
    (sum, { beforeGC, afterGC }) =>
      sum + beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
    0,
  );
target("heap growth for each peek", Math.floor((growth + collected) / CALLS), { atMost: 0 }, " B");

const handles = await Promise.all(names.map((name) => scope.hold("text", name)));
const held = await nanoseconds({ "handle.current": () => current(handles), "Map.get": mapGet });
report("held resources", held, "ns");
target("handle.current against Map.get", held["Map.get"] / held["handle.current"], { atLeast: 2 });
await manager.close();
