import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, test } from "vitest";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const samples = join(root, "../shared/formats");

export function findProgram(...names) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * Runs a module in a Node with little heap and 30 s of processor time. A shell stands between, because
 * Linux counts the memory of the process that starts another into that one's peak.
 */
export function runConfined(script, args, { heapMiB, cwd }) {
  const node = [process.execPath, `--max-old-space-size=${heapMiB}`, "--input-type=module", "-e", script];
  const shell = ["-c", 'ulimit -t 30; "$@"; exit $?', "sh", ...node, ...args];
  return spawnSync("sh", shell, { cwd, encoding: "utf8", timeout: 90_000 });
}

function skip(title, reason) {
  process.stderr.write(`Skipped "${title}": ${reason}\n`);
  test.skip(`${title}: ${reason}`, () => {});
}

/** A suite that needs something outside the project: skipped without it, and a failure under CI. */
export function describeIfFound(found, howToGet, title, body) {
  if (found) return describe(title, body);
  if (!process.env.CI) return skip(title, howToGet);
  test(title, () => {
    throw new Error(howToGet);
  });
}

export function describeWithProgram(program, title, body) {
  describeIfFound(findProgram(program), `${program} is not on PATH; install it`, title, body);
}

/** A suite that reads the format samples, which are kept beside the checkout. */
export function describeWithSamples(title, body) {
  if (existsSync(samples)) describe(title, body);
  else skip(title, "the samples in ../shared/formats are not here");
}
