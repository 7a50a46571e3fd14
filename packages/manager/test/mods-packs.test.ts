import { join } from "node:path";
import { Manager, Priority } from "@loadout/manager";
import { tempFolder } from "@loadout/testing";
import { makeWav } from "@loadout/testing/media";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { tarOf } from "../../archive/test/archives.ts";

const BASE = {
  manifest: 'footstep: "snd/Café step.wav" sound\ngreeting: text/hello.txt text',
  "snd/Café step.wav": makeWav({ seconds: 0.1 }),
  "text/hello.txt": "hello",
};
const step = makeWav({ seconds: 0.2 });
const JUNK = {
  "__MACOSX/My Mod/snd/._Café step.wav": "x",
  ".DS_Store": "x",
  "._My Mod": "x",
  "Thumbs.db": "x",
  "desktop.ini": "x",
  "Icon\r": "",
};

const containers = {
  folder: (files) => tempFolder(files),
  zip: (files) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([path, data]) => [path, Buffer.from(data)]))),
  tar: (files) => tarOf(Object.entries(files).map(([name, data]) => ({ name, data }))),
};

describe.each(Object.entries(containers))("a player's %s", (_, contain) => {
  async function withMod(files) {
    const manager = new Manager();
    await manager.register(tempFolder(BASE), { name: "base" });
    const { loaded, skipped } = await manager.registerMods([{ source: contain(files), name: "mod" }]);
    expect(skipped).toEqual([]);
    return { manager, mod: loaded[0] };
  }

  test.each(
    Object.entries({
      "a lone real folder": { "snd/Café step.wav": step },
      "its own folder around it, and junk": {
        "My Mod/snd/Café step.wav": step,
        "My Mod/snd/Thumbs.db": "",
        ...JUNK,
      },
      "two folders around it": { "Mod/Mod/snd/Café step.wav": step },
      "a folder around it that is named as a real one": { "snd/snd/Café step.wav": step },
      "a folder around its manifest": {
        "Mod/manifest.txt": "footstep: new.wav sound",
        "Mod/new.wav": step,
        ...JUNK,
      },
      "a folder around a manifest of directives": {
        "Mod/manifest": "@version 1",
        "Mod/snd/Café step.wav": step,
      },
      backslashes: { "My Mod\\snd\\Café step.wav": step },
      "other letter case": { "SND/CAFÉ STEP.WAV": step },
      "decomposed accents": { ["snd/Café step.wav".normalize("NFD")]: step },
      "a file named as the resource": { "footstep.wav": step },
    }),
  )("with %s replaces the sound, until it is removed", async (_, files) => {
    const { manager, mod } = await withMod(files);
    expect(await manager.get("sound", "footstep")).toMatchObject({ bundle: "mod", duration: 0.2 });
    expect(mod.files().filter(({ path }) => !path.startsWith("manifest"))).toHaveLength(1);
    await manager.unregister("mod");
    expect(await manager.get("sound", "footstep")).toMatchObject({ bundle: "base", duration: 0.1 });
  });

  test("with a lone folder of new files keeps the folder", async () => {
    const { manager } = await withMod({ "snd/new.wav": step });
    expect([manager.has("sound", "snd/new"), manager.has("sound", "new")]).toEqual([true, false]);
  });

  test("with one bad file does not stop the game", async () => {
    const { manager } = await withMod({ "snd/Café step.wav": "no sound", "text/hello.txt": "hi" });
    const warnings = [];
    manager.on("warning", ({ message }) => warnings.push(message));
    expect((await manager.get("sound", "footstep")).bundle).toBe("base");
    expect((await manager.get("text", "greeting")).data).toBe("hi");
    expect(warnings).toEqual([expect.stringMatching(/mod.*Café step.wav/)]);
  });
});

test("a file with a wrong CRC falls back too", async () => {
  const bytes = Buffer.from(zipSync({ "text/hello.txt": Buffer.from("modded") }, { level: 0 }));
  bytes[bytes.indexOf("modded")] ^= 1;
  const manager = new Manager().on("warning", () => {});
  await manager.register(tempFolder(BASE));
  await manager.registerMods([bytes]);
  expect((await manager.get("text", "greeting")).data).toBe("hello");
});

test("a mods folder may hold folders, archives, documents and damage", async () => {
  const zip = containers.zip({ "a.txt": "a" });
  const folder = tempFolder({
    "b/a.txt": "b",
    "a-1.2.zip": zip,
    "c.json/a.txt": "c",
    "cut.zip": zip.subarray(0, 50),
    "x.rar": "Rar!\x1a\x07\0",
    "README.txt": "",
    ...JUNK,
  });
  const manager = new Manager();
  const { loaded, skipped } = await manager.registerMods(folder);
  expect(loaded.map(({ name, priority }) => [name, priority - Priority.User])).toEqual([
    ["a-1.2", 0],
    ["b", 1],
    ["c.json", 2],
  ]);
  expect(skipped).toMatchObject([
    { name: "cut", reason: "damaged", message: expect.stringContaining("cut short") },
    { name: "x", reason: "unsupported", message: expect.stringContaining("RAR") },
  ]);
  expect(await manager.registerMods(join(folder, "none"))).toMatchObject({ loaded: [], skipped: [] });
  await expect(manager.registerMods(zip)).rejects.toMatchObject({ code: "bad-argument" });
  await manager.close();
});
