// Which files may belong to an atlas, going by their names alone. Only these are read to find out.

import { type BundleFile, type Catalog, fold } from "@loadout/bundle";
import { isPicture, SHEET_DATA } from "@loadout/resource";

/** A data file lies in its picture's folder, or else begins with the same word: hashes and page numbers follow it. */
function placesOf(folded: string): string[] {
  const nameAt = folded.lastIndexOf("/") + 1;
  return [`/${folded.slice(0, nameAt)}`, /^\p{L}*/u.exec(folded.slice(nameAt))![0]];
}

interface Places {
  readonly ofPictures: Set<string>;
  readonly ofData: Set<string>;
  /** The folded paths on the manifest lines of sheets. */
  readonly declared: Set<string>;
}

const known = new WeakMap<Catalog, Places>();

function placesIn(catalog: Catalog): Places {
  if (!known.has(catalog)) {
    const sheets = catalog.loose ? [] : catalog.entries().filter(({ type }) => type === "sheet");
    const declared = new Set(sheets.flatMap(({ path, params }) => [fold(path), fold(params.join(" "))]));
    const [ofPictures, ofData] = [new Set<string>(), new Set<string>()];
    for (const path of catalog.files.foldedPaths()) {
      const places = isPicture(path) ? ofPictures : (SHEET_DATA.test(path) || declared.has(path)) && ofData;
      if (places) for (const place of placesOf(path)) places.add(place);
    }
    known.set(catalog, { ofPictures, ofData, declared });
  }
  return known.get(catalog)!;
}

export function mayBeAtlasPart(catalog: Catalog, { folded }: BundleFile): boolean {
  const { ofPictures, ofData, declared } = placesIn(catalog);
  if (declared.has(folded)) return true;
  const partners = isPicture(folded) ? ofData : SHEET_DATA.test(folded) && ofPictures;
  return partners && placesOf(folded).some((place) => partners.has(place));
}
