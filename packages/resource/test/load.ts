import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { LoadoutError, resolveLimits } from "@loadout/common";
import { builtInLoaders, Resource } from "@loadout/resource";
import { tempFolder } from "@loadout/testing";

const toBytes = (content) => new Uint8Array(Buffer.from(content));

/** Runs one built-in loader, with `files` as the rest of its bundle. */
export async function load(type, content, options = {}) {
  const { path = "file", params = [], files = {}, below, limit = 2 ** 30 } = options;
  const origin = { type, name: "thing", path, bundle: "base" };
  const all = { ...files, [path]: content };
  const read = async (other) => {
    if (!(other in all)) throw new LoadoutError("not-found", `no file "${other}"`);
    return toBytes(all[other]);
  };
  return builtInLoaders[type].load({
    ...origin,
    bytes: toBytes(content),
    params,
    limits: resolveLimits(),
    warn: options.warn ?? (() => {}),
    sheets: () => undefined,
    read,
    exists: (other) => other in all,
    getFile: async (otherType, other) => load(otherType, await read(other), { path: other, limit }),
    getBelow: async () => (below === undefined ? undefined : new Resource(origin, below, 0)),
    checkSize(bytes) {
      if (bytes > limit) throw new LoadoutError("limit", `${bytes} bytes is over the limit`);
    },
    retain: () => () => {},
  });
}

/** Converts a file with ffmpeg to the format of an extension. */
export function convert(content, extension, ...args) {
  const folder = tempFolder({ input: content });
  const output = join(folder, `output.${extension}`);
  execFileSync("ffmpeg", ["-v", "error", "-i", join(folder, "input"), ...args, output]);
  return readFileSync(output);
}

/** The loudness and pitch of a steady tone. */
export function measure(samples, sampleRate) {
  let [peak, rises] = [0, 0];
  for (let i = 1; i < samples.length; i++) {
    peak = Math.max(peak, samples[i]);
    if (samples[i - 1] < 0 && samples[i] >= 0) rises++;
  }
  return { peak, frequency: (rises * sampleRate) / samples.length };
}

/** Whether an error is one that a loader meant, and not a slip such as reading past the end. */
export const isDeliberate = (error) => error instanceof LoadoutError || error?.constructor === Error;
