import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";

const folder = new URL("suites/", import.meta.url);
const suites = readdirSync(folder).map((file) => file.replace(/\.js$/, ""));
const asked = process.argv.length > 2 ? process.argv.slice(2) : suites;
const unknown = asked.filter((name) => !suites.includes(name));
if (unknown.length > 0) {
  console.error(`No suite named ${unknown.join(", ")}. The suites are: ${suites.join(", ")}.`);
  process.exit(1);
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);
// A process for each suite keeps one's heap and compiled code from affecting the next.
for (const name of asked) {
  const suite = fileURLToPath(new URL(`${name}.js`, folder));
  execFileSync(process.execPath, ["--expose-gc", suite], { stdio: "inherit" });
}
