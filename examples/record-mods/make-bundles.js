// What the game's editor and two modders would do: each writes a plugin into a folder of its own.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createPlugin, writePlugin } from "loadout/records";
import { Item } from "./item.js";

export async function makeBundles(folder) {
  const base = createPlugin({ name: "Base.esm" });
  const sword = base.add(Item, { editorId: "Sword", name: "Iron sword", price: 25, damage: 7 });
  const potion = base.add(Item, { editorId: "Potion", name: "Healing potion", price: 40 });
  base.add(Item, { editorId: "Torch", name: "Torch", price: 2, damage: 1 });

  const sharp = createPlugin({ name: "SharpSwords.esp", masters: ["Base.esm"] });
  Object.assign(sharp.override(sword).fields, { name: "Sharp iron sword", damage: 12 });

  const cheap = createPlugin({ name: "CheapPotions.esp", masters: ["Base.esm"] });
  cheap.override(potion).fields.price = 5;

  for (const [bundle, plugin] of Object.entries({ base, "sharp-swords": sharp, "cheap-potions": cheap })) {
    await mkdir(join(folder, bundle));
    await writeFile(join(folder, bundle, plugin.name), writePlugin(plugin));
  }
}
