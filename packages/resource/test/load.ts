import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { LoadoutError, resolveLimits } from "@loadout/common";
import { builtInLoaders, Resource } from "@loadout/resource";
import { tempFolder } from "@loadout/testing";
import fc from "fast-check";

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

/** Converts a file with one run of ffmpeg. `outputs` has the options for each file name. */
export function convertAll(content, outputs) {
  const folder = tempFolder({ input: content });
  const args = Object.entries(outputs).flatMap(([name, options]) => [...(options.match(/\S+/g) ?? []), name]);
  execFileSync("ffmpeg", ["-v", "error", "-i", "input", ...args], { cwd: folder });
  return Object.fromEntries(Object.keys(outputs).map((name) => [name, readFileSync(join(folder, name))]));
}

/** Converts a file with ffmpeg to the format of an extension. */
export const convert = (content, extension, ...args) =>
  Object.values(convertAll(content, { [`output.${extension}`]: args.join(" ") }))[0];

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

/** Loads a file cut to many lengths, and gives each resource or deliberate error. */
export async function loadCuts(type, file, count = 100) {
  const outcomes = [];
  for (let length = file.length - 1; length >= 0; length -= Math.ceil(file.length / count)) {
    const outcome = await load(type, file.subarray(0, length)).catch((error) => error);
    if (outcome instanceof Error && !isDeliberate(outcome)) throw outcome;
    outcomes.push(outcome);
  }
  return outcomes;
}

/** Changes bytes near the start, where the headers are. */
export function expectDamageHandled(type, file, numRuns = 200) {
  const changes = fc.array(fc.tuple(fc.nat(Math.min(file.length - 1, 200)), fc.nat(255)), { maxLength: 4 });
  const limit = 2 ** 22;
  return fc.assert(
    fc.asyncProperty(changes, async (pairs) => {
      const damaged = Buffer.from(file);
      for (const [at, byte] of pairs) damaged[at] = byte;
      const outcome = await load(type, damaged, { limit }).catch((error) => error);
      if (outcome instanceof Error && (!isDeliberate(outcome) || outcome.code === "io")) throw outcome;
      return outcome instanceof Error || (outcome.size > 0 && outcome.size <= limit);
    }),
    { seed: 3, numRuns },
  );
}
