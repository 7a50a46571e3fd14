import { byText, inParallel } from "@loadout/common";
import type { BundlePath, Manager, ResourceKey } from "@loadout/manager";
import { print, printJson, type ReportOptions, table } from "../output.ts";
import { describeStack, problemLines, problemsOf, stackLines, withStack } from "../stack.ts";

interface Row extends ResourceKey {
  /** The bundle whose file is really used. */
  readonly bundle: string;
  readonly hides: readonly string[];
  /** The other bundles that give a patch, a frame or a further file. */
  readonly changedBy: readonly string[];
  /** The bundles whose file does not load. */
  readonly refused: readonly string[];
}

const AT_ONCE = 4;
/** A mod can only replace these whole, so one that the lowest bundle alone has needs no loading. */
const INDIVISIBLE = ["image", "sound", "music", "xmsong", "font"];

async function explained(manager: Manager, listed: Row): Promise<Row> {
  const { files, patches, frames, hidden, refused } = await manager.explain(listed.type, listed.name);
  // What only a browser decodes is not refused where the game runs.
  const isUnchecked = refused.some(({ code, bundle }) => code === "unsupported" && bundle === listed.bundle);
  const bundle = (!isUnchecked && files[0]?.bundle) || listed.bundle;
  const others = (paths: readonly BundlePath[]): string[] => [
    ...new Set(paths.map((it) => it.bundle).filter((name) => name !== bundle)),
  ];
  return {
    ...listed,
    bundle,
    hides: others(isUnchecked ? [...files, ...hidden] : hidden),
    changedBy: isUnchecked ? [] : others([...files, ...patches, ...frames]),
    refused: [...new Set(refused.filter(({ code }) => code !== "unsupported").map((it) => it.bundle))],
  };
}

async function rowsOf(manager: Manager, type: string | undefined): Promise<Row[]> {
  const bundles = manager.bundles();
  const rows: Row[] = manager
    .list(type)
    .sort((a, b) => byText(a.type, b.type) || byText(a.name, b.name))
    .map((resource) => ({ ...resource, hides: [], changedBy: [], refused: [] }));
  if (bundles.length < 2) return rows;
  await inParallel(rows, AT_ONCE, async (row, i) => {
    if (row.bundle !== bundles.at(-1)!.name || !INDIVISIBLE.includes(row.type))
      rows[i] = await explained(manager, row);
  });
  return rows;
}

export function ls(sources: string[], options: ReportOptions & { readonly type?: string }): Promise<void> {
  return withStack(sources, async (manager) => {
    const resources = await rowsOf(manager, options.type);
    const problems = await problemsOf(manager, sources);
    if (options.json) return printJson({ bundles: describeStack(manager), resources, problems });
    const columns = (
      [
        ["OVER", "hides"],
        ["CHANGED BY", "changedBy"],
        ["REFUSED", "refused"],
      ] as const
    ).filter(([, field]) => resources.some((row) => row[field].length > 0));
    const rows = resources.map((row) => [
      row.type,
      row.name,
      row.bundle,
      ...columns.map(([, field]) => row[field].join(", ")),
    ]);
    print([
      ...stackLines(manager),
      "",
      ...table([["TYPE", "NAME", "BUNDLE", ...columns.map(([title]) => title)], ...rows]),
      ...problemLines(problems),
    ]);
  });
}
