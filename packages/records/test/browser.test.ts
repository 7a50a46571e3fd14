import { buildSite, describeInChromium, launchChromium, openPage, tempFolder } from "@loadout/testing";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { createPlugin, MISC, RecordFlag, writePlugin } from "../src/index.ts";

describeInChromium("records in a browser", () => {
  test("a zipped mod overrides a compressed record, and an edit gives the same bytes as in Node", async () => {
    const base = createPlugin({ name: "Base.esm" });
    const cup = base.add(MISC, { editorId: "Cup", name: "Cup" }, { flags: RecordFlag.compressed });
    const mod = createPlugin({ name: "Mod.esp", masters: ["Base.esm"] });
    const { fields } = mod.override(cup);
    fields.name = "5 € cup";
    const folder = tempFolder({
      "base.zip": zipSync({ "Base.esm": writePlugin(base) }),
      "mod.zip": zipSync({ "Mod.esp": writePlugin(mod) }),
    });
    const site = await buildSite({
      globals: { loadout: "loadout", records: "loadout/records" },
      folders: [folder],
    });
    const page = await openPage(await launchChromium(), site.url);
    const seen = await page.evaluate(async () => {
      const manager = new loadout.Manager();
      const view = new records.RecordView(manager);
      await manager.register("/base.zip");
      await manager.register("/mod.zip", { priority: 100 });
      const winner = await view.find("Cup", records.MISC);
      const { name } = winner.fields;
      winner.fields.name = "Šálek";
      return { name, bytes: [...records.writePlugin(winner.plugin)] };
    });
    fields.name = "Šálek";
    expect(seen).toEqual({ name: "5 € cup", bytes: [...writePlugin(mod)] });
    expect(page.errors).toEqual([]);
  });
});
