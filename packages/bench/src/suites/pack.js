import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { cli, game, scratch } from "../data.js";
import { race, report, target } from "../measure.js";

for (const name of ["pingus", "supertux"]) {
  const { folder, paths } = game(name);
  const [ours, theirs] = ["loadout.tgz", "tar.tgz"].map((file) => join(scratch(), file));
  const run = (output, program, ...args) => execFileSync(program, args) && output;
  const times = await race(
    {
      "loadout pack": () => run(ours, process.execPath, cli, "pack", folder, "-o", ours),
      "tar czf": () => run(theirs, "tar", "czf", theirs, "-C", folder, "."),
    },
    {
      rounds: name === "pingus" ? 5 : 3,
      warmUp: 0,
      check(output, who) {
        const listed = String(execFileSync("tar", ["tzf", output])).split("\n");
        const files = listed.filter((path) => /[^/]$/.test(path) && path !== ".loadout-index");
        if (files.length !== paths.length) throw new Error(`${who} packed ${files.length} files`);
      },
    },
  );
  report(`${name}: pack, as whole commands`, times);
  target("against tar czf", times["tar czf"] / times["loadout pack"], { atLeast: 2 });
  target("larger than tar czf", 100 * (statSync(ours).size / statSync(theirs).size - 1), { atMost: 5 }, "%");
}
