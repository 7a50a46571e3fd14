// Open an archive, read some of its files undecoded, and close it. Every contender is timed in the same way.

import { execFileSync, fork } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { pack } from "loadout/pack";
import { rawManager, TAR_READERS, ZIP_READERS } from "../archive-readers.js";
import { GAME_NAMES, game, kept, manifestOf, root, scratch, tarGzOf, zipOf } from "../data.js";
import { chosen, median, report, target } from "../measure.js";

const middle = (_, i, all) => i === all.length >> 1;
const twentieth = (_, i) => i % 20 === 0;
const every = () => true;

/**
 * `targets` are against the fastest zip or tar reader: for a game of small files, and for SuperTux.
 * To find one file in a .tar.gz is to inflate half of it, so that has a row of its own, with fewer rounds.
 */
const ROWS = {
  one: { title: "one file", pick: middle, without: ".tar.gz", quick: true, targets: [3, 4] },
  twentieth: {
    title: "every 20th file",
    pick: twentieth,
    without: ".tar.gz",
    quick: true,
    targets: [1.3, 2.5],
  },
  all: { title: "every file", pick: every, targets: [2, 2] },
  "one-of-tar": { title: "one file, against the tar readers", pick: middle, without: ".zip" },
  first: { title: "every file, as a new process's first run", pick: every, cold: true },
};
const [games, rows] = chosen(GAME_NAMES, Object.keys(ROWS));

/** Starts a process for a job. `run` gives the milliseconds of one run. */
async function startReader(job) {
  // V8 throws away the compiled code of a process that idles for some seconds, as each does while others warm up.
  const child = fork(new URL("../reader-process.js", import.meta.url), { execArgv: ["--no-memory-reducer"] });
  const ask = (message) =>
    new Promise((resolve, reject) => {
      const fail = () => reject(new Error(`${job.reader} failed`));
      child.once("exit", fail).once("message", (answer) => child.off("exit", fail) && resolve(answer));
      child.send(message);
    });
  await ask(job);
  return { run: () => ask("run"), stop: () => child.kill() };
}

/** Runs a reader until its code is compiled: for a second or 50 runs, whichever comes first, and at least once. */
async function warmUp(reader) {
  for (let runs = 0, ms = 0; runs < 50 && ms < 1000; runs++) ms += await reader.run();
}

/** The readers take turns, so that a slow spell hits them all alike. A cold round starts each anew. */
async function raceReaders(jobs, { rounds, cold }) {
  const times = jobs.map(() => []);
  let started = [];
  for (let round = 0; round < rounds; round++) {
    if (cold || round === 0) started = await Promise.all(jobs.map(startReader));
    if (!cold && round === 0) for (const reader of started) await warmUp(reader);
    for (const [i, reader] of started.entries()) {
      times[i].push(await reader.run());
      if (cold || round === rounds - 1) reader.stop();
    }
  }
  return Object.fromEntries(jobs.map(({ title }, i) => [title, median(times[i])]));
}

/** The type and name of each path, found here so that no timed process opens an archive before its clock starts. */
async function resourcesIn(archive, extensions) {
  const manager = rawManager(extensions);
  const entries = (await manager.register(archive)).entries();
  await manager.close();
  const undecoded = entries.filter(({ type }) => type === "raw" || type === "bytes");
  return new Map(undecoded.map(({ type, name, path }) => [path, { type, name }]));
}

async function contendersFor(data, files) {
  const { name, folder, paths } = data;
  const [loose, declared] = ["loose.tgz", "declared.tgz"].map((file) => join(scratch(), file));
  await pack(files, loose);
  await pack([{ path: "manifest", data: manifestOf(paths, "raw").text }, ...files], declared);
  const [zip, tarGz] = [zipOf(data), tarGzOf(data)];
  const asarCli = join(root, "packages/bench/node_modules/.bin/asar");
  const asar = kept(`${name}.asar`, (path) => execFileSync(asarCli, ["pack", folder, path]));
  const extensions = [...new Set(paths.flatMap((path) => /[^/]\.([^./]+)$/.exec(path)?.[1] ?? []))];
  const [looseNames, declaredNames] = [await resourcesIn(loose, extensions), await resourcesIn(declared, [])];
  const loadout = (title, archive, byPath = looseNames) => ({
    title,
    reader: "Loadout",
    archive,
    byPath,
    extensions,
  });
  return [
    loadout("Loadout", loose),
    loadout("Loadout, manifest", declared, declaredNames),
    loadout("Loadout, zip", zip),
    loadout("Loadout, GNU .tar.gz", tarGz),
    ...ZIP_READERS.map((reader) => ({ title: reader, reader, archive: zip })),
    ...TAR_READERS.map((reader) => ({ title: reader, reader, archive: tarGz })),
    { title: "asar, uncompressed", reader: "asar", archive: asar },
    { title: "loose files", reader: "loose", archive: folder },
  ];
}

for (const name of games) {
  const data = game(name);
  const files = data.paths.map((path) => ({ path, data: readFileSync(join(data.folder, path)) }));
  const contenders = await contendersFor(data, files);
  const large = name === "supertux";
  for (const row of rows) {
    const { title, pick, without, quick, cold, targets } = ROWS[row];
    const picked = files.filter(pick);
    const wanted = picked.map(({ path }) => path);
    const crcs = picked.map(({ data }) => crc32(data));
    const racing = contenders.filter(({ archive }) => !without || !archive.endsWith(without));
    const jobs = racing.map(({ byPath, ...job }) => ({
      ...job,
      wanted,
      crcs,
      resources: byPath && wanted.map((path) => byPath.get(path)),
    }));
    const rounds = quick ? 11 : cold || large ? 3 : 7;
    const times = await raceReaders(jobs, { rounds, cold });
    report(`${name}: open and read ${title}`, times);
    if (!targets) continue;
    const best = Math.min(...[...ZIP_READERS, ...TAR_READERS].flatMap((reader) => times[reader] ?? []));
    for (const who of ["Loadout", "Loadout, manifest"])
      target(`${who}, against the fastest peer`, best / times[who], { atLeast: targets[large ? 1 : 0] });
    if (row !== "all") continue;
    const ratio = times["fflate + tar-stream"] / times["Loadout, GNU .tar.gz"];
    target("GNU .tar.gz, against fflate + tar-stream", ratio, { atLeast: 2 });
  }
}
