// `loadout ls` on a small bundle of each format, against a Node that does nothing.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pack } from "loadout/pack";
import { cli, scratch } from "../data.js";
import { race, report, target } from "../measure.js";

const work = scratch();
const run = (program, ...args) => String(execFileSync(program, args, { cwd: work }));
mkdirSync(join(work, "folder"));
for (let i = 0; i < 20; i++) writeFileSync(join(work, "folder", `item-${i}.txt`), `item ${i}\n`.repeat(100));
const written = ["small.tgz", "small.zip", "small.tar", "small.pp"];
for (const file of written) await pack(join(work, "folder"), join(work, file));
for (const program of ["gzip", "bzip2", "xz"]) run(program, "-k", "small.tar");
const bundles = ["folder", ...written, "small.tar.gz", "small.tar.bz2", "small.tar.xz"];

const BARE = "node -e 0";
const listings = bundles.map((bundle) => [
  `loadout ls ${bundle}`,
  () => run(process.execPath, cli, "ls", bundle),
]);
const times = await race(
  { [BARE]: () => run(process.execPath, "-e", "0"), ...Object.fromEntries(listings) },
  {
    rounds: 11,
    collect: false,
    check(output, who) {
      if (who !== BARE && output.match(/item-\d+/g)?.length !== 20) throw new Error(`${who} gave ${output}`);
    },
  },
);
report("whole commands", times);
target("the slowest, against a bare Node", Math.max(...Object.values(times)) / times[BARE], { atMost: 2 });
