import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { tempFolder, tempProject, writeFiles } from "@loadout/testing";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { openMods } from "../src/index.ts";
import { BASE, filesOf, inFolder, mod, zip } from "./mods.ts";

const LIST = ".loadout-mods.json";
const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });

async function start(folder = tempFolder(), options = {}) {
  const manager = new Manager();
  const seen = { warnings: [], stack: 0, change: 0 };
  await manager.register(zip(BASE));
  manager.on("warning", ({ message }) => seen.warnings.push(message)).on("stack", () => seen.stack++);
  const mods = await openMods(manager, { folder, ...options });
  mods.on("change", () => seen.change++);
  const stop = () => mods.close().then(() => manager.close());
  onTestFinished(stop);
  return {
    folder,
    manager,
    mods,
    seen,
    stop,
    restart: () => stop().then(() => start(folder, options)),
    greeting: async () => (await manager.get("text", "greeting")).data,
    /** An active mod is its name, one that is off has "-" before it, and one that is left out has "!". */
    state: () => mods.list().map(({ name, enabled, active }) => (active ? "" : enabled ? "!" : "-") + name),
    row: (name) => mods.list().find((it) => it.name === name),
    files: () => readdirSync(folder).sort(),
  };
}

test("any run of changes gives what a simple list would, in one stack change each, also after a restart", async () => {
  const name = fc.constantFrom("a", "b", "c", "d");
  const step = fc.tuple(
    fc.constantFrom("install", "install", "switch", "move", "remove", "undo"),
    name,
    fc.nat(4),
  );
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (steps) => {
    const game = await start();
    const list = [];
    const expectList = async ({ state, greeting, seen }) => {
      expect(state()).toEqual(list.map(({ name, on }) => (on ? name : `-${name}`)));
      const winner = list.findLast(({ on }) => on);
      expect(await greeting()).toBe(winner ? `${winner.name} ${winner.version}` : "base");
      expect(seen.warnings).toEqual([]);
    };
    for (const [kind, name, number] of steps) {
      const at = list.findIndex((it) => it.name === name);
      const before = game.seen.stack;
      if (kind === "install") {
        await game.mods.install(mod(name, { version: number }));
        if (at < 0) list.push({ name, on: true, version: number });
        else list[at].version = number;
      } else if (at < 0) await expect(game.mods.remove(name)).rejects.toMatchObject({ code: "not-found" });
      else if (kind === "switch") await game.mods.setEnabled(name, (list[at].on = !list[at].on));
      else if (kind === "move") {
        await game.mods.move(name, number);
        list.splice(number, 0, ...list.splice(at, 1));
      } else if (kind === "undo") await (await game.mods.remove(name)).undo();
      else await game.mods.remove(list.splice(at, 1)[0].name);
      expect(game.seen.stack - before).toBeLessThanOrEqual(kind === "undo" ? 2 : 1);
      await expectList(game);
    }
    const next = await game.restart();
    expect(next.seen.stack).toBeLessThanOrEqual(1);
    expect(next.files().filter((file) => file !== LIST)).toHaveLength(list.length);
    await expectList(next);
    await next.stop();
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test("a row says what a mod is and does", async () => {
  const { mods, row, seen } = await start();
  await mods.install(mod("low"));
  const files = { "items.json.patch": '{ "sword": 9 }', "extra/poem.txt": "new" };
  const directives = "@title High Life\n@description Loud.";
  expect(await mods.install(mod("high", { version: "2.1", directives, files }))).toEqual([row("high")]);
  expect(row("high")).toEqual({
    ...{ name: "high", title: "High Life", version: "2.1", description: "Loud.", builtIn: false },
    ...{ enabled: true, active: true, problems: [], replaces: 1, patches: 1, adds: 1, overrides: ["low"] },
  });
  await mods.setEnabled("HIGH", true);
  expect(seen.change).toBe(2);
});

test("requirements outrank the player's order, and a mod that waits for one says so", async () => {
  const { mods, state, row, greeting } = await start();
  await mods.install(mod("addon", { directives: "@requires core" }));
  expect([state(), row("addon").problems[0].message]).toEqual([
    ["!addon"],
    expect.stringContaining('"core"'),
  ]);
  await mods.install(mod("core"));
  await mods.move("addon", 0);
  expect([state(), row("addon").problems, await greeting()]).toEqual([["core", "addon"], [], "addon 1"]);
  await mods.setEnabled("core", false);
  expect([state().sort(), await greeting()]).toEqual([["!addon", "-core"], "base"]);
});

test("a mod that is installed together with the one that it requires raises no warning", async () => {
  const { mods, state, seen } = await start();
  await Promise.all([
    mods.install(mod("addon", { directives: "@requires core" })),
    mods.install(mod("core")),
  ]);
  expect([state(), seen.warnings]).toEqual([["core", "addon"], []]);
});

test("a file that is refused as it loads stays on its mod's row until an update", async () => {
  const { mods, manager, row } = await start();
  await mods.install(mod("torn", { files: { "items.json": "{" } }));
  await manager.get("json", "items");
  await eventually(() => row("torn").problems.map(({ message }) => message)).toEqual([
    expect.stringContaining("items.json"),
  ]);
  await mods.install(mod("torn", { version: 2 }));
  expect(row("torn").problems).toEqual([]);
});

test("a patch that failed is no problem once a new order lets it apply", async () => {
  const { mods, manager, row } = await start();
  const sharpen = '[{ "op": "replace", "path": "/axe", "value": 9 }]';
  await mods.install(mod("sharper", { files: { "items.json.patch": sharpen } }));
  await mods.install(mod("axes", { files: { "items.json.patch": '{ "axe": 1 }' } }));
  await manager.get("json", "items");
  await eventually(() => row("sharper").problems).toHaveLength(1);
  await mods.move("sharper", 1);
  expect([row("sharper").problems, (await manager.get("json", "items")).data.axe]).toEqual([[], 9]);
});

test("the library follows the game's own bundles, and what others do to its mods", async () => {
  const { mods, manager, state, greeting } = await start();
  await mods.install(mod("addon", { directives: "@requires dlc" }));
  await manager.register(zip({ "manifest.txt": "@name dlc", "dlc.txt": "" }), { priority: 1 });
  await eventually(state).toEqual(["addon"]);
  await manager.unregister("addon");
  await eventually(state).toEqual(["!addon"]);
  await mods.setEnabled("addon", true);
  expect(await greeting()).toBe("addon 1");
});

test("a built-in mod starts off, cannot be removed, and comes back from under an installed one", async () => {
  const builtIn = [mod("winter"), { source: mod("hd"), enabled: true }];
  const { mods, state, greeting, row, restart } = await start(tempFolder(), { builtIn });
  expect([state(), mods.changed]).toEqual([["-winter", "hd"], false]);
  await expect(mods.remove("hd")).rejects.toThrow("built in");
  await mods.install(mod("hd", { version: 0 }));
  expect([await greeting(), row("hd").builtIn, row("hd").problems, mods.changed]).toEqual([
    "hd 0",
    false,
    [],
    true,
  ]);
  await mods.remove("hd");
  expect([await greeting(), mods.changed]).toEqual(["hd 1", false]);
  await mods.setEnabled("hd", false);
  expect((await restart()).state()).toEqual(["-winter", "-hd"]);
});

describe("sources", () => {
  test("a folder, a tar.gz, a zip in a zip and two mods in one zip each become a zip of one mod", async () => {
    const downloads = tempFolder({
      ...inFolder("loose", { "greeting.txt": "loose" }),
      ...inFolder("tarred", filesOf("tarred")),
      "outer.zip": zip({ "inner.zip": mod("inner") }),
      "both.zip": zip({ ...inFolder("one", filesOf("one")), ...inFolder("two", filesOf("two")) }),
    });
    execFileSync("tar", ["czf", "tarred.tar.gz", "tarred"], { cwd: downloads });
    const game = await start();
    for (const name of ["loose", "tarred.tar.gz", "outer.zip", "both.zip"])
      await game.mods.install(join(downloads, name));
    rmSync(downloads, { recursive: true });
    const { state, manager, seen } = await game.restart();
    expect([state(), seen.warnings, manager.stats().archives]).toEqual([
      ["loose", "tarred", "inner", "one", "two"],
      [],
      0,
    ]);
    const layers = (await manager.getAll("text", "greeting")).map(({ data }) => data);
    expect(layers).toEqual(["two 1", "one 1", "inner 1", "tarred 1", "loose", "base"]);
  });

  test.each(["../up", 'what? <a:b> "%41"', ".hidden", "con", "日本語~1"])(
    "the name %s stays inside the folder, and is kept",
    async (name) => {
      const game = await start();
      await game.mods.install(zip({ "greeting.txt": "odd" }), { name });
      expect(game.files().filter((file) => file !== LIST)).toEqual([
        expect.stringMatching(/^[^.][^<>:"/\\|?*]*~1\.zip$/),
      ]);
      expect((await game.restart()).state()).toEqual([name]);
    },
  );

  test("bytes with no name never replace each other", async () => {
    const { mods, state } = await start();
    for (const text of ["1", "2"]) await mods.install(zip({ "greeting.txt": text }));
    expect(state()).toEqual(["mod-1", "mod-2"]);
  });

  const flipped = mod("hd", { version: 2, files: { "noise.bin": randomBytes(2000) } });
  flipped[1000] ^= 1;
  test.each([
    ["no archive", Buffer.from("a letter")],
    ["cut short", mod("hd", { version: 2 }).slice(0, -30)],
    ["damaged inside", flipped],
    ["a wrong manifest", mod("hd", { directives: "@nmae x" })],
    ["an empty folder", tempFolder()],
  ])("an update that is %s changes nothing", async (_, source) => {
    const { mods, greeting, files, seen } = await start();
    await mods.install(mod("hd"));
    await expect(mods.install(source, { name: "hd" })).rejects.toMatchObject({ name: "LoadoutError" });
    expect([await greeting(), files(), seen.change]).toEqual(["hd 1", [LIST, "hd~1.zip"], 1]);
  });
});

describe("what a player copies in", () => {
  test("is found at the start and while the game runs, and goes last", async () => {
    const folder = tempFolder({ "10.zip": mod("m10"), "2.zip": mod("m2"), "readme.txt": "Put mods here." });
    const { state, greeting, seen } = await start(folder);
    expect(state()).toEqual(["m2", "m10"]);
    writeFiles(folder, inFolder("a", { "greeting.txt": "folder" }));
    await eventually(state).toEqual(["m2", "m10", "a"]);
    expect(await greeting()).toBe("folder");
    rmSync(join(folder, "2.zip"));
    await eventually(state).toEqual(["m10", "a"]);
    writeFiles(folder, { "2.zip": mod("m2") });
    await eventually(state).toEqual(["m2", "m10", "a"]);
    expect(seen.warnings).toEqual([]);
  });

  test("has a row with the reason if it does not open, and can be removed", async () => {
    const { mods, state, row, seen, files } = await start(
      tempFolder({ "torn.zip": mod("torn").slice(0, 50) }),
    );
    expect([state(), seen.warnings]).toEqual([["!torn"], [expect.stringContaining("torn was left out")]]);
    expect(row("torn").problems).toEqual([{ name: "torn", message: seen.warnings[0] }]);
    await mods.remove("torn");
    await mods.close();
    expect(files()).toEqual([LIST]);
  });

  test("may be a second copy: the higher version is used, and removing the mod removes both", async () => {
    const game = await start(
      tempFolder({ "new.zip": mod("hd", { version: "1.10" }), "old.zip": mod("hd", { version: "1.9" }) }),
    );
    expect([await game.greeting(), game.row("hd").problems[0].message]).toEqual([
      "hd 1.10",
      expect.stringContaining("old.zip"),
    ]);
    await game.mods.remove("hd");
    expect((await game.restart()).state()).toEqual([]);
  });

  test("may hold two mods, of which one is removed", async () => {
    const both = zip({ ...inFolder("one", filesOf("one")), ...inFolder("two", filesOf("two")) });
    const game = await start(tempFolder({ "both.zip": both }));
    await game.mods.remove("two");
    const { state, greeting } = await game.restart();
    expect([state(), await greeting()]).toEqual([["one"], "one 1"]);
  });
});

test("two windows on one folder keep each other's changes", async () => {
  const first = await start();
  const second = await start(first.folder);
  await Promise.all([first.mods.install(mod("a")), second.mods.install(mod("b"))]);
  await Promise.all([first.mods.setEnabled("b", false), second.mods.setEnabled("a", false)]);
  for (const { state } of [first, second]) await eventually(() => state().sort()).toEqual(["-a", "-b"]);
});

test("undo does not replace a mod that has been installed since", async () => {
  const { mods, greeting } = await start();
  await mods.install(mod("hd"));
  const { undo } = await mods.remove("hd");
  await mods.install(mod("hd", { version: 2 }));
  await expect(undo()).rejects.toMatchObject({ code: "conflict" });
  expect(await greeting()).toBe("hd 2");
});

test("wrong calls are refused", async () => {
  const { mods, manager } = await start();
  await mods.install(mod("winter"));
  await expect(openMods(manager, { game: "a" })).rejects.toThrow("name the folder");
  await expect(mods.setEnabled("wintre", false)).rejects.toThrow('Did you mean "winter"?');
  await expect(mods.setEnabled("winter")).rejects.toMatchObject({ code: "bad-argument" });
  await expect(mods.move("winter", -1)).rejects.toMatchObject({ code: "bad-argument" });
  await mods.close();
  await expect(mods.install(mod("late"))).rejects.toMatchObject({ code: "closed" });
});

describe("version 1 of the folder", () => {
  const list = {
    version: 1,
    mods: [
      { name: "b?", enabled: true },
      { name: "a", enabled: false },
    ],
  };

  test("is what is written", async () => {
    const { mods, files, folder } = await start();
    const download = Buffer.from(mod("a"));
    await mods.install(download);
    await mods.install(mod("b?"));
    await mods.setEnabled("a", false);
    await mods.move("a", 1);
    expect(files()).toEqual([LIST, "a~1.zip", "b%3f~1.zip"]);
    expect(JSON.parse(readFileSync(join(folder, LIST), "utf8"))).toEqual(list);
    expect(readFileSync(join(folder, "a~1.zip"))).toEqual(download);
  });

  test("is read, also as Notepad saves it", async () => {
    const files = {
      [LIST]: `\ufeff${JSON.stringify(list)}\r\n`,
      "a~1.zip": mod("a"),
      "b%3f~2.zip": zip({ "greeting.txt": "b" }),
    };
    const { state, seen } = await start(tempFolder(files));
    expect([state(), seen.warnings]).toEqual([["b?", "-a"], []]);
  });

  test("is not written over a later version", async () => {
    const folder = tempFolder({ [LIST]: '{ "version": 2 }', "a.zip": mod("a") });
    await expect(start(folder)).rejects.toMatchObject({ code: "unsupported" });
    expect(readFileSync(join(folder, LIST), "utf8")).toBe('{ "version": 2 }');
  });

  test("loses no mod to a damaged list", async () => {
    const { state, seen, folder } = await start(
      tempFolder({ [LIST]: '{ "version": 1, "mo', "a.zip": mod("a") }),
    );
    expect([state(), seen.warnings]).toEqual([["a"], [expect.stringContaining("is damaged")]]);
    expect(readFileSync(join(folder, `${LIST}.damaged`), "utf8")).toBe('{ "version": 1, "mo');
  });
});

describe.skipIf(process.platform === "win32")("an update through the built package", () => {
  /** Updates "hd", and is killed as it is about to make the nth rename, if there is one. */
  const UPDATE = `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    import { Manager } from "loadout";
    import { openMods } from "loadout/mods";
    const mods = await openMods(new Manager(), { folder: process.argv[2] });
    let renames = Number(process.argv[3]);
    const { renameSync } = fs;
    fs.renameSync = (...paths) => (--renames === 0 ? process.kill(process.pid, "SIGKILL") : renameSync(...paths));
    syncBuiltinESMExports();
    await mods.install("update.zip").catch((error) => console.log(String(error)));`;
  const cwd = tempProject({ "update.js": UPDATE });
  writeFileSync(
    join(cwd, "update.zip"),
    mod("hd", { version: 2, files: { "noise.bin": randomBytes(300_000) } }),
  );
  const installed = () =>
    tempFolder({
      "hd~1.zip": mod("hd"),
      [LIST]: '{ "version": 1, "mods": [{ "name": "hd", "enabled": true }] }',
    });

  test.each([
    [1, "hd 1"],
    [2, "hd 2"],
    [3, "hd 2"],
  ])("that is killed before rename %i leaves %s whole, and no scratch file", async (rename, expected) => {
    const folder = installed();
    expect(spawnSync(process.execPath, ["update.js", folder, rename], { cwd }).signal).toBe("SIGKILL");
    const { state, greeting, files, seen } = await start(folder);
    expect([state(), await greeting(), seen.warnings]).toEqual([["hd"], expected, []]);
    expect(files().filter((name) => !name.endsWith(".zip"))).toEqual([LIST]);
  });

  test("that does not fit says so, and changes nothing", async () => {
    const folder = installed();
    const command = ["-c", 'ulimit -f 100; exec "$@"', "sh", process.execPath, "update.js", folder];
    expect(execFileSync("sh", command, { cwd, encoding: "utf8" })).toMatch(
      /\[io\]: there is no room to store hd/,
    );
    expect(readdirSync(folder).sort()).toEqual([LIST, "hd~1.zip"]);
  });
});
