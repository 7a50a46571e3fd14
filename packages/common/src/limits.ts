import { LoadoutError } from "./loadout-error.ts";

/** What a bundle may ask of the machine. Anything past a limit is refused before the memory is spent. */
export interface Limits {
  /** Files in one bundle. Default 1,000,000. */
  readonly files: number;
  /** Bytes of one bundle, unpacked. Default 8 GiB. */
  readonly unpackedBytes: number;
  /** Bytes of one resource, as a file and once decoded. Default 1 GiB, and 256 MiB for mods. */
  readonly resourceBytes: number;
  /** Bytes of a manifest. Default 64 MiB. */
  readonly manifestBytes: number;
  /** Layers of compression around an archive. Default 3. */
  readonly compressionLayers: number;
  /** How many times its own size an archive may unpack to beyond 64 MiB, if it must be unpacked whole. 200 for mods. */
  readonly expansion: number;
  /** Directives in a manifest. 1,000 for mods. */
  readonly directives: number;
  /** Levels of nesting in JSON. 1,000 for mods. */
  readonly jsonDepth: number;
  /** Frames of a sheet. 100,000 for mods. */
  readonly sheetFrames: number;
  /** Bytes of a sheet's data file. 16 MiB for mods. */
  readonly sheetBytes: number;
}

const MIB = 2 ** 20;
const NONE = Number.POSITIVE_INFINITY;

const LIMITS: Record<keyof Limits, [unit: string, usual: number, forMods?: number]> = {
  files: ["files", 1_000_000],
  unpackedBytes: ["bytes", 8192 * MIB],
  resourceBytes: ["bytes", 1024 * MIB, 256 * MIB],
  manifestBytes: ["bytes", 64 * MIB],
  compressionLayers: ["layers of compression", 3],
  expansion: ["times its size", NONE, 200],
  directives: ["directives", NONE, 1000],
  jsonDepth: ["levels of nesting", NONE, 1000],
  sheetFrames: ["frames", NONE, 100_000],
  sheetBytes: ["bytes", NONE, 16 * MIB],
};

/** The limits for mods, each with the game's own, so that an error can name the option that binds. */
const gameLimitsOf = new WeakMap<Limits, Limits>();

/** Refuses what is not a count or a size. NaN would turn every later comparison off. */
export function checkAmount(name: string, value: number): number {
  if (typeof value === "number" && value >= 0) return value;
  throw new LoadoutError("bad-argument", `${name} must be a number, 0 or more, not ${String(value)}.`);
}

function fill(option: string, given: Partial<Limits>, defaultOf: (name: keyof Limits) => number): Limits {
  const limits = {} as Record<keyof Limits, number>;
  for (const name of Object.keys(LIMITS) as (keyof Limits)[]) {
    limits[name] = checkAmount(`${option}.${name}`, given[name] ?? defaultOf(name));
  }
  return limits;
}

/** The limits for a game's own bundles. */
export function resolveLimits(given: Partial<Limits> = {}): Limits {
  return fill("limits", given, (name) => LIMITS[name][1]);
}

/** The limits for bundles from strangers. By default none is looser than the game's own. */
export function resolveModLimits(game: Limits, given: Partial<Limits> = {}): Limits {
  const limits = fill("modLimits", given, (name) => Math.min(game[name], LIMITS[name][2] ?? NONE));
  gameLimitsOf.set(limits, game);
  return limits;
}

export function checkLimit(limits: Limits, name: keyof Limits, amount: number, subject: string): void {
  if (amount <= limits[name]) return;
  const option = limits[name] === (gameLimitsOf.get(limits) ?? limits)[name] ? "limits" : "modLimits";
  const excess = `${amount} ${LIMITS[name][0]} is over the limit of ${limits[name]}`;
  throw new LoadoutError("limit", `${subject}: ${excess}. Raise ${option}.${name} if you trust it.`);
}
