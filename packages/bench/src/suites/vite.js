// The tools around a game: from a save to the swap, the build, and the inspector on a long list.
import { strictEqual } from "node:assert";
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pack } from "loadout/pack";
import { loadout } from "loadout/vite";
import { build, createServer } from "vite";
import { kept, root, scratch } from "../data.js";
import { chosen, median, race, report, target } from "../measure.js";
import { launchChromium } from "../web.js";

const SAVES = 5;
const [sizes, parts] = chosen(["100", "5000", "100000"], ["saves", "inspector", "build"]);
const pathOf = (i) => `area${i % 100}/item${i}.txt`;

const GAME = `
  import { Manager } from "loadout";
  import { mountInspector } from "loadout/inspector";
  import { bundles } from "virtual:loadout";
  const manager = new Manager();
  await manager.register(bundles.base);
  const onChange = ({ data }) => globalThis.swapped(data, Date.now());
  await manager.scope().hold("text", "watched", { onChange });
  Object.assign(globalThis, { mountInspector, manager });`;

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** A project whose bundle has this many small files, each with a manifest line. */
function makeProject(count) {
  const art = kept(`vite-${count}`, (folder) => {
    for (let i = 0; i < count; i++) write(join(folder, pathOf(i)), `item ${i}\n`.repeat(20));
  });
  const lines = Array.from({ length: count }, (_, i) => `item${i}: ${pathOf(i)} text\n`).join("");
  const saveManifest = (path) => write(join(art, "manifest"), `watched: ${path} text\n${lines}`);
  for (const name of ["watched", "0", "1"]) write(join(art, `${name}.txt`), name);
  saveManifest("watched.txt");
  const project = scratch();
  write(join(project, "index.html"), '<!doctype html><script type="module" src="/main.js"></script>');
  write(join(project, "main.js"), GAME);
  mkdirSync(join(project, "node_modules"));
  symlinkSync(root, join(project, "node_modules/loadout"));
  const config = () => ({
    root: project,
    configFile: false,
    logLevel: "error",
    plugins: [loadout({ bundles: { base: art } })],
    server: { host: "127.0.0.1", port: 0 },
  });
  return { art, project, config, saveManifest };
}

async function timeSaves(page, { art, saveManifest }) {
  let arrive = () => {};
  await page.exposeFunction("swapped", (text, at) => arrive({ text, at }));
  const time = async (save) => {
    const times = [];
    for (let i = 0; i < SAVES; i++) {
      await sleep(1000);
      const arrival = new Promise((resolve) => (arrive = resolve));
      const start = Date.now();
      const expected = save(i);
      const { text, at } = await arrival;
      strictEqual(text, expected);
      times.push(at - start);
    }
    return median(times);
  };
  return {
    "an asset": await time((i) => write(join(art, "watched.txt"), `save ${i}`) ?? `save ${i}`),
    "the manifest": await time((i) => saveManifest(`${i % 2}.txt`) ?? `${i % 2}`),
  };
}

/** Runs in the page. A stall is the longest gap between two frames. */
async function useInspector(count) {
  const frame = () => new Promise(requestAnimationFrame);
  const stall = async (step) => {
    let longest = 0;
    await frame();
    for (let i = 0, done = false; !done; i++) {
      const start = performance.now();
      done = step(i);
      await frame();
      longest = Math.max(longest, performance.now() - start);
    }
    return longest;
  };
  const find = (selector) => document.querySelector("loadout-inspector").shadowRoot.querySelector(selector);
  const shows = (rows) => find(".count").textContent === rows.toLocaleString("en");
  const start = performance.now();
  const opening = await stall((i) => {
    if (i === 0) mountInspector(manager);
    return shows(count + 3) && find(".list .row") !== null;
  });
  const opened = performance.now() - start;
  const scrolling = await stall((i) => (find(".list").scrollTop += count / 5) && i === 120);
  const query = `item${count - 1}`;
  const typing = await stall((i) => {
    find("[type=search]").value = query.slice(0, i + 1);
    find("[type=search]").dispatchEvent(new Event("input"));
    return i >= query.length && shows(1);
  });
  const conflicts = await stall((i) => {
    if (i === 0) find("[role=tab]:last-child").click();
    return find(".conflicts h2") !== null;
  });
  return {
    "until the list shows": opened,
    "longest frame while it opens": opening,
    "longest frame while scrolling": scrolling,
    "longest frame while typing a search": typing,
    "longest frame while finding conflicts": conflicts,
  };
}

async function timeBuild({ art, project, config }) {
  const contenders = {
    "vite build": () => build(config()),
    "floor: pack alone": () => pack(art, join(project, "dist/assets/alone.tgz")),
  };
  const check = () =>
    strictEqual(
      readdirSync(join(project, "dist/assets")).some((it) => /^base.*tgz$/.test(it)),
      true,
    );
  return race(contenders, { rounds: 3, warmUp: 0, check });
}

const browser = await launchChromium();
for (const count of sizes.map(Number)) {
  const files = `${count.toLocaleString("en")} files`;
  const project = makeProject(count);
  const start = performance.now();
  const server = await (await createServer(project.config())).listen();
  report(`Starting the dev server, ${files}`, { "until it listens": performance.now() - start });
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(() => globalThis.manager);
  if (parts.includes("saves")) {
    const saves = await timeSaves(page, project);
    report(`From a save to the handle's change in Chromium, ${files}`, saves);
    for (const [what, time] of Object.entries(saves)) target(`saving ${what}`, time, { atMost: 200 }, " ms");
  }
  if (parts.includes("inspector")) {
    await sleep(1500);
    report(`The inspector, ${files}`, await page.evaluate(useInspector, count));
  }
  await page.close();
  await server.close();
  if (parts.includes("build")) report(`Building, ${files}`, await timeBuild(project));
}
await browser.close();
