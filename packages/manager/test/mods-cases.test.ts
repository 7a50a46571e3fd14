import { existsSync } from "node:fs";
import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { describeIfFound, root } from "@loadout/testing";
import { expect, onTestFinished, test } from "vitest";

const cases = join(root, "../shared/cases");

async function withMods(names, base = "base") {
  const warnings = [];
  const manager = new Manager().on("warning", ({ message }) => warnings.push(message));
  onTestFinished(() => manager.close());
  await manager.register(join(cases, `${base}.zip`));
  const result = await manager.registerMods(names.map((name) => join(cases, "mods", `${name}.zip`)));
  expect(result.skipped).toEqual([]);
  return { manager, warnings, ...result, names: result.loaded.map(({ name }) => name) };
}

describeIfFound(
  existsSync(cases),
  "the cases in ../shared/cases are not here",
  "mods as players make them",
  () => {
    test.each([
      ["readme-beside", "m"],
      ["zip-in-zip", "zip-in-zip"],
      ["double-extension", "double-extension"],
      ["base.hd", "base.hd"],
    ])("%s replaces the hero", async (mod, bundle) => {
      const { manager, warnings } = await withMods([mod]);
      expect(await manager.get("image", "hero")).toMatchObject({ bundle, width: 8, height: 8 });
      expect(warnings).toEqual([]);
    });

    test.each([
      ["jpeg-for-jpg", "image", "sky"],
      ["ogg-for-wav", "sound", "step"],
      ["utf16", "text", "tips"],
      ["utf16-manifest", "text", "tips"],
    ])("%s wins the %s %s", async (mod, type, name) => {
      const { manager, warnings, names, mods } = await withMods([mod]);
      expect((await manager.get(type, name)).bundle).toBe(names[0]);
      expect([warnings, mods[0].replaces]).toEqual([[], 1]);
    });

    test.each([
      [["two-mods"], ["a", "b"]],
      [
        ["Vs.Toad", "Vs.Frog"],
        ["Vs.Frog", "Vs.Toad"],
      ],
    ])("%j are two mods", async (given, expected) => {
      const { manager, names } = await withMods(given);
      expect(names).toEqual(expected);
      expect([
        (await manager.get("image", "hero")).bundle,
        (await manager.get("sound", "step")).bundle,
      ]).toEqual(expected);
    });

    test("a zip in Deflate64 loads", async () => {
      const { manager, warnings } = await withMods(["deflate64"]);
      expect([(await manager.get("sound", "step")).bundle, warnings]).toEqual(["deflate64", []]);
    });

    test("numbers sort as numbers", async () => {
      const { manager } = await withMods(["10.pack", "2.pack"]);
      expect((await manager.get("image", "hero")).bundle).toBe("10.pack");
    });

    test.each(["json-comma", "json-comment", "json-operations"])("%s changes the sword", async (mod) => {
      const { manager, warnings } = await withMods([mod]);
      expect((await manager.get("json", "items")).data).toEqual({
        sword: { damage: 9, name: "Sword" },
        shop: ["sword"],
      });
      expect(warnings).toEqual([]);
    });

    test("text in a code page is refused by name", async () => {
      const { manager, warnings } = await withMods(["cp1252"]);
      expect((await manager.get("text", "tips")).bundle).toBe("base");
      expect(warnings).toEqual([expect.stringMatching(/cp1252.*tips.txt.*Windows-1252/)]);
    });

    test("names in Shift JIS are a problem, and no file vanishes", async () => {
      const { problems, loaded } = await withMods(["shift-jis"], "shift-jis-base");
      expect(problems).toMatchObject([
        { kind: "file-names", message: expect.stringMatching(/not UTF-8.*zip it again/) },
      ]);
      expect(loaded[0].files().map(({ path }) => path.split("/").length)).toEqual([2, 2]);
    });
  },
);
