// Every format, type and command on a tiny bundle, on a game of small files, and on ten copies of it.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cli, game, scratch } from "../data.js";
import { chosen } from "../measure.js";
import { timeCalls } from "../pages/wide.js";
import { buildPage, launchChromium, runCold, startNginx } from "../web.js";

const [askedSizes, askedParts] = chosen(["tiny", "real", "tenfold"], ["commands", "node", "chromium"]);
const frozen = game("frozen-bubble");
const pingus = game("pingus");
const site = await buildPage("wide");
const work = scratch();
const run = (program, ...args) =>
  execFileSync(program, args, { cwd: site, stdio: ["ignore", "ignore", "inherit"] });
const loadout = (...args) => run(process.execPath, cli, ...args);
const image = frozen.paths.find((path) => path.endsWith(".png"));

/** The game has no JSON, sheets or songs, so each copy gets some. */
function copyGame(folder, paths) {
  mkdirSync(folder, { recursive: true });
  execFileSync("cp", ["--parents", "-t", folder, ...paths], { cwd: frozen.folder });
  const items = Array.from({ length: paths.length * 20 }, (_, id) => ({ id, name: `item ${id}` }));
  writeFileSync(join(folder, "items.json"), JSON.stringify(items));
  cpSync(
    join(
      pingus.folder,
      pingus.paths.find((path) => path.endsWith(".it")),
    ),
    join(folder, "song.it"),
  );
  writeFileSync(join(folder, "notes.txt"), readFileSync(join(folder, "items.json")));
}

// Node has no decoder for the game's few GIFs, and ten copies of its music would take most of the run.
const usable = frozen.paths.filter((path) => !/\.gif$|zik.*\.ogg$/.test(path));
const sizes = { tiny: [[image]], real: [usable], tenfold: Array(10).fill(usable) };
const [nginx, browser] = await Promise.all([startNginx(site), launchChromium()]);
const table = {};
for (const size of askedSizes) {
  const folder = join(work, size);
  for (const [i, paths] of sizes[size].entries()) copyGame(join(folder, `part-${i}`), paths);
  const note = (job, ms) => Object.assign((table[job] ??= {}), { [size]: Math.round(ms * 10) / 10 });
  const command = (job, ...args) => {
    const start = performance.now();
    loadout(...args);
    note(`loadout ${job}`, performance.now() - start);
  };
  const written = ["tgz", "zip", "tar", "pp"];
  for (const format of written) command(`pack .${format}`, "pack", folder, "-o", `${size}.${format}`);
  for (const program of ["gzip", "bzip2", "xz"])
    run(program, program === "xz" ? "-0T0" : "-1", "-k", `${size}.tar`);
  const bundle = `${size}.tgz`;
  if (askedParts.includes("commands")) {
    command("unpack", "unpack", bundle, "-o", join(work, `${size}-unpacked`));
    command("ls", "ls", bundle);
    command("cat", "cat", "json", "part-0/items", bundle);
    command("check", "check", bundle);
    command("conflicts", "conflicts", bundle, `${size}.zip`);
    command("diff", "diff", bundle, `${size}.zip`);
    command("types", "types", bundle, "-o", join(work, "names.d.ts"));
  }

  const places = {
    Node: (file, decode) => timeCalls({ source: file ? join(site, file) : folder, decode }),
    Chromium: (file, decode) => runCold(browser, nginx.url, "timeCalls", { source: file, decode }),
  };
  for (const [place, time] of Object.entries(places)) {
    if (!askedParts.includes(place.toLowerCase())) continue;
    for (const format of [
      ...written,
      "tar.gz",
      "tar.bz2",
      "tar.xz",
      ...(place === "Node" ? ["folder"] : []),
    ]) {
      const { register, verify } = await time(format !== "folder" && `${size}.${format}`, false);
      note(`${place}, ${format}: register`, register);
      note(`${place}, ${format}: read all`, verify);
    }
    for (const [job, ms] of Object.entries(await time(bundle, true))) note(`${place}: ${job}`, ms);
  }
}
await Promise.all([browser.close(), nginx.close()]);
for (const row of Object.values(table))
  if (row.real && row.tenfold) row.growth = Math.round((row.tenfold / row.real) * 10) / 10;
console.log(`\nMilliseconds, one run each. "real" is ${usable.length} files of Frozen Bubble.`);
console.table(table);
