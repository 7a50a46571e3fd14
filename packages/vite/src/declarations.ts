import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { LoadoutError, printable, wrapError } from "@loadout/common";
import type { ResourceKey } from "@loadout/manager";

const HEADER = "// Written by Loadout from the bundles. Edits will be lost.";
/** Goes before each statement, or a formatter and the plugin would undo each other's work. */
const UNFORMATTED = ["// biome-ignore format: generated", "// prettier-ignore"];

/** JSON leaves line separators and bidirectional controls as they are. */
const literal = (text: string): string =>
  printable(JSON.stringify(text)).replace(
    /[\u2028\u2029]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16)}`,
  );

/** An exported atlas is listed under the type of its extension, and is a sheet when it is asked for as one. */
function atlasNames(byType: ReadonlyMap<string, Set<string>>): string[] {
  const namesOf = (type: string): string[] => [...(byType.get(type) ?? [])];
  const libgdx = namesOf("bytes").flatMap((name) => /.+(?=\.atlas$)/i.exec(name) ?? []);
  // Its picture lies beside it. Packers number the pictures of several pages.
  const pictures = new Set(namesOf("image").flatMap((name) => [name, name.replace(/[-_]?\d+$/, "")]));
  return [...namesOf("json"), ...namesOf("text"), ...libgdx].filter((name) => pictures.has(name));
}

function namesInterface(resources: Iterable<ResourceKey>, indent: string): string[] {
  const byType = new Map<string, Set<string>>();
  for (const { type, name } of resources) byType.set(type, (byType.get(type) ?? new Set()).add(name));
  // Where no sheet is declared, any name passes for one.
  for (const name of atlasNames(byType)) byType.get("sheet")?.add(name);
  const members = [...byType.keys()].sort().map((type) => {
    const names = [...byType.get(type)!].sort().map((name) => `\n${indent}    | ${literal(name)}`);
    return `${indent}  ${literal(type)}:${names.join("")};`;
  });
  return [`${indent}interface ResourceNames {`, ...members, `${indent}}`];
}

function declarations(resources: Iterable<ResourceKey>, bundles: readonly string[] | undefined): string[] {
  if (!bundles)
    return [
      ...UNFORMATTED,
      'import "loadout";',
      "",
      ...UNFORMATTED,
      'declare module "loadout" {',
      ...namesInterface(resources, "  "),
      "}",
    ];
  // Only a script can declare a module and only a module can add to one, so one lies inside the other.
  return [
    ...UNFORMATTED,
    'declare module "virtual:loadout" {',
    '  import type { BundleSource } from "loadout";',
    "",
    "  /** For `manager.register`: URLs in a build, and live folders in development. */",
    "  export const bundles: {",
    ...bundles.map((name) => `    readonly ${literal(name)}: BundleSource;`),
    "  };",
    "",
    '  module "loadout" {',
    ...namesInterface(resources, "    "),
    "  }",
    "}",
  ];
}

/**
 * Writes the declarations that make these resources' names autocomplete, as the plugin and `loadout types` do.
 * With `bundles`, it declares `virtual:loadout` too. It replaces no file but one that it wrote.
 *
 * @example
 * await writeTypes("src/loadout-env.d.ts", manager.list());
 */
export async function writeTypes(
  path: string,
  resources: Iterable<ResourceKey>,
  bundles?: readonly string[],
): Promise<void> {
  try {
    const old = await readFile(path, "utf8").catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") return "";
      throw error;
    });
    // Writing over the plugin's file must not take `virtual:loadout` away.
    const earlier = old.match(/(?<=readonly ")[\p{L}\p{N}_-]+(?=": BundleSource;)/gu) ?? undefined;
    const text = [HEADER, ...declarations(resources, bundles ?? earlier), ""].join("\n");
    // Git may have changed the line ends, and a needless write would wake every watcher.
    if (old.replaceAll("\r\n", "\n") === text) return;
    if (old.trim() !== "" && !old.includes(HEADER))
      throw new LoadoutError(
        "conflict",
        `${path} was not written by Loadout. Choose another file for the types.`,
      );
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  } catch (error) {
    throw wrapError(error, "io", `cannot write ${path}`);
  }
}
