import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cli, GAME_NAMES, game, manifestOf, scratch } from "../data.js";
import { chosen, race, report, target } from "../measure.js";

const [games] = chosen(GAME_NAMES);
for (const name of games) {
  const { folder, paths } = game(name);
  const work = scratch();
  const [ours, theirs, declared] = ["loadout.tgz", "tar.tgz", "declared"].map((file) => join(work, file));
  execFileSync("cp", ["-r", folder, declared]);
  writeFileSync(join(declared, "manifest"), manifestOf(paths, "bytes").text);
  const run = (output, program, ...args) => execFileSync(program, args) && output;
  const pack = (input) => run(ours, process.execPath, cli, "pack", input, "-o", ours);
  const large = name === "supertux";
  const times = await race(
    {
      "loadout pack, manifest": () => pack(declared),
      "loadout pack": () => pack(folder),
      "tar czf": () => run(theirs, "tar", "czf", theirs, "-C", folder, "."),
    },
    {
      rounds: large ? 3 : 5,
      warmUp: 0,
      check(output, who) {
        const listed = String(execFileSync("tar", ["tzf", output])).split("\n");
        const files = listed.filter(
          (path) => /[^/]$/.test(path) && !/^(\.loadout-index|manifest)$/.test(path),
        );
        if (files.length !== paths.length) throw new Error(`${who} packed ${files.length} files`);
      },
    },
  );
  report(`${name}: pack, as whole commands`, times);
  for (const who of ["loadout pack", "loadout pack, manifest"])
    target(`${who}, against tar czf`, times["tar czf"] / times[who], { atLeast: large ? 2 : 1.5 });
  target("larger than tar czf", 100 * (statSync(ours).size / statSync(theirs).size - 1), { atMost: 5 }, "%");
}
