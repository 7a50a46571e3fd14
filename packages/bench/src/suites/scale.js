import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Manager, openBundle } from "loadout";
import { pack } from "loadout/pack";
import { scratch } from "../data.js";
import { race, report, target } from "../measure.js";

const folder = scratch();
const range = (count, from = 0) => Array.from({ length: count }, (_, i) => from + i);
const nameOf = (i) => `${"abcde"[i % 5]}/item-${i}`;

async function bundleOf(file, numbers, more = []) {
  await pack(
    [...more, ...numbers.map((i) => ({ path: `${nameOf(i)}.txt`, data: String(i) }))],
    join(folder, file),
  );
  return join(folder, file);
}

async function stackOf(paths) {
  const manager = new Manager();
  for (const [priority, path] of paths.entries()) await manager.register(path, { priority });
  return manager;
}

function checkTexts(texts, who) {
  if (texts.some(({ data, name }) => nameOf(Number(data)) !== name))
    throw new Error(`${who} gave a wrong resource`);
}

const parts = [];
for (const i of range(200)) parts.push(await bundleOf(`part-${i}.tgz`, range(500, i * 500)));
const whole = await bundleOf("whole.tgz", range(100_000));
const names = range(100_000).map(nameOf);

const cold = {};
const warm = {};
for (const [who, paths] of Object.entries({ "1 bundle": [whole], "200 bundles": parts })) {
  const managers = [];
  for (const _ of range(4)) managers.push(await stackOf(paths));
  // In the order of the files, so that both inflate each block once.
  const listed = managers[0]
    .bundles()
    .flatMap((bundle) => bundle.files().map(({ path }) => path.slice(0, -4)));
  const getAll = async (manager, wanted) => {
    const texts = [];
    for (const name of wanted) texts.push(await manager.get("text", name));
    return texts;
  };
  cold[who] = () => getAll(managers.push(managers.shift()) && managers.at(-1), listed);
  warm[who] = () => getAll(managers[0], names);
}
for (const [title, contenders] of Object.entries({ "first get": cold, "cached get": warm })) {
  const times = await race(contenders, { rounds: 3, check: checkTexts });
  report(`${title} of 100,000 resources`, times);
  target("200 bundles against one", times["200 bundles"] / times["1 bundle"], { atMost: 1.1 });
}

const mod = readFileSync(
  await bundleOf(
    "mod.tgz",
    range(500).map((i) => i * 2),
  ),
);
const swaps = {};
for (const count of [2, 200]) {
  const manager = await stackOf(parts.slice(0, count));
  await manager.preload();
  swaps[`over ${count * 500} loaded resources`] = async () => {
    await manager.register(mod, { name: "mod", priority: 1000 });
    const winner = manager.which("text", nameOf(0))[0];
    await manager.unregister("mod");
    return winner;
  };
}
const checkWinner = (winner) => {
  if (winner !== "mod") throw new Error("the mod did not win");
};
const swapTimes = await race(swaps, { rounds: 41, warmUp: 20, collect: false, check: checkWinner });
report("register and remove a mod of 500 resources", swapTimes);
const [few, many] = Object.values(swapTimes);
target("100 times the resources", many / few, { atMost: 1.5 });

const mods = [];
for (const i of range(500)) {
  const manifest = `@name mod-${i}\n@version 1.${i}.0\n${i % 10 === 0 ? "" : `@requires mod-${i - 1} ^1.0`}`;
  mods.push(await bundleOf(`mod-${i}.zip`, range(10, i * 5), [{ path: "manifest.txt", data: manifest }]));
}
const modTimes = await race(
  {
    "open them": async () => Promise.all(mods.map((path) => openBundle(path))),
    "order and register them": async () => (await new Manager().registerMods(mods)).loaded,
  },
  {
    rounds: 15,
    warmUp: 5,
    collect: false,
    async check(bundles, who) {
      if (bundles.length !== mods.length) throw new Error(`${who}: mods are missing`);
      await Promise.all(bundles.map((bundle) => bundle.close()));
    },
  },
);
report("500 small zipped mods", modTimes);
target("against opening them", modTimes["order and register them"] / modTimes["open them"], { atMost: 1.5 });
