// Whether a loose file would change something of another bundle, wherever the two stand.

import { type Catalog, type Entry, extensionAt, fold, nameOf } from "@loadout/bundle";

export const hasName = (catalog: Catalog, { type, name }: Entry): boolean =>
  catalog.find(type, name, fold(name)) !== undefined;

/** Whether a catalog has the file that a loose file at this folded path replaces or patches. */
export function matchesByPath(other: Catalog, folded: string): boolean {
  if (other.files.has(folded)) return true;
  const name = nameOf(folded);
  if (folded.endsWith(".patch")) return other.files.has(name);
  // "a.jpeg" and "a.png.png" both replace "a.png".
  if (other.files.named(name)) return other.substituteFor(folded) !== undefined;
  const hasTwoExtensions = extensionAt(name) < name.length;
  return (
    hasTwoExtensions &&
    other.files.has(name) &&
    other.substituteFor(nameOf(name) + folded.slice(name.length)) !== undefined
  );
}

/** Whether a catalog has a resource of the name that the file at this folded path has in the loose pack `own`. */
export function matchesByName(other: Catalog, own: Catalog, folded: string): boolean {
  const mayHaveName = !other.loose || other.files.named(nameOf(folded)) !== undefined;
  return mayHaveName && own.entriesAt(folded).some((entry) => hasName(other, entry));
}
