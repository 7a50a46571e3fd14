// Runs the suites that are named, or all. `read:pingus,one` runs only that game and row of `read`.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";

const folder = new URL("suites/", import.meta.url);
const suites = readdirSync(folder).map((file) => file.replace(/\.js$/, ""));
const asked = (process.argv.length > 2 ? process.argv.slice(2) : suites).map((it) => it.split(/[:,]/));
const unknown = asked.map(([name]) => name).filter((name) => !suites.includes(name));
if (unknown.length > 0) {
  console.error(`No suite named ${unknown.join(", ")}. The suites are: ${suites.join(", ")}.`);
  process.exit(1);
}

// Node reads this file of certificates at every start, which would be in the time of each command.
delete process.env.NODE_EXTRA_CA_CERTS;

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);
// A process for each suite keeps one's heap and compiled code from affecting the next.
for (const [name, ...parts] of asked) {
  const suite = fileURLToPath(new URL(`${name}.js`, folder));
  execFileSync(process.execPath, ["--expose-gc", suite, ...parts], { stdio: "inherit" });
}
