import { fold } from "@loadout/bundle";
import type { ResourceKey } from "./events.ts";
import { named } from "./load/loads.ts";
import { answer, type Lookup } from "./stack/lookup.ts";
import { noSuchBundle } from "./stack/not-found.ts";
import { winnersOf } from "./stack/offers.ts";
import { type Located, locate } from "./stack/resolve.ts";
import type { Stack } from "./stack/stack.ts";

/** Resources by type and name, or all that pass a filter. */
export type Selection =
  readonly ResourceKey[] | { readonly type?: string; readonly bundle?: string; readonly prefix?: string };

/** A resource that a selection names. */
export interface Selected extends Lookup {
  readonly located: Located | undefined;
  /** Only its extension gave it this type, so it may turn out to be none, as a video with no audio is no sound. */
  readonly isGuess?: boolean;
}

const LONGEST_SOUND = 2 ** 19;

/** A loose audio file is both sound and music. Unless told which, a preload takes long ones as music. */
function isOtherAudioType({ entry, owner, file }: Located): boolean {
  return owner.catalog.loose && entry.type === (file.stored.size > LONGEST_SOUND ? "sound" : "music");
}

/** A bundle's resources as the game will get them: from the mod that overrides them, if one does. */
function winnersIn(stack: Stack, bundle: string, type: string | undefined): Located[] {
  const layer = stack.layers.find((it) => fold(it.bundle.name) === fold(bundle));
  if (!layer) throw noSuchBundle(bundle, stack.layers);
  const { catalog } = layer;
  if (type && stack.types.isByPath(type))
    return winnersOf(stack, type).filter(({ entry }) => catalog.files.get(entry.path));
  const entries = catalog.entries().filter((entry) => !type || entry.type === stack.types.entryTypeOf(type));
  return entries.map((entry) => locate(stack, entry.type, entry.name)!);
}

export function select(stack: Stack, selection: Selection): Selected[] {
  if (Symbol.iterator in selection) {
    return Array.from(selection, ({ type, name }) => {
      const lookup = named(type, name);
      return { ...lookup, located: answer(lookup, stack)?.winner };
    });
  }
  const { types } = stack;
  const [type, prefix = ""] = [selection.type, selection.prefix].map((it) => it && fold(it));
  if (type !== undefined) types.loaderOf(type);
  const all =
    selection.bundle === undefined ? winnersOf(stack, type) : winnersIn(stack, selection.bundle, type);
  const found = all.filter(
    ({ entry }) => !entry.isVariant && (!prefix || fold(entry.name).startsWith(prefix)),
  );
  // A loose file that stands in for an entry's is loaded under that entry's name, and not again under its own.
  const standIns = new Set(found.filter(({ owner, supplier }) => owner !== supplier).map(({ file }) => file));
  const isStandIn = ({ entry, owner, supplier, file }: Located): boolean =>
    owner === supplier && standIns.has(file) && !locate(stack, entry.type, entry.name, undefined, owner);
  return found
    .filter((it) => !isStandIn(it) && (type || (types.find(it.entry.type) && !isOtherAudioType(it))))
    .map((located) => {
      const { entry, owner } = located;
      return { type: type ?? entry.type, name: entry.name, located, isGuess: owner.catalog.loose };
    });
}
