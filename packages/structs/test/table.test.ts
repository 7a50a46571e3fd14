import { Manager, Priority } from "@loadout/manager";
import { struct, table } from "@loadout/structs";
import { tempFolder } from "@loadout/testing";
import { expect, onTestFinished, test } from "vitest";

const Item = struct("uint16_t id; char name[14]; float weight;");
const fileOf = (rows) => Buffer.concat(rows.map((row) => Item.encode(row)));
const sword = { id: 1, name: "sword", weight: 3.5 };
const bow = { id: 2, name: "bow", weight: 1 };

async function managerWith(files) {
  const manager = new Manager().define("items", table(Item, { extensions: ["items"] }));
  onTestFinished(() => manager.close());
  await manager.register(tempFolder(files), { name: "base" });
  return manager;
}

test("a table loads as rows, and a mod overrides it", async () => {
  const manager = await managerWith({
    manifest: "weapons: weapons.bin items",
    "weapons.bin": fileOf([sword, bow]),
  });
  const weapons = await manager.get("items", "weapons");
  expect(weapons.data).toEqual([sword, bow]);
  expect(weapons.size).toBeGreaterThan(2 * Item.size);

  const heavy = { ...sword, weight: 9 };
  await manager.register(tempFolder({ "weapons.items": fileOf([heavy]) }), {
    name: "mod",
    priority: Priority.User,
  });
  expect(await manager.get("items", "weapons")).toMatchObject({ bundle: "mod", data: [heavy] });
  await manager.unregister("mod");
  expect((await manager.get("items", "weapons")).data).toEqual([sword, bow]);
});

test("a table that ends in mid-row is refused, and an empty one has no rows", async () => {
  const manager = await managerWith({ "cut.items": fileOf([sword, bow]).subarray(0, 39), "none.items": "" });
  await expect(manager.get("items", "cut")).rejects.toThrow(/base.*cut\.items.*39 bytes .* 20-byte rows/);
  expect((await manager.get("items", "none")).data).toEqual([]);
});
