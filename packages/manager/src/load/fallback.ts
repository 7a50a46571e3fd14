import type { OpenBundle } from "@loadout/bundle";
import { asSentence, describe, LoadoutError, quote } from "@loadout/common";
import type { Excluded, Supplied } from "../stack/resolve.ts";
import type { Attempt } from "./attempt.ts";

/** Such an error says nothing against the file, so a lower layer must not take its place. */
export function isTransient({ code }: Partial<Pick<LoadoutError, "code">>): boolean {
  return code === "aborted" || code === "closed" || code === "network";
}

/** The error for a file that failed. It names `blamed` as at fault, which may be another file or none. */
export function fileError(
  found: Supplied,
  what: string,
  thrown: unknown,
  blamed: Supplied | null = found,
): LoadoutError {
  const code = thrown instanceof LoadoutError ? thrown.code : "bad-resource";
  const message = `${found.supplier.bundle.name}, ${quote(found.file.path)}: ${what}${describe(thrown)}`;
  return new LoadoutError(code, message, {
    cause: thrown,
    bundle: blamed?.supplier.bundle.name,
    path: blamed?.file.path,
  });
}

/** The warning for an error that the game goes on after, with what happens in its place. */
export function withConsequence(error: LoadoutError, consequence: string): LoadoutError {
  const { code, message, bundle, path } = error;
  return new LoadoutError(code, `${asSentence(message)} ${consequence}`, { cause: error, bundle, path });
}

/**
 * The mods that one load has left out. Each failed attempt adds one that the attempt used, and so had not
 * been left out before. That is why the search for a layer that loads always ends.
 */
export class Fallback {
  /** Mods that gave the entry or its own file. */
  readonly #ofEntry = new Map<OpenBundle, LoadoutError>();
  /** Mods that gave a further file. That file may suit another entry, so they are out for the present one only. */
  readonly #ofFurtherFiles = new Map<OpenBundle, LoadoutError>();
  readonly #fromTheStart: Iterable<OpenBundle>;

  constructor(excluded: Excluded) {
    this.#fromTheStart = excluded ?? [];
  }

  forEntry(): Set<OpenBundle> {
    return new Set([...this.#fromTheStart, ...this.#ofEntry.keys()]);
  }

  forFurtherFiles(): Set<OpenBundle> {
    return new Set([...this.forEntry(), ...this.#ofFurtherFiles.keys()]);
  }

  errors(): LoadoutError[] {
    return [...this.#ofEntry.values(), ...this.#ofFurtherFiles.values()];
  }

  /** Blames the mod that the error names, or else the last that the attempt used, and leaves it out if it can. */
  blame(attempt: Attempt, thrown: unknown): { error: LoadoutError; isRefusal: boolean } {
    const { recipe, modFiles = [], load } = attempt;
    const { type, name, part } = load.cached;
    const { bundle: named, code } = thrown instanceof LoadoutError ? thrown : ({} as Partial<LoadoutError>);
    // A file that cannot be read gives way. Any other failure of the machine, as in loading a decoder, is not the file's.
    const isBlameless = (code === "io" && attempt.hasOwnFile && named === undefined) || isTransient({ code });
    const culprit =
      isBlameless || thrown === attempt.errorFromBelow
        ? undefined
        : (modFiles.findLast(({ supplier }) => supplier.bundle.name === named) ?? modFiles.at(-1));
    const own = recipe.whole ?? recipe.winner;
    const passesOn =
      thrown === attempt.errorFromBelow || (named && (culprit?.supplier.bundle.name ?? named) === named);
    const what = `cannot load ${type || "file"} ${quote(name)}: `;
    const error = passesOn
      ? (thrown as LoadoutError)
      : fileError(own, what, thrown, isBlameless ? null : culprit);
    // A file that is a part of another resource has no stand-in of its own: that resource falls back as a whole.
    if (!culprit || (part && part.from!.kind !== "below")) return { error, isRefusal: false };
    const { bundle } = culprit.supplier;
    const ofEntry = [recipe.whole?.owner, recipe.whole?.supplier, ...recipe.patches.map((it) => it.supplier)];
    if (ofEntry.includes(culprit.supplier)) {
      this.#ofEntry.set(bundle, error);
      this.#ofFurtherFiles.clear();
    } else this.#ofFurtherFiles.set(bundle, error);
    return { error, isRefusal: true };
  }
}
