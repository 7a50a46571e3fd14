// Two mods each override a different item of the base game, and both take effect.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Manager, Priority } from "loadout";
import { RecordView } from "loadout/records";
import { Item } from "./item.js";
import { makeBundles } from "./make-bundles.js";

const folder = await mkdtemp(join(tmpdir(), "record-mods-"));
await makeBundles(folder);

const manager = new Manager();
const records = new RecordView(manager, { schemas: [Item] });

async function showShop(title) {
  console.log(title);
  for (const { fields, plugin } of await records.records(Item)) {
    console.log(`  ${fields.name}: ${fields.price} gold, ${fields.damage} damage (${plugin.name})`);
  }
}

await manager.register(join(folder, "base"));
await showShop("The base game");

await manager.register(join(folder, "sharp-swords"), { priority: Priority.User });
await manager.register(join(folder, "cheap-potions"), { priority: Priority.User + 1 });
await showShop("With both mods");

console.log("What the mods change");
for (const [, { record, changed }] of await records.conflicts()) {
  console.log(`  ${record.plugin.name}: ${record.editorId}'s ${changed.join(" and ")}`);
}

await manager.unregister("sharp-swords");
await showShop("Without sharp-swords");

await manager.close();
await rm(folder, { recursive: true });
