import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";
import { scratch } from "../data.js";
import { chosen, report, target } from "../measure.js";

const child = fileURLToPath(new URL("../read-everything.js", import.meta.url));
const run = (...args) => JSON.parse(execFileSync(process.execPath, [child, ...args]));
const SIZES = [3_000, 20_000, 150_000, 900_000, 4_000_000];

/** Files of mixed sizes, two in three incompressible, as in a game. */
function makeGame(folder, bytes) {
  mkdirSync(folder);
  let sum = 0;
  for (let i = 0, written = 0; written < bytes; i++) {
    const size = SIZES[i % SIZES.length];
    const data = i % 3 === 0 ? Buffer.alloc(size, randomBytes(5000).toString("hex")) : randomBytes(size);
    writeFileSync(join(folder, `${i}.bin`), data);
    written += size;
    sum += crc32(data);
  }
  return sum;
}

for (const mib of chosen(["102", "1024"])[0].map(Number)) {
  const work = scratch();
  const [folder, seekable, ordinary] = ["game", "game.tgz", "game.tar.gz"].map((name) => join(work, name));
  const sum = makeGame(folder, mib * 2 ** 20);
  execFileSync("tar", ["-I", "gzip -1", "-cf", ordinary, "-C", folder, "."]);
  const results = {
    pack: run(folder, seekable),
    "get everything, seekable": run(seekable),
    "get everything, .tar.gz": run(ordinary),
  };
  const figures = (key) =>
    Object.fromEntries(Object.entries(results).map(([job, result]) => [job, result[key]]));
  if (
    Object.values(figures("sum"))
      .slice(1)
      .some((read) => read !== sum)
  )
    throw new Error("wrong bytes were read");
  report(`${mib} MiB under a 64 MiB budget: time`, figures("ms"));
  report("peak RSS", figures("mib"), "MiB");
  target("the highest", Math.max(...Object.values(figures("mib"))), { atMost: 256 }, " MiB");
}
