import assert from "node:assert/strict";
import { zipSync } from "fflate";
import { Manager } from "loadout";
import { createPlugin, MISC, RecordView, readPlugin, writePlugin } from "loadout/records";
import { race, report, target } from "../measure.js";

const HEADER = 24;
const GRUP = Buffer.from("GRUP").readUInt32LE();

/** A plugin of items in groups of 1,000, each with its own FormID and editor ID. */
function generate(count, formIdOf) {
  const model = createPlugin({ name: "Big.esm" });
  const item = { editorId: "Item0000000", name: "An item", keywords: [1, 2], data: { value: 1, weight: 1 } };
  model.add(MISC, item);
  const seed = Buffer.from(writePlugin(model));
  const start = readPlugin(seed).records()[0].offset;
  const [group, record] = [seed.subarray(start - HEADER, start), seed.subarray(start)];
  const bytes = Buffer.alloc(start + Math.ceil(count / 1000) * HEADER + count * record.length);
  let at = seed.copy(bytes, 0, 0, start);
  bytes.writeUInt32LE(bytes.length - start + HEADER, start - HEADER + 4);
  for (let i = 0; i < count; i++) {
    if (i % 1000 === 0) {
      group.copy(bytes, at);
      bytes.writeUInt32LE(HEADER + Math.min(1000, count - i) * record.length, at + 4);
      bytes.writeInt32LE(2, at + 12);
      at += HEADER;
    }
    record.copy(bytes, at);
    bytes.writeUInt32LE(formIdOf(i), at + 12);
    bytes.write(String(i).padStart(7, "0"), at + HEADER + 10);
    at += record.length;
  }
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
}

function bareWalk(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const offsets = new Map();
  for (let at = 0; at < bytes.length; at += HEADER) {
    if (view.getUint32(at, true) === GRUP) continue;
    offsets.set(view.getUint32(at + 12, true), at);
    at += view.getUint32(at + 4, true);
  }
  return offsets;
}

async function memoryInUse() {
  // Array buffers are freed a moment after the collection that finds them.
  for (let i = 0; i < 3; i++) {
    globalThis.gc();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function opening(title, bytes, formId) {
  const offset = bareWalk(bytes).get(formId);
  const times = await race(
    {
      "bare walk that fills a Map": () => bareWalk(bytes).get(formId),
      readPlugin: () => readPlugin(bytes).find(formId).offset,
    },
    { rounds: 5, check: (found) => assert.equal(found, offset) },
  );
  report(title, times);
  return times.readPlugin / times["bare walk that fills a Map"];
}

const COUNT = 1_000_000;
const inOrder = (i) => 0x800 + i;
const scattered = (i) => Math.imul(i + 1, 0x9e3779) & 0xffffff;
const bytes = generate(COUNT, inOrder);
const middle = inOrder(COUNT / 2);

const size = `${Math.round(bytes.length / 1e6)} MB`;
target("opening", await opening(`Open and index 1,000,000 records (${size})`, bytes, middle), { atMost: 2 });
target(
  "opening",
  await opening("The same, with scattered FormIDs", generate(COUNT, scattered), scattered(5)),
  { atMost: 2 },
);

const before = await memoryInUse();
const plugin = readPlugin(bytes);
target("memory above the file", ((await memoryInUse()) - before) / COUNT, { atMost: 64 }, " bytes a record");

plugin.find(middle, MISC).fields.name = "An item with a longer name";
const writing = await race(
  { "copy the bytes": () => bytes.slice(), writePlugin: () => writePlugin(plugin) },
  {
    check(written, name) {
      const again = readPlugin(written);
      assert.equal(
        again.find(middle).fields.name,
        name === "writePlugin" ? "An item with a longer name" : "An item",
      );
      assert.equal(again.find(inOrder(COUNT - 1)).editorId, "Item0999999");
    },
  },
);
report("Write it back after one edit", writing);
target("writing", writing.writePlugin / writing["copy the bytes"], { atMost: 3 });

const SOME = 50_000;
const smaller = generate(SOME, inOrder);
const whole = {
  "list them": () => readPlugin(smaller).records().length,
  "find the last by editor ID, the first time": () => readPlugin(smaller).find("Item0049999").formId - 0x7ff,
  "decode them all": () =>
    readPlugin(smaller)
      .records(MISC)
      .reduce((sum, { fields }) => sum + fields.data.value, 0),
  "edit them all and write": () => {
    const edited = readPlugin(smaller);
    for (const { fields } of edited.records(MISC)) fields.name += "!";
    return writePlugin(edited).length - smaller.length;
  },
};
report(
  "Open 50,000 records and",
  await race(whole, { rounds: 3, check: (count) => assert.equal(count, SOME) }),
);

const mod = createPlugin({ name: "Mod.esp", masters: ["Big.esm"] });
mod.add(MISC, { name: "A better item" }, { formId: middle });
const modPack = zipSync({ "Mod.esp": writePlugin(mod) });
const manager = new Manager();
const view = new RecordView(manager);
await manager.register(zipSync({ "Big.esm": bytes }, { level: 0 }));
const winner = async () => (await view.find(middle)).plugin.name;
const stacked = {
  async "register a mod and find its override"() {
    await manager.register(modPack, { name: "mod", priority: 100 });
    return (await winner()) === "Mod.esp";
  },
  async "find a record 10,000 times"() {
    let found = 0;
    for (let i = 0; i < 10_000; i++) if (await view.find(inOrder(i * 97))) found++;
    return found === 10_000;
  },
  async "unregister it and find the original"() {
    await manager.unregister("mod");
    return (await winner()) === "Big.esm";
  },
};
report("Over 1,000,000 records in a manager", await race(stacked, { check: (right) => assert.ok(right) }));
await manager.close();
