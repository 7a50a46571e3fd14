import { createHash } from "node:crypto";
import { mkdir, stat } from "node:fs/promises";
import { dirname } from "node:path";
import type { ArchiveFile, JobOptions } from "@loadout/archive";
import { Extensions, readContents } from "@loadout/bundle";
import {
  checkLimit,
  cleanPath,
  type Limits,
  LoadoutError,
  pace,
  printWarning,
  quote,
  resolveLimits,
  wrapError,
} from "@loadout/common";
import { groupFiles } from "./groups.ts";
import { inputOf, inputsIn, type PackEntry } from "./inputs.ts";
import { Output } from "./write/output.ts";
import type { InputFile } from "./write/writer.ts";
import { type PackFormat, writers } from "./write/writers.ts";

/** Options of `pack`. */
export interface PackOptions extends JobOptions {
  /** By default, the one that the output's extension names. */
  readonly format?: PackFormat;
  /** Groups of files to lay side by side, so that one request loads each: paths, folders or globs. */
  readonly together?: readonly (string | readonly string[])[];
  /** Those that the game will open it with. A bundle that it would refuse is not written. */
  readonly limits?: Partial<Limits>;
  /** Told of what is left out, such as a link that leads out of the folder. By default it is printed. */
  readonly onWarning?: (warning: LoadoutError) => void;
}

/** What `pack` wrote. */
export interface PackResult {
  readonly files: number;
  /** Bytes of the output. */
  readonly size: number;
  /** For the `integrity` option of `register`. */
  readonly integrity: string;
}

function formatOf(output: string, given: string | undefined): PackFormat {
  const format =
    given ??
    output
      .toLowerCase()
      .replace(/\.tar\.gz$/, ".tgz")
      .split(".")
      .at(-1)!;
  if (Object.hasOwn(writers, format)) return format as PackFormat;
  throw new LoadoutError("bad-argument", `cannot write ${output}: name it .tgz, .tar, .zip or .pp.`);
}

/** Refuses what would not open, and gives the manifest. */
async function checkAsBundle(
  files: readonly InputFile[],
  label: string,
  limits: Limits,
): Promise<InputFile | undefined> {
  const read = async ({ offset, size }: ArchiveFile): Promise<Uint8Array> => {
    const bytes = new Uint8Array(size);
    files[offset]!.readInto(bytes, 0);
    return bytes;
  };
  checkLimit(limits, "files", files.length, label);
  checkLimit(
    limits,
    "unpackedBytes",
    files.reduce((sum, file) => sum + file.size, 0),
    label,
  );
  const listed = files.map(({ path, size }, offset) => ({ path, size, offset }));
  const { manifest } = await readContents(listed, {
    label,
    limits,
    extensions: new Extensions(),
    read,
  });
  return manifest && files[manifest.stored.offset];
}

/** Gives paths their one spelling. A pixl-pack alone stores them as given, and allows one twice. */
function withCleanPaths(files: readonly InputFile[]): InputFile[] {
  const seen = new Set<string>();
  return files.map((file) => {
    const path = cleanPath(file.path) || file.path;
    if (seen.has(path)) throw new LoadoutError("bad-argument", `${quote(path)} is to be packed twice.`);
    seen.add(path);
    return { ...file, path };
  });
}

function hashOf(output: Output): string {
  const hash = createHash("sha256");
  for (const piece of output.pieces()) hash.update(piece);
  return `sha256-${hash.digest("base64")}`;
}

/**
 * Packs a folder, or a list of entries, into a bundle. It checks the manifest first,
 * and a failure leaves an earlier output as it was.
 *
 * @example
 * const { integrity } = await pack("assets/base", "public/base.tgz");
 */
export async function pack(
  input: string | Iterable<PackEntry>,
  outputPath: string,
  options: PackOptions = {},
): Promise<PackResult> {
  const { signal, onProgress, onWarning = printWarning } = options;
  const format = formatOf(outputPath, options.format);
  if (typeof (input as Iterable<unknown> | undefined)?.[Symbol.iterator] !== "function")
    throw new LoadoutError("bad-argument", "pack takes the path of a folder, or a list of { path, data }.");
  let output: Output | undefined;
  try {
    if (typeof input === "string" && !(await stat(input).catch(() => undefined))?.isDirectory()) {
      throw new LoadoutError("not-found", `there is no folder at ${input}.`);
    }
    const given =
      typeof input === "string" ? await inputsIn(input, outputPath, onWarning) : Array.from(input, inputOf);
    const files = format === "pp" ? given : withCleanPaths(given);
    const manifest = await checkAsBundle(
      files,
      typeof input === "string" ? input : outputPath,
      resolveLimits(options.limits),
    );
    const head = manifest && format === "tgz" ? [manifest] : [];
    const total = files.reduce((sum, file) => sum + file.size, 0);
    let loaded = 0;
    const counted = (file: InputFile): InputFile => ({
      ...file,
      readInto(target, offset) {
        file.readInto(target, offset);
        loaded += target.length;
        onProgress?.({ loaded, total });
      },
    });
    const rest = files.filter((file) => file !== head[0]);
    const groups = [head, ...groupFiles(rest, options.together ?? [])].map((group) => group.map(counted));
    const pause = (): Promise<void> | undefined => {
      signal?.throwIfAborted();
      return pace();
    };

    await mkdir(dirname(outputPath), { recursive: true });
    output = new Output(outputPath);
    const integrity = (await writers[format]({ groups, output, pause })) ?? hashOf(output);
    signal?.throwIfAborted();
    output.commit();
    return { files: files.length, size: output.length, integrity };
  } catch (error) {
    output?.discard();
    signal?.throwIfAborted();
    throw wrapError(error, "io", `cannot pack ${outputPath}`);
  }
}
