// Parts of Loadout arrive on demand. One that fails to arrive says nothing against a mod.
import { expect, test, vi } from "vitest";
import { folder, setUp } from "./support.ts";

const failing = vi.hoisted(() => ({ skipped: 0, isArmed: false }));

vi.mock("../../common/src/platform/imports.node.ts", () => ({
  IMPORT_FAILURE: "network",
  checkCanImport() {
    if (!failing.isArmed || failing.skipped-- > 0) return;
    throw new TypeError("Failed to fetch");
  },
}));

test("a load fails while the code for patches is out of reach, and is patched once it arrives", async () => {
  const { manager, log } = setUp();
  await manager.register(folder("base", { "a.json": '{"a":1}' }));
  await manager.register(folder("mod", { "a.json.patch": '{"a":2}' }), { priority: 1, fallback: true });
  // That code comes in two parts.
  for (const skipped of [0, 1]) {
    Object.assign(failing, { skipped, isArmed: true });
    await expect(manager.get("json", "a")).rejects.toMatchObject({ code: "network" });
  }
  await expect(manager.conflicts()).rejects.toMatchObject({ code: "network" });
  failing.isArmed = false;
  expect((await manager.get("json", "a")).data).toEqual({ a: 2 });
  expect(log.warnings).toEqual([]);
});
