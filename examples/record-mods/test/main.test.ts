import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

test("each mod overrides its own item, until it is removed", () => {
  const main = fileURLToPath(new URL("../main.js", import.meta.url));
  expect(execFileSync(process.execPath, [main], { encoding: "utf8" })).toBe(`The base game
  Iron sword: 25 gold, 7 damage (Base.esm)
  Healing potion: 40 gold, 0 damage (Base.esm)
  Torch: 2 gold, 1 damage (Base.esm)
With both mods
  Sharp iron sword: 25 gold, 12 damage (SharpSwords.esp)
  Healing potion: 5 gold, 0 damage (CheapPotions.esp)
  Torch: 2 gold, 1 damage (Base.esm)
What the mods change
  SharpSwords.esp: Sword's name and damage
  CheapPotions.esp: Potion's price
Without sharp-swords
  Iron sword: 25 gold, 7 damage (Base.esm)
  Healing potion: 5 gold, 0 damage (CheapPotions.esp)
  Torch: 2 gold, 1 damage (Base.esm)
`);
});
