// Each reader opens an archive, gives the bytes of the wanted paths in order, and closes it.

import { createReadStream, readFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { promisify } from "node:util";
import { createGunzip, gunzipSync, inflateRawSync } from "node:zlib";
import asar from "@electron/asar";
import * as fflate from "fflate";
import { Manager, Resource } from "loadout";
import { unpackTar } from "modern-tar";
import { parseTar } from "nanotar";
import { Parser } from "tar";
import { extract } from "tar-stream";
import { unzip } from "unzipit";
import yauzl from "yauzl";

const MIB = 2 ** 20;
const pick = (found, wanted) => wanted.map((path) => found.get(path));
const gunzipFile = (path) => gunzipSync(readFileSync(path), { chunkSize: 16 * MIB });

/** The peers give undecoded files, so Loadout is given a type that does too. */
export const rawManager = (extensions) =>
  new Manager().define("raw", {
    extensions,
    load: (file) => new Resource(file, file.bytes, file.bytes.length),
  });

/** A game asks Loadout by type and name, so `resources` has those of each wanted path. */
async function readWithLoadout(path, _wanted, { extensions, resources }) {
  const manager = rawManager(extensions);
  await manager.register(path);
  const loaded = await Promise.all(resources.map(({ type, name }) => manager.get(type, name)));
  await manager.close();
  return loaded.map(({ data }) => data);
}

const zipReaders = {
  fflate(path, wanted) {
    const names = new Set(wanted);
    const files = fflate.unzipSync(readFileSync(path), { filter: ({ name }) => names.has(name) });
    return wanted.map((name) => files[name]);
  },
  async unzipit(path, wanted) {
    const file = await open(path);
    const { entries } = await unzip({
      getLength: async () => (await file.stat()).size,
      read: async (offset, size) => (await file.read(new Uint8Array(size), 0, size, offset)).buffer,
    });
    const files = await Promise.all(
      wanted.map(async (name) => new Uint8Array(await entries[name].arrayBuffer())),
    );
    await file.close();
    return files;
  },
  async yauzl(path, wanted) {
    const names = new Set(wanted);
    const zip = await promisify(yauzl.open)(path, { autoClose: false });
    const reads = new Map();
    const read = async (entry) => {
      const stream = await promisify(zip.openReadStream).call(zip, entry, { decodeFileData: false });
      const raw = Buffer.concat(await stream.toArray());
      return entry.compressionMethod === 0 ? raw : inflateRawSync(raw);
    };
    await new Promise((resolve) => {
      zip
        .on("end", resolve)
        .on("entry", (entry) => names.has(entry.fileName) && reads.set(entry.fileName, read(entry)));
    });
    const files = await Promise.all(pick(reads, wanted));
    zip.close();
    return files;
  },
};

/** Gathers the wanted entries of a streaming parser, and stops as soon as it has them all. */
function gather(wanted, start) {
  const names = new Set(wanted);
  const found = new Map();
  return new Promise((resolve) => {
    const stop = start((name, stream) => {
      if (!names.has(name)) return void stream.resume();
      const chunks = [];
      stream
        .on("data", (chunk) => chunks.push(chunk))
        .on("end", () => {
          found.set(name, chunks.length === 1 ? chunks[0] : Buffer.concat(chunks));
          if (found.size < names.size) return;
          resolve(pick(found, wanted));
          queueMicrotask(() => stop?.());
        });
    });
  });
}

const tarStream = (onEntry) =>
  extract().on("entry", (header, stream, next) => onEntry(header.name, stream.on("end", next)));

function pipeFile(path, ...streams) {
  const input = createReadStream(path, { highWaterMark: MIB });
  streams.reduce((from, to) => from.pipe(to), input);
  return () => input.destroy();
}

const tarReaders = {
  "node-tar": (path, wanted) =>
    gather(wanted, (onEntry) =>
      pipeFile(path, new Parser({ onReadEntry: (entry) => onEntry(entry.path, entry) })),
    ),
  "zlib + nanotar"(path, wanted) {
    return pick(
      new Map(parseTar(gunzipFile(path)).map(({ name, data }) => [name, data ?? new Uint8Array()])),
      wanted,
    );
  },
  async "zlib + modern-tar"(path, wanted) {
    const names = new Set(wanted);
    const entries = await unpackTar(gunzipFile(path), { filter: ({ name }) => names.has(name) });
    return pick(new Map(entries.map(({ header, data }) => [header.name, data ?? new Uint8Array()])), wanted);
  },
  "fflate + tar-stream": (path, wanted) =>
    gather(wanted, (onEntry) => void tarStream(onEntry).end(fflate.gunzipSync(readFileSync(path)))),
  "zlib + tar-stream": (path, wanted) =>
    gather(wanted, (onEntry) => pipeFile(path, createGunzip({ chunkSize: MIB }), tarStream(onEntry))),
};

function readAsar(path, wanted) {
  asar.uncache(path);
  return wanted.map((name) => asar.extractFile(path, name));
}

export const ZIP_READERS = Object.keys(zipReaders);
export const TAR_READERS = Object.keys(tarReaders);

export const readers = {
  Loadout: readWithLoadout,
  ...zipReaders,
  ...tarReaders,
  asar: readAsar,
  loose: (folder, wanted) => wanted.map((name) => readFileSync(`${folder}/${name}`)),
};
