import { describe, quote } from "@loadout/common";
import { type Bundle, LoadoutError, Manager } from "@loadout/manager";
import validRange from "semver/ranges/valid.js";
import { limits } from "../limits.ts";
import { count, print, printJson, type ReportOptions } from "../output.ts";
import { withProgress } from "../progress.ts";
import { describeStack, registerNth, stackLines } from "../stack.ts";

interface Problem {
  readonly code: string;
  readonly message: string;
}

const AT_ONCE = 4;
/** The part of a message in which the failures of one file differ, when it has several names. */
const RESOURCE = /: cannot load \S+ ".*?"(?=: )/;

/** Each problem once, though a bad file is met when it is verified, and under each name when it is loaded. */
class Problems {
  readonly #byCause = new Map<string, Problem>();

  readonly add = (error: unknown): void => {
    const cause = (error as Error).cause;
    if (cause instanceof AggregateError) {
      for (const each of cause.errors) this.add(each);
      return;
    }
    let first = error;
    while ((first as Error).cause instanceof LoadoutError) first = (first as Error).cause;
    const code = error instanceof LoadoutError ? error.code : "io";
    const key = code === "bad-archive" ? describe(first) : describe(error).replace(RESOURCE, "");
    if (!this.#byCause.has(key)) this.#byCause.set(key, { code, message: describe(error) });
  };

  get all(): Problem[] {
    return [...this.#byCause.values()];
  }
}

function checkRanges({ location, metadata }: Bundle): void {
  const wrong = metadata.requires.filter(({ range }) => validRange(range) === null);
  const ranges = wrong.map(({ range }) => quote(range)).join(", ");
  if (ranges)
    throw new LoadoutError(
      "bad-manifest",
      `${location}: @requires has ${ranges}, which is no version range.`,
    );
}

/** Loads every layer of every resource. Gives the number loaded, and the types that only the game can decode. */
async function loadAll(
  manager: Manager,
  problems: Problems,
): Promise<{ resources: number; unknownTypes: string[] }> {
  const listed = manager.list();
  const unknownTypes = new Set<string>();
  let next = 0;
  let resources = 0;
  await withProgress("Checking", (onProgress) => {
    const work = async (): Promise<void> => {
      for (let item = listed[next++]; item; item = listed[next++]) {
        try {
          await manager.getAll(item.type, item.name);
          resources++;
        } catch (error) {
          if (error instanceof LoadoutError && error.code === "unknown-type") unknownTypes.add(item.type);
          else problems.add(error);
        }
        onProgress({ loaded: Math.min(next, listed.length), total: listed.length });
      }
    };
    return Promise.all(Array.from({ length: AT_ONCE }, work));
  });
  return { resources, unknownTypes: [...unknownTypes].sort() };
}

export async function check(sources: string[], options: ReportOptions): Promise<void> {
  const manager = new Manager({ limits });
  const found = new Problems();
  // With fallback, each bad layer is a warning and hides none of the others.
  manager.on("warning", (warning) => warning.code === "over-budget" || found.add(warning));
  try {
    for (const index of sources.keys())
      await registerNth(manager, sources, index, { fallback: true }).catch(found.add);
    for (const bundle of manager.bundles()) {
      await withProgress("Verifying", (onProgress) => bundle.verify({ onProgress })).catch(found.add);
      await Promise.resolve(bundle).then(checkRanges).catch(found.add);
    }
    const { resources, unknownTypes } = await loadAll(manager, found);
    const problems = found.all;
    if (problems.length > 0) process.exitCode = 1;
    if (options.json)
      return printJson({ bundles: describeStack(manager), resources, unknownTypes, problems });
    const undecoded = `Read but not decoded, since they are not built-in types: ${unknownTypes.join(", ")}.`;
    print([
      ...stackLines(manager),
      "",
      ...problems.flatMap(({ code, message }) => `[${code}] ${message}`.split("\n")),
      ...(unknownTypes.length > 0 ? [undecoded] : []),
      `${count(resources, "resource")} checked, ${count(problems.length, "problem")}.`,
    ]);
  } finally {
    await manager.close();
  }
}
