import { decodeText, LoadoutError, listProblems, nearest, quote } from "@loadout/common";
import type { Bundle, Entry } from "@loadout/manager";
import { builtInLoaders } from "@loadout/resource";

export const MANIFEST_PATH = /(^|\/)manifest(\.txt)*$/i;
const MOST_PROBLEMS = 10;

const lettersOf = (word: string): string => [...word].sort().join("");

/** Whether a type that is spelt almost like a built-in one was meant as that. `round` for a JSON file is no `sound`. */
function isTypoOf(meant: string, { type, path }: Entry): boolean {
  const readsFiles = meant === "sheet" ? ["sheet", "image", "json"] : [meant];
  const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  return (
    lettersOf(type) === lettersOf(meant) ||
    readsFiles.some((reader) => builtInLoaders[reader]!.extensions.includes(extension))
  );
}

/**
 * A bundle's entries. A manager takes any word for a type, since a game may define it later, so a typo
 * would show only as a missing resource. Here it is refused with its line, unless `ownTypes` lists it.
 */
export async function checkedEntries(
  bundle: Bundle,
  folder: string,
  ownTypes: readonly string[],
): Promise<Entry[]> {
  const entries = bundle.entries();
  const builtIn = Object.keys(builtInLoaders);
  const unknown = new Set(entries.map(({ type }) => type));
  for (const type of [...builtIn, ...ownTypes]) unknown.delete(type.toLowerCase());
  const meantBy = new Map(Array.from(unknown, (type) => [type, nearest(type, builtIn)]));
  const mistyped = entries.filter((entry) => {
    const meant = meantBy.get(entry.type);
    return meant !== undefined && isTypoOf(meant, entry);
  });
  if (mistyped.length === 0) return entries;

  const manifest = bundle.files().find(({ path }) => MANIFEST_PATH.test(path))!.path;
  const lines = decodeText(await bundle.read(manifest)).split(/\r\n?|\n/);
  const problems = mistyped.slice(0, MOST_PROBLEMS).map(({ type, name }) => {
    const isItsLine = (line: string): boolean =>
      line.replace(/^\s*["“]?/, "").startsWith(name) &&
      line
        .toLowerCase()
        .split(/[\s"“”]+/)
        .includes(type, 1);
    const where = `${folder}, ${manifest} line ${lines.findIndex(isItsLine) + 1}`;
    return `${where}: ${quote(type)} is no type. Did you mean ${quote(meantBy.get(type)!)}?`;
  });
  const advice = "If the game defines such a type, list it in the plugin's ownTypes.";
  throw new LoadoutError("bad-manifest", `${listProblems(problems)}\n${advice}`);
}
