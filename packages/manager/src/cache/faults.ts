import type { OpenBundle } from "@loadout/bundle";
import type { LoadoutError } from "@loadout/common";
import { type Excluded, type Located, NOBODY } from "../stack/resolve.ts";

/** A `fallback` bundle that a failed load is blamed on. */
export interface Fault {
  readonly bundle: OpenBundle;
  readonly error: LoadoutError;
  /** It gave the entry or its own file, and not just a file that the loader read. */
  readonly own: boolean;
}

export const NO_FAULTS: readonly Fault[] = [];

/** Such an error says nothing against the file, so a lower layer must not take its place. */
export function mayPass({ code }: LoadoutError): boolean {
  return code === "aborted" || code === "closed" || code === "network";
}

/** Once the entry's own file proves bad, the bundles that it only read from are cleared. */
export function withFault(
  faults: readonly Fault[],
  bundle: OpenBundle,
  error: LoadoutError,
  { owner, supplier }: Located,
): Fault[] {
  const own = bundle === owner.bundle || bundle === supplier.bundle;
  return [...faults.filter((fault) => fault.own || !own), { bundle, error, own }];
}

export function excludedBy(faults: readonly Fault[]): Excluded {
  return faults.length === 0 ? NOBODY : faults.map(({ bundle }) => bundle);
}
