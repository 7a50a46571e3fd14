import { isJunk } from "@loadout/common";
import type { Folder } from "./folder.ts";
import { BlobSource, UNNAMED } from "./in-memory.ts";
import type { PickedFolder } from "./platform/locate.web.ts";
import { notASource, type Source } from "./source.ts";

type Found = readonly [path: string, file: File];

async function* walkHandle(folder: FileSystemDirectoryHandle, prefix: string): AsyncGenerator<Found> {
  for await (const handle of folder.values()) {
    if (isJunk(handle.name)) continue;
    const path = prefix + handle.name;
    if (handle.kind === "file") yield [path, await (handle as FileSystemFileHandle).getFile()];
    else yield* walkHandle(handle as FileSystemDirectoryHandle, `${path}/`);
  }
}

const fileOf = (entry: FileSystemEntry): Promise<File> =>
  new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));

async function* walkEntry(folder: FileSystemEntry, prefix: string): AsyncGenerator<Found> {
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  // Chromium gives at most 100 entries a call.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return;
    for (const entry of entries.filter(({ name }) => !isJunk(name))) {
      if (entry.isFile) yield [prefix + entry.name, await fileOf(entry)];
      else yield* walkEntry(entry, `${prefix}${entry.name}/`);
    }
  }
}

function folderOf(name: string, found: AsyncIterable<Found> | Iterable<Found>): Folder {
  const files = new Map<string, File>();
  return {
    name,
    async list() {
      for await (const [path, file] of found) files.set(path, file);
      return [...files.keys()].sort().map((path) => ({ path, size: files.get(path)!.size }));
    },
    read: async (path) => new Uint8Array(await files.get(path)!.arrayBuffer()),
  };
}

/** Opens what a picker, a drop or a file input gave: a folder, or one archive. */
export async function openPicked(picked: PickedFolder): Promise<Source | Folder> {
  if (typeof picked !== "object" || picked === null) throw notASource();
  if ("isSameEntry" in picked) {
    if (picked.kind === "file") return new BlobSource(await (picked as FileSystemFileHandle).getFile());
    return folderOf(picked.name, walkHandle(picked as FileSystemDirectoryHandle, ""));
  }
  if ("isFile" in picked) {
    if (picked.isFile) return new BlobSource(await fileOf(picked));
    return folderOf(picked.name, walkEntry(picked, ""));
  }
  const files = "length" in picked ? Array.from(picked) : [];
  if (files.length === 0 || !files.every((file) => file instanceof File)) throw notASource();
  const name = files[0]!.webkitRelativePath.split("/")[0];
  if (!name && files.length === 1) return new BlobSource(files[0]!);
  const found = files.map(
    (file): Found => [file.webkitRelativePath.replace(/^.*?\//, "") || file.name, file],
  );
  return folderOf(name || UNNAMED, found);
}
