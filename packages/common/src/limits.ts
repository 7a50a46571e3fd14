import { LoadoutError } from "./loadout-error.ts";

/** What a bundle may ask of the machine. Anything past a limit is refused before the memory is spent. */
export interface Limits {
  /** Files in one bundle. Default 1,000,000. */
  readonly files: number;
  /** Bytes of one bundle, unpacked. Default 8 GiB. */
  readonly unpackedBytes: number;
  /** Bytes of one resource, as a file and once decoded. Default 1 GiB. */
  readonly resourceBytes: number;
  /** Bytes of a manifest. Default 64 MiB. */
  readonly manifestBytes: number;
  /** Layers of compression around an archive. Default 3. */
  readonly compressionLayers: number;
}

const DEFAULTS: Limits = {
  files: 1_000_000,
  unpackedBytes: 8 * 2 ** 30,
  resourceBytes: 2 ** 30,
  manifestBytes: 64 * 2 ** 20,
  compressionLayers: 3,
};

/** Refuses what is not a count or a size. NaN would turn every later comparison off. */
export function checkAmount(name: string, value: number): number {
  if (typeof value === "number" && value >= 0) return value;
  throw new LoadoutError("bad-argument", `${name} must be a number, 0 or more, not ${String(value)}.`);
}

export function resolveLimits(given: Partial<Limits> = {}): Limits {
  const limits = { ...DEFAULTS };
  for (const name of Object.keys(limits) as (keyof Limits)[]) {
    limits[name] = checkAmount(`limits.${name}`, given[name] ?? limits[name]);
  }
  return limits;
}

export function checkLimit(limits: Limits, name: keyof Limits, amount: number, subject: string): void {
  if (amount <= limits[name]) return;
  const unit = name === "files" ? "files" : name === "compressionLayers" ? "layers of compression" : "bytes";
  const excess = `${amount} ${unit} is over the limit of ${limits[name]}`;
  throw new LoadoutError("limit", `${subject}: ${excess}. Raise limits.${name} if you trust it.`);
}
