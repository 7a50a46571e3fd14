// What a mod's maker probably did not mean, in words for a player.

import { type BundleFile, type Entry, fold, isMerge, nameOf, stemOf } from "@loadout/bundle";
import { printable, quote } from "@loadout/common";
import { Types } from "../types.ts";
import { type Effect, isArchive, isDocument, patchedPath } from "./effects.ts";
import type { Examination } from "./examine.ts";
import { slipBetween } from "./lookalikes.ts";
import type { Search } from "./near-misses.ts";

/** What is wrong with a mod. `docs/mods.md` explains each kind. */
export type ProblemKind =
  "wrong-path" | "wrong-name" | "wrong-type" | "unlisted" | "patch" | "file-names" | "empty" | "left-out";

/** Something in a mod that does nothing, though its maker meant it to. */
export interface ModProblem {
  /** The mod's. */
  readonly name: string;
  readonly kind: ProblemKind;
  /** For the player: the mod, the file, and what to do. */
  readonly message: string;
  /** The mod's file, if the problem is with one. */
  readonly path?: string;
}

type Finding = [kind: ProblemKind, text: string, file?: BundleFile];

/** A mod that is wrong throughout would otherwise bury the player in messages. */
const MOST_OF_A_KIND = 5;
/** The types whose loaders read no file but their own. */
const SELF_CONTAINED = ["image", "sound", "music", "xmsong", "text", "json", "bytes", "font"];

const extensionOf = (path: string): string => fold(path).slice(nameOf(path).length);

/** The type that a line should have had: the game has its name under that type, or it is one slip away. */
function meantType({ stack: { types }, game }: Search, line: Entry): string | undefined {
  const kindOf = ({ path }: Entry): string => types.extensions.kindOf(extensionOf(path)) ?? extensionOf(path);
  const isKnown = types.find(line.type) !== undefined;
  const inGame = (type: string): boolean =>
    game.some(({ catalog }) => {
      const entry = catalog.find(type, line.name, fold(line.name));
      // A loose game's "items.json" is json by its extension alone, and may be loaded as any type.
      return entry && !catalog.loose && kindOf(entry) === kindOf(line);
    });
  return (
    types.names().find(inGame) ??
    (isKnown ? undefined : types.names().find((type) => slipBetween(line.type, type)))
  );
}

function checkLine(search: Search, { file, line, isUnknown }: Effect): Finding | undefined {
  if (!line) return undefined;
  const { type, name } = line;
  const isBuiltIn = Types.builtIn.find(type) && search.stack.types.find(type) === Types.builtIn.find(type);
  if (isMerge(line) && isBuiltIn && type !== "json") {
    const text = `its manifest has "merge" for the ${type} ${quote(name)}, but only json can be merged. Remove "merge".`;
    return ["patch", text, file];
  }
  const meant = isUnknown && meantType(search, line);
  if (!meant) return undefined;
  return [
    "wrong-type",
    `its manifest gives ${quote(name)} the type ${quote(type)}. Change that to ${quote(meant)}.`,
    file,
  ];
}

function isPatchForNothing({ stack, layer, game }: Search, { file, line, isUnknown }: Effect): boolean {
  const target = patchedPath(file);
  if (!target || line || !isUnknown || game.length === 0) return false;
  if (!stack.types.extensions.typesOf(extensionOf(target))?.includes("json")) return false;
  // It may be for a mod that this one only goes after, if that is there.
  if (layer.bundle.metadata.after.length > 0) return false;
  return !stack
    .candidates(stemOf(target))
    .some((it) => (it.enabled || it === layer) && it.catalog.files.has(target));
}

/** The files that would replace or patch something, if the manifest did not list others and leave them out. */
export function findUnlisted({ layer: { catalog }, game }: Search): BundleFile[] {
  if (catalog.loose) return [];
  const lines = catalog.entries();
  const listed = new Set(lines.flatMap(({ path, params }) => [path, ...params].map(fold)));
  // A sheet's data names its picture, which then needs no line.
  const mayReadOthers = lines.some(({ type }) => !SELF_CONTAINED.includes(type));
  return catalog.files.all().filter((file) => {
    if (listed.has(file.folded) || isDocument(file.folded)) return false;
    const patched = patchedPath(file);
    return game.some(({ catalog: other }) => {
      if (patched) return other.files.has(patched);
      const theirs = other.files.get(file.path) ?? other.substituteFor(file.folded);
      if (!theirs || !mayReadOthers) return theirs;
      const hasNoLine = ({ type, name }: Entry): boolean => !catalog.find(type, name, fold(name));
      return !other.loose && other.entriesAt(theirs.folded).some(hasNoLine);
    });
  });
}

function* findings(search: Search, { effects, nearMisses }: Examination): Generator<Finding> {
  const { bundle } = search.layer;
  if (effects.length === 0 && !bundle.contents.manifest)
    yield ["empty", "it has no files for the game. Check that the download is the right one."];

  const [first] = effects;
  if (first && effects.every(({ file, line, isUnknown }) => isUnknown && !line && isArchive(file.folded)))
    yield [
      "empty",
      `it has only archives, such as ${quote(first.file.path)}. Unpack it, and install those.`,
      first.file,
    ];

  const unreadable = effects.find(
    ({ file, line, isUnknown }) =>
      isUnknown && !line && (file.stored.hasLegacyName || file.path.includes("\ufffd")),
  );
  if (unreadable) {
    const text =
      `its file names are not UTF-8, so the game sees ${quote(unreadable.file.path)}. Unpack it on a computer ` +
      'that shows the names rightly, and zip it again with UTF-8 names, as 7-Zip does with the parameter "cu".';
    yield ["file-names", text, unreadable.file];
  }

  for (const effect of effects) {
    const { file, line } = effect;
    const meant = nearMisses.get(effect)?.meant;
    const ofLine = checkLine(search, effect);
    if (ofLine) yield ofLine;
    else if (meant && line) {
      const text = `its manifest names the ${printable(line.type)} ${quote(line.name)}, which the game does not have.`;
      yield ["wrong-name", `${text} Did you mean ${quote(meant)}?`, file];
    } else if (meant) {
      const text = `${quote(file.path)} changes nothing, as the game has no such file. Did you mean ${quote(meant)}?`;
      yield ["wrong-path", text, file];
    } else if (isPatchForNothing(search, effect)) {
      const text = `${quote(file.path)} is a patch for ${quote(nameOf(file.path))}, which the game does not have.`;
      yield ["patch", `${text} Check the path, and the version of the game that the mod is for.`, file];
    }
  }

  for (const file of findUnlisted(search)) {
    const text = `${quote(file.path)} changes nothing, as its manifest lists other files and not this one.`;
    yield ["unlisted", `${text} Add a line for it.`, file];
  }
}

export function findProblems(search: Search, examination: Examination): ModProblem[] {
  const { name } = search.layer.bundle;
  const counts = new Map<ProblemKind, number>();
  const problems: ModProblem[] = [];
  const add = ([kind, text, file]: Finding): void => {
    problems.push({ name, kind, message: `${printable(name)}: ${text}`, ...(file && { path: file.path }) });
  };
  for (const finding of findings(search, examination)) {
    const count = (counts.get(finding[0]) ?? 0) + 1;
    counts.set(finding[0], count);
    if (count <= MOST_OF_A_KIND) add(finding);
  }
  for (const [kind, count] of counts) {
    if (count > MOST_OF_A_KIND) add([kind, `the same goes for ${count - MOST_OF_A_KIND} more of its files.`]);
  }
  return problems;
}
