import { type BundleFile, type Catalog, type Entry, fold, nameOf } from "@loadout/bundle";
import type { Layer } from "../stack/layer.ts";
import type { Stack } from "../stack/stack.ts";
import { type Effect, patchedPath } from "./effects.ts";
import { type Lookalike, Lookalikes } from "./lookalikes.ts";

/** A path or name that matches nothing in the game, and the close one that would. */
export interface NearMiss {
  readonly has: string;
  readonly meant: string;
}

/** What a search for a mod's mistakes looks at. */
export interface Search {
  readonly stack: Stack;
  readonly layer: Layer;
  readonly game: readonly Layer[];
  /** The paths at which a picture would replace a frame, if the atlases have been read. */
  readonly framePaths?: Lookalikes | undefined;
}

/** With more unknown files than this, a mod is plainly adding things, and only sure slips count. */
const FEW = 4;
/** What editors save in, and players take for pictures and sounds. */
const SOURCE_FORMAT = /\.(psd|xcf|kra|pdn|ase|aseprite|tga|tiff?|dds|heic|wma|aiff?|aup3?|midi?)$/;

const indexes = new WeakMap<Catalog, Map<string, Lookalikes>>();

/** Of a catalog's names of one type or, for the type "", of its paths. It is made when first needed. */
function indexOf(catalog: Catalog, type: string): Lookalikes {
  const byType = indexes.get(catalog) ?? indexes.set(catalog, new Map()).get(catalog)!;
  if (!byType.has(type)) {
    const names = type ? catalog.entries().flatMap((entry) => (entry.type === type ? entry.name : [])) : [];
    byType.set(type, type ? Lookalikes.of(names, false) : Lookalikes.ofFiles(catalog.files));
  }
  return byType.get(type)!;
}

function first<Item, Found>(
  items: Iterable<Item>,
  find: (item: Item) => Found | undefined,
): Found | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

const extensionOf = (path: string): string => path.slice(nameOf(path).length);
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
const sure = (meant: string | undefined): Lookalike | undefined =>
  meant ? { meant, isSure: true } : undefined;

/** The mistakes that show without a search: a folder too many, a hidden ".txt", an editor's format. */
function probe({ stack }: Search, { files }: Catalog, folded: string): Lookalike | undefined {
  const name = nameOf(folded);
  const asPatch = (path: string): string | undefined => files.get(path) && `${files.get(path)!.path}.patch`;
  const misnamedPatch = folded.includes(".patch") && /^(.*?)(\.json)?\.patch(\.json|\.txt)?$/.exec(folded);
  if (misnamedPatch) {
    const meant = asPatch(`${misnamedPatch[1]}.json`);
    if (meant) return sure(meant);
  }
  if (/\.(txt|json)$/.test(folded) && extensionOf(name) && files.has(name))
    return sure(files.get(name)!.path);
  if (SOURCE_FORMAT.test(folded)) {
    const extensions = ["image", "sound"].flatMap((type) => stack.types.extensions.of(type));
    return sure(first(extensions, (extension) => files.get(name + extension)?.path));
  }
  for (let rest = folded; rest.includes("/"); ) {
    rest = rest.slice(rest.indexOf("/") + 1);
    if (rest.includes("/") && files.has(rest)) return sure(files.get(rest)!.path);
  }
  return undefined;
}

function meantByFile(
  search: Search,
  other: Layer,
  file: BundleFile,
  sureOnly: boolean,
): Lookalike | undefined {
  const { catalog } = other;
  const probed = probe(search, catalog, file.folded);
  if (probed) return probed;

  const { extensions } = search.stack.types;
  const kindOf = (path: string): string => extensions.kindOf(extensionOf(path)) ?? extensionOf(path);
  const patched = patchedPath(file);
  const path = patched ?? file.folded;
  const found = indexOf(catalog, "").find(path, (other) => kindOf(other) === kindOf(path), sureOnly);
  if (found) return patched ? { meant: `${found.meant}.patch`, isSure: true } : found;
  const frame = kindOf(path) === "image" && search.framePaths?.find(path, () => true, sureOnly);
  if (frame) return frame;
  if (patched || catalog.loose || path.includes("/")) return undefined;
  // A file at the top may be named as a resource of the game's manifest is.
  return first(search.layer.catalog.entriesAt(path), ({ type, name }) => {
    const named = indexOf(catalog, type).find(fold(name), () => true, sureOnly);
    return named && { ...named, meant: named.meant + extensionOf(file.path) };
  });
}

/** A wrapped pack that matches nothing has kept its wrapper, which may be no part of its paths. */
function meantUnwrapped(
  search: Search,
  other: Layer,
  file: BundleFile,
  sureOnly: boolean,
): Lookalike | undefined {
  const path = file.path.slice(file.path.indexOf("/") + 1);
  const inner = first(search.layer.otherRoots, ({ files }) => files.get(path));
  const found = inner && meantByFile(search, other, inner, sureOnly);
  // Two guesses at once would find something for nearly any new file.
  return found && folderOf(fold(found.meant)) === folderOf(inner.folded) ? found : undefined;
}

function meantByLine({ catalog }: Layer, line: Entry, sureOnly: boolean): Lookalike | undefined {
  const folded = fold(line.path);
  const atPath = catalog.files.has(folded) ? catalog.entriesAt(folded) : [];
  const namedByPath = catalog.files.get(line.name) ? catalog.entriesAt(fold(line.name)) : [];
  return (
    sure([...atPath, ...namedByPath].find(({ type }) => type === line.type)?.name) ??
    indexOf(catalog, line.type).find(fold(line.name), () => true, sureOnly)
  );
}

/** For each unknown file or line of a layer that is probably a mistake: what was meant. */
export function findNearMisses(search: Search, effects: readonly Effect[]): Map<Effect, NearMiss> {
  const { layer, game } = search;
  const unknown = effects.filter(({ isUnknown }) => isUnknown);
  const found: [Effect, Lookalike][] = [];
  for (const effect of unknown) {
    const { file, line, kind } = effect;
    // A patch cannot be something new, so any lookalike will do for it.
    const sureOnly = unknown.length > FEW && kind !== "patches";
    const lookalike = first(game, (other) =>
      line
        ? meantByLine(other, line, sureOnly)
        : (meantByFile(search, other, file, sureOnly) ?? meantUnwrapped(search, other, file, sureOnly)),
    );
    if (!lookalike) continue;
    // Then this is a spare copy, or the source of the right file.
    const { meant } = lookalike;
    const { catalog } = layer;
    const hasMeant = line
      ? catalog.find(line.type, meant, fold(meant))
      : (catalog.files.get(meant) ?? catalog.substituteFor(fold(meant)));
    if (!hasMeant) found.push([effect, lookalike]);
  }
  // Among things that are plainly new, one that happens to resemble an old one is new too.
  const trustsAll = found.length * 2 >= unknown.length;
  return new Map(
    found
      .filter(([{ kind }, { isSure }]) => isSure || trustsAll || kind === "patches")
      .map(([effect, { meant }]) => [effect, { has: effect.line?.name ?? effect.file.path, meant }]),
  );
}
