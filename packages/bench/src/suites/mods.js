// What mods cost: registering them with their diagnosis, the conflict report, and patches.

import { join } from "node:path";
import { Manager, openBundle } from "loadout";
import { pack } from "loadout/pack";
import { scratch } from "../data.js";
import { chosen, race, report, target } from "../measure.js";

const [parts] = chosen(["register", "conflicts", "patches"]);
const folder = scratch();
const range = (count, from = 0) => Array.from({ length: count }, (_, i) => from + i);
const WORDS = ["castle", "forest", "goblin", "sword", "torch", "river", "dragon"];
const pathOf = (i) =>
  `${["gfx", "data", "snd"][i % 3]}/${WORDS[i % 7]}/${WORDS[i % 5]}_${i}.${["png", "json", "ogg"][i % 3]}`;

async function packed(name, paths) {
  await pack(
    paths.map((path) => ({ path, data: "0" })),
    join(folder, name),
  );
  return join(folder, name);
}

/** A folder in memory. */
function folderOf(name, files) {
  const bytesOf = (path) => new TextEncoder().encode(files[path]);
  return {
    name,
    list: async () => Object.keys(files).map((path) => ({ path, size: files[path].length })),
    read: async (path) => bytesOf(path),
  };
}

async function managerWith(base, mods = []) {
  const manager = new Manager().on("warning", () => {});
  await manager.register(base);
  await manager.registerMods(mods);
  return manager;
}

if (parts.includes("register")) {
  // Each replaces eight files and adds two. Every third is wrapped, and every fiftieth has a typo.
  const mods = [];
  for (const i of range(500)) {
    const paths = [...range(8, i * 3).map(pathOf), `gfx/new/thing${i}.png`, `data/new/thing${i}.json`];
    if (i % 50 === 0) paths.push(pathOf(1800 + i / 50).replace("_", "-"));
    mods.push(await packed(`mod-${i}.zip`, ["README.txt", ...paths.map((it) => (i % 3 ? it : `Mod/${it}`))]));
  }
  const ROUNDS = { rounds: 15, warmUp: 5, collect: false };
  for (const size of [2000, 20_000, 100_000]) {
    const base = await packed(`base-${size}.tgz`, range(size).map(pathOf));
    let manager = await managerWith(base);
    const times = await race(
      {
        "open them": () => Promise.all(mods.map((path) => openBundle(path))),
        "register and diagnose them": () => manager.registerMods(mods),
      },
      {
        ...ROUNDS,
        async check(result) {
          if (Array.isArray(result)) return Promise.all(result.map((bundle) => bundle.close()));
          if (!result.mods.every(({ replaces }) => replaces === 8) || result.mods.length !== 500)
            throw new Error("the mods were not diagnosed");
          if (result.problems.length !== 10) throw new Error("the typos were not found");
          // A new manager each time, so that nothing of the game is known from the round before.
          await manager.close();
          manager = await managerWith(base);
        },
      },
    );
    await manager.close();
    report(`500 zipped mods over a game of ${size} files`, times);
    target("against opening them", times["register and diagnose them"] / times["open them"], { atMost: 1.5 });
  }
}

if (parts.includes("conflicts")) {
  const contenders = {};
  for (const count of [700, 7000]) {
    const mods = range(count).map((i) =>
      folderOf(`mod${i}`, { "readme.txt": "", "data/tips.txt": "", [`data/${i}.txt`]: "" }),
    );
    const manager = await managerWith(folderOf("base", { "data/tips.txt": "" }), mods);
    contenders[`${count} mods`] = async () => [count, await manager.conflicts()];
  }
  const times = await race(contenders, {
    rounds: 3,
    check([count, { bundles }]) {
      if (bundles[0].wins.length !== count) throw new Error("conflicts are missing");
    },
  });
  report("conflicts() of mods that all have readme.txt and one file of the game", times);
  target("ten times the mods", times["7000 mods"] / times["700 mods"], { atMost: 15 });
}

if (parts.includes("patches")) {
  const items = Object.fromEntries(range(50_000).map((i) => [`item${i}`, { cost: i }]));
  const base = folderOf("base", { "items.json": JSON.stringify({ items, shop: [] }) });
  const patchOf = (i) =>
    i % 2 ? { items: { [`item${i}`]: { cost: 0 } } } : [{ op: "add", path: "/shop/-", value: i }];
  const contenders = {};
  for (const count of [2, 500, 5000]) {
    const mods = range(count).map((i) =>
      folderOf(`mod${i}`, { "items.json.patch": JSON.stringify(patchOf(i)) }),
    );
    const manager = await managerWith(base, mods);
    contenders[`${count} patches`] = async () => [count, await manager.read("items.json")];
  }
  const times = await race(contenders, {
    rounds: 3,
    check([count, bytes]) {
      if (JSON.parse(Buffer.from(bytes)).shop.length !== count / 2) throw new Error("patches are missing");
    },
  });
  report("read a JSON file of 1.3 MB", times);
  target("ten times the patches", times["5000 patches"] / times["500 patches"], { atMost: 10 });
}
