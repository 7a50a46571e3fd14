import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { pack } from "loadout/pack";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const cli = join(root, "dist/node/cli.js");
const store = process.env.LOADOUT_BENCH_DATA ?? join(root, ".cache/bench");

/** The Debian package of each game, and where its data lies in it. */
const GAMES = {
  pingus: ["pingus-data", "usr/share/games/pingus/data"],
  supertux: ["supertux-data", "usr/share/games/supertux2"],
  "frozen-bubble": ["frozen-bubble-data", "usr/share/games/frozen-bubble"],
  // Kept for reporting only. Do not profile or tune with it, so that its figures stand for any other game.
  enigma: ["enigma-data", "usr/share/games/enigma"],
};
export const GAME_NAMES = Object.keys(GAMES);

/** Makes a file or folder once, and keeps it between runs. */
export function kept(name, make) {
  const path = join(store, name);
  if (existsSync(path)) return path;
  mkdirSync(store, { recursive: true });
  const work = mkdtempSync(join(store, "making-"));
  make(join(work, name), work);
  renameSync(join(work, name), path);
  rmSync(work, { recursive: true });
  return path;
}

/** A game's folder, downloaded from Debian on first use, and the sorted paths of its files. */
export function game(name, [debianPackage, inside] = GAMES[name]) {
  const folder = kept(name, (path, work) => {
    execFileSync("apt-get", ["download", debianPackage], { cwd: work, stdio: "ignore" });
    execFileSync("dpkg", ["-x", readdirSync(work)[0], "unpacked"], { cwd: work });
    // The links lead to other packages.
    execFileSync("find", ["unpacked", "-type", "l", "-delete"], { cwd: work });
    renameSync(join(work, "unpacked", inside), path);
  });
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((it) => it.isFile())
    .map((it) => relative(folder, join(it.parentPath, it.name)));
  return { name, folder, paths: paths.sort() };
}

/** The 998 images and sounds of Pingus, with the type and name that each has in a loose pack. */
export function pingusLevel() {
  const pingus = game("pingus");
  const paths = pingus.paths.filter((path) => /\.(png|jpg|wav)$/.test(path));
  const stem = (path) => path.replace(/\.\w+$/, "");
  const shared = (path) => paths.some((other) => other !== path && stem(other) === stem(path));
  const resources = paths.map((path) => ({
    type: path.endsWith(".wav") ? "sound" : "image",
    name: shared(path) ? path : stem(path),
    path,
  }));
  return { name: "level", folder: pingus.folder, paths, resources };
}

/** A manifest with a line for each path, and the name that it gives to each. */
export function manifestOf(paths, type) {
  const quoted = (word) => (/[\s:]/.test(word) ? `"${word}"` : word);
  const taken = new Set();
  const names = paths.map((path) => {
    const stem = path.replace(/\.\w+$/, "");
    const name = taken.has(stem.toLowerCase()) ? `${stem}-${taken.size}` : stem;
    taken.add(name.toLowerCase());
    return name;
  });
  return { names, text: paths.map((path, i) => `${quoted(names[i])}: ${quoted(path)} ${type}\n`).join("") };
}

/** The same files as Info-ZIP and GNU tar archive them. */
export const zipOf = ({ name, folder, paths }) =>
  kept(`${name}.zip`, (path) =>
    execFileSync("zip", ["-qX@", path], { cwd: folder, input: paths.join("\n") }),
  );
export const tarGzOf = ({ name, folder, paths }) =>
  kept(`${name}.tar.gz`, (path) =>
    execFileSync("tar", ["czf", path, "-T", "-"], { cwd: folder, input: paths.join("\n") }),
  );

/** A folder that is removed when the process ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "loadout-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Packs just these files, anew on every run, with the build under test. */
export async function packFiles({ folder, paths }, output, options) {
  const copy = scratch();
  execFileSync("cp", ["--parents", "-t", copy, ...paths], { cwd: folder });
  const result = await pack(copy, output, options);
  rmSync(copy, { recursive: true });
  return result;
}
