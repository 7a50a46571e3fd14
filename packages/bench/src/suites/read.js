import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pack } from "loadout/pack";
import {
  loadoutReader,
  readAsar,
  readLoose,
  tarReaders,
  tarStreamReaders,
  zipReaders,
} from "../archive-readers.js";
import { game, kept, root, scratch, tarGzOf, zipOf } from "../data.js";
import { median, race, report, target } from "../measure.js";

const asarCli = join(root, "packages/bench/node_modules/.bin/asar");
const best = (times, readers) => Math.min(...Object.keys(readers).map((name) => times[name]));

for (const name of ["pingus", "supertux"]) {
  const data = game(name);
  const { folder, paths } = data;
  const seekable = join(scratch(), "game.tgz");
  await pack(folder, seekable);
  const [zip, tarGz] = [zipOf(data), tarGzOf(data)];
  const asar = kept(`${name}.asar`, (path) => execFileSync(asarCli, ["pack", folder, path]));
  const expected = new Map(readLoose(folder, paths).map((bytes, i) => [paths[i], bytes]));
  const loadout = {
    seekable: await loadoutReader(seekable, paths),
    zip: await loadoutReader(zip, paths),
    tarGz: await loadoutReader(tarGz, paths),
  };
  const small = name === "pingus";

  async function run(title, wanted, contenders, rounds) {
    const check = (files, who) => {
      const wrong = wanted.find((path, i) => !expected.get(path).equals(files[i]));
      if (wrong) throw new Error(`${who} misread ${wrong}`);
    };
    const bound = Object.entries(contenders).map(([who, read]) => [who, () => read(wanted)]);
    const times = await race(Object.fromEntries(bound), {
      rounds,
      warmUp: rounds <= 3 ? 0 : 6,
      collect: false,
      again: rounds > 1,
      check,
    });
    report(`${name}: open and read ${title}`, times);
    return times;
  }
  const on = (path, readers) =>
    Object.fromEntries(Object.entries(readers).map(([who, read]) => [who, (wanted) => read(path, wanted)]));
  const zips = on(zip, zipReaders);
  const tars = on(tarGz, { ...tarReaders, ...tarStreamReaders });
  const uncompressed = {
    ...on(asar, { "asar, uncompressed": readAsar }),
    ...on(folder, { "loose files": readLoose }),
  };

  const middle = [paths[paths.length >> 1]];
  const one = await run("one file", middle, { Loadout: loadout.seekable, ...zips, ...uncompressed }, 11);
  target("against the best zip reader", best(one, zips) / one.Loadout, { atLeast: small ? 2 : 4 });
  const oneOfTar = await run("one file of a .tar.gz", middle, tars, 1);
  target("against the best tar reader", best(oneOfTar, tars) / one.Loadout, { atLeast: 20 });

  const twentieth = paths.filter((_, i) => i % 20 === 0);
  const some = await run(
    "every 20th file",
    twentieth,
    { Loadout: loadout.seekable, "Loadout, zip": loadout.zip, ...zips, ...uncompressed },
    9,
  );
  target("against the best zip reader", best(some, zips) / some.Loadout, { atLeast: 2 });
  target("the same zip, against the best zip reader", best(some, zips) / some["Loadout, zip"], {
    atLeast: small ? 1 : 2,
  });

  const everything = {
    Loadout: loadout.seekable,
    "Loadout, GNU .tar.gz": loadout.tarGz,
    ...tars,
    ...zips,
    ...uncompressed,
  };
  const all = await run("everything", paths, everything, small ? 7 : 3);
  target("against the best of the tar and zip readers", best(all, { ...tarReaders, ...zips }) / all.Loadout, {
    atLeast: 2,
  });
  target(
    "GNU .tar.gz, against fflate + tar-stream",
    all["fflate + tar-stream"] / all["Loadout, GNU .tar.gz"],
    { atLeast: 2 },
  );

  const firstRun = (who, archive) => {
    const script = join(root, "packages/bench/src/first-run.js");
    const { ms, bytes } = JSON.parse(execFileSync(process.execPath, [script, name, who, archive]));
    if (bytes !== paths.reduce((sum, path) => sum + expected.get(path).length, 0))
      throw new Error(`${who} misread`);
    return ms;
  };
  const readers = [["Loadout", seekable], ...Object.keys(tarReaders).map((who) => [who, tarGz])];
  const firsts = readers.map(([who, archive]) => [who, median([1, 2, 3].map(() => firstRun(who, archive)))]);
  report(`${name}: open and read everything, as a new process's first run`, Object.fromEntries(firsts));
}
