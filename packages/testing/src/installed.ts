import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "./files.ts";
import { root } from "./programs.ts";

/** What npm tells a script about this checkout must not reach a project outside it. */
export const outsideEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local)|^(NODE_ENV|VITEST)/.test(name),
  ),
);

/** Runs a program as a user would in a project of their own, and gives what it printed. */
export function runOutside(cwd, program, ...args) {
  try {
    return String(execFileSync(program, args, { cwd, env: outsideEnv, stdio: "pipe" }));
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** The package as `npm pack` makes it. */
export function packTarball() {
  const folder = tempFolder();
  runOutside(root, "npm", "pack", "--pack-destination", folder);
  return join(folder, readdirSync(folder)[0]);
}
