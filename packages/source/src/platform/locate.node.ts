import { statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { LoadoutError, onDemand, wrapError } from "@loadout/common";
import { FileSource } from "../file.node.ts";
import type { Folder, FolderEntry } from "../folder.ts";
import { notASource, type Source } from "../source.ts";

const loadFolder = onDemand(() => import("../folder.node.ts"));

/** Browsers can hand over a picked folder. In Node a folder is a path. */
export type PickedFolder = never;

const pathOf = (input: string | URL): string =>
  typeof input === "string" && !input.startsWith("file:") ? input : fileURLToPath(input);

/** Finds what a string names: a URL, a file or a folder. */
export async function locate(
  input: string | URL | PickedFolder,
  watch?: boolean,
): Promise<URL | Source | Folder> {
  if (typeof input !== "string" && !(input instanceof URL)) throw notASource();
  if (/^(https?|data|blob):/i.test(String(input))) {
    if (URL.canParse(String(input))) return new URL(input);
    throw new LoadoutError("bad-argument", "the bundle's URL is malformed.");
  }
  const scheme = /^(?!file:)([a-z][\w+.-]+):\/\//i.exec(String(input))?.[1];
  if (scheme)
    throw new LoadoutError("bad-argument", `a bundle cannot be read over ${scheme}. Use HTTP or a path.`);
  const path = pathOf(input);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return new FileSource(path);
  if (stats?.isDirectory()) return (await loadFolder()).openFolder(path, watch);
  if (stats) throw new LoadoutError("io", `${path} is neither a file nor a folder.`);
  throw new LoadoutError("not-found", `there is no file or folder at ${path}.`);
}

/** What a folder holds directly. One that does not exist holds nothing. */
export async function listFolder(folder: string | URL): Promise<FolderEntry[]> {
  const path = pathOf(folder);
  const entries = await readdir(path, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return [];
    throw wrapError(error, "io", `cannot list ${path}`);
  });
  return entries.map((entry) => ({ name: entry.name, path: join(path, entry.name), isFile: entry.isFile() }));
}
