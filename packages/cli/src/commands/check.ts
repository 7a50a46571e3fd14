import { describe, inParallel, isVersionRange, quote } from "@loadout/common";
import {
  type Bundle,
  type Explanation,
  LoadoutError,
  type Manager,
  type ResourceKey,
} from "@loadout/manager";
import { count, print, printJson, type ReportOptions } from "../output.ts";
import { withProgress } from "../progress.ts";
import { describeStack, newManager, problemsOf, registerNth, stackLines } from "../stack.ts";
import { NeededImports } from "./check-imports.ts";

interface Finding {
  readonly code: string;
  readonly message: string;
  readonly bundle?: string | undefined;
  readonly path?: string | undefined;
}

const AT_ONCE = 4;

/** Has each fault once, though a bad file is met when it is verified, and under each name when it is loaded. */
class Findings {
  readonly problems: Finding[] = [];
  /** Files that only a browser decodes. */
  readonly notChecked: Finding[] = [];
  /** Types that only the game decodes, and the extensions of files that have no type. */
  readonly unknownTypes = new Set<string>();
  readonly unknownExtensions = new Set<string>();
  readonly neededImports = new NeededImports();
  /** The bundles whose damaged files `verify` has listed. */
  readonly damaged = new Set<string | undefined>();
  readonly #seen = new Set<string>();

  add({ code, message, bundle, path }: Finding): void {
    const key = path === undefined ? message : `${code}\0${bundle}\0${path}`;
    if (this.#seen.has(key) || (code === "bad-archive" && path && this.damaged.has(bundle))) return;
    this.#seen.add(key);
    (code === "unsupported" && path ? this.notChecked : this.problems).push({ code, message, bundle, path });
  }

  readonly addError = (error: unknown): void => {
    const { cause } = error as Error;
    if (cause instanceof AggregateError) cause.errors.forEach(this.addError);
    else this.add(error instanceof LoadoutError ? error : { code: "io", message: describe(error) });
  };

  addExplanation({ refused, warnings, error }: Explanation): void {
    for (const { reason, ...file } of refused) this.add({ ...file, message: reason });
    // A loader may have several things to say of one file.
    for (const { code, message } of warnings) this.add({ code, message });
    if (error && error.code !== "unknown-type" && refused.length === 0) this.addError(error);
  }
}

async function checkBundle(bundle: Bundle, found: Findings): Promise<void> {
  await withProgress("Verifying", (onProgress) => bundle.verify({ onProgress })).catch((error: unknown) => {
    found.addError(error);
    found.damaged.add(bundle.name);
  });
  found.neededImports.addBundle(bundle.location);
  for (const { range } of bundle.metadata.requires.filter((it) => !isVersionRange(it.range))) {
    const message = `${bundle.location}: @requires has ${quote(range)}, which is no version range.`;
    found.add({ code: "bad-manifest", message });
  }
}

async function checkResource(manager: Manager, { type, name }: ResourceKey, found: Findings): Promise<void> {
  const explanation = await manager.explain(type, name);
  found.addExplanation(explanation);
  const isUnknown = explanation.error?.code === "unknown-type";
  const path = explanation.files[0]?.path;
  if (path !== undefined && !explanation.error) await found.neededImports.addResource(manager, type, path);
  if (isUnknown) found.unknownTypes.add(type);
  // The player may switch off the mod that hides these.
  else if (explanation.hidden.length > 0) await manager.getAll(type, name).catch(found.addError);
  if (path === undefined || path.endsWith(".patch") || !(isUnknown || type === "bytes")) return;
  if (!isUnknown) found.unknownExtensions.add(/\.[^./]+$/.exec(path)?.[0].toLowerCase() ?? "no extension");
  // As a game's own loader would get it, which shows a mod's cut model or video.
  found.addExplanation(await manager.explain("file", path));
}

function notCheckedLines({ notChecked, unknownTypes, unknownExtensions }: Findings): string[] {
  const listed = (what: string, items: Set<string>): string[] =>
    items.size > 0 ? [`${what}: ${[...items].sort().join(", ")}.`] : [];
  return [
    ...notChecked.map(({ message }) => message),
    ...listed("read but not decoded, since they are not built-in types", unknownTypes),
    ...listed("read but not decoded, since they have no type", unknownExtensions),
  ].map((line) => `[not checked here] ${line}`);
}

export async function check(sources: string[], options: ReportOptions): Promise<void> {
  const manager = newManager();
  const found = new Findings();
  manager.on("warning", (warning) => warning.code === "over-budget" || found.addError(warning));
  try {
    for (const index of sources.keys()) await registerNth(manager, sources, index).catch(found.addError);
    for (const bundle of manager.bundles()) await checkBundle(bundle, found);
    for (const { name, message, path } of await problemsOf(manager, sources))
      found.problems.push({ code: "bad-mod", message, bundle: name, path });
    const listed = manager.list();
    let done = 0;
    await withProgress("Checking", (onProgress) =>
      inParallel(listed, AT_ONCE, async (resource) => {
        await checkResource(manager, resource, found).catch(found.addError);
        onProgress({ loaded: ++done, total: listed.length });
      }),
    );

    const { problems, notChecked, neededImports } = found;
    if (problems.length > 0) process.exitCode = 1;
    if (options.json) {
      const unknownTypes = [...found.unknownTypes].sort();
      return printJson({
        bundles: describeStack(manager),
        resources: done,
        unknownTypes,
        notChecked,
        neededImports,
        problems,
      });
    }
    print([
      ...stackLines(manager),
      "",
      ...problems.flatMap(({ code, message }) => `[${code}] ${message}`.split("\n")),
      ...notCheckedLines(found),
      ...neededImports.lines(),
      `${count(done, "resource")}, ${count(problems.length, "problem")}.`,
    ]);
  } finally {
    await manager.close();
  }
}
