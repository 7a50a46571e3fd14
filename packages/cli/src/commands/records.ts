import { readdir, readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { didYouMean, LoadoutError, printable, quote, wrapError } from "@loadout/common";
import {
  findStrings,
  LoadOrder,
  type Plugin,
  type PluginRecord,
  readPlugin,
  sortByMasters,
  type Version,
} from "@loadout/records";
import { print, printJson, type ReportOptions, table } from "../output.ts";

interface Options extends ReportOptions {
  show?: string;
  conflicts?: boolean;
  language?: string;
  encoding?: string;
  checkCount?: boolean;
}

const warn = (message: string): void => console.error(printable(`warning: ${message}`));

async function read(path: string): Promise<Uint8Array> {
  return readFile(path).catch((cause: unknown) => {
    throw wrapError(cause, "io", `cannot read ${quote(path)}`);
  });
}

/** The path of a file whose folders and name may be in any letter case, as they are on Windows. */
async function findFile(folder: string, path: string): Promise<string | undefined> {
  let found = folder;
  for (const part of path.split("/")) {
    const names = await readdir(found).catch((): string[] => []);
    const name = names.includes(part)
      ? part
      : names.find((other) => other.toLowerCase() === part.toLowerCase());
    if (name === undefined) return undefined;
    found = join(found, name);
  }
  return found;
}

async function open(file: string, { language = "english", encoding, checkCount }: Options): Promise<Plugin> {
  const name = basename(file);
  const tables = await findStrings(name, language, async (path) => {
    const found = await findFile(dirname(file), path);
    return found === undefined ? undefined : read(found);
  });
  const plugin = readPlugin(await read(file), { name, encoding, checkCount, ...tables });
  if (plugin.isLocalized && tables?.language !== language) {
    const instead = tables ? "English" : "string IDs";
    warn(
      `${name} has no ${language} tables in the Strings folder beside it, so its text shows as ${instead}.`,
    );
  }
  return plugin;
}

interface Summary {
  formId: string;
  key: string;
  type: string;
  editorId: string | undefined;
}

function summary(order: LoadOrder, record: PluginRecord): Summary {
  const formId = order.formIdOf(record).toString(16).toUpperCase().padStart(8, "0");
  return { formId, key: record.key, type: record.type, editorId: record.editorId };
}

const title = ({ formId, type, editorId = "-" }: Summary): string => `${formId}  ${type}  ${editorId}`;

function versions(chain: readonly Version[]): { plugin: string; changed: readonly string[] }[] {
  return chain.map(({ record, changed }) => ({ plugin: record.plugin.name, changed }));
}

function show(order: LoadOrder, id: string): void {
  const chain = order.chain(id);
  const winner = chain.at(-1)?.record;
  if (!winner) {
    const editorIds = order.records().flatMap(({ editorId }) => editorId ?? []);
    const names = order.plugins.map(({ name }) => name).join(", ");
    throw new LoadoutError("not-found", `no record ${quote(id)} in ${names}.${didYouMean(id, editorIds)}`);
  }
  printJson({ ...summary(order, winner), ...winner.toJSON(), chain: versions(chain) });
}

function report(order: LoadOrder, json: boolean | undefined, items: object, lines: () => string[]): void {
  const loadOrder = order.plugins.map(({ name }) => name);
  if (json) printJson({ loadOrder, missingMasters: order.missingMasters, ...items });
  else print([`Load order: ${loadOrder.join(", ")}`, ...lines()]);
}

function list(order: LoadOrder, json?: boolean): void {
  const all = order
    .records(undefined, { deleted: true })
    .map((record) => ({ ...summary(order, record), plugin: record.plugin.name, deleted: record.isDeleted }));
  const rows = (): string[][] =>
    all.map(({ formId, type, editorId = "-", plugin, deleted }) => [
      formId,
      type,
      editorId,
      deleted ? `${plugin} (deleted)` : plugin,
    ]);
  report(order, json, { records: all }, () => table(rows()));
}

function conflicts(order: LoadOrder, json?: boolean): void {
  const all = order.conflicts().map((chain) => {
    const winner = chain.at(-1)!.record;
    return { ...summary(order, winner), winner: winner.plugin.name, chain: versions(chain) };
  });
  const lines = (conflict: (typeof all)[number]): string[] => [
    title(conflict),
    ...conflict.chain.map(({ plugin, changed }, i) => {
      const changes = i === 0 ? "" : `: ${changed.join(", ") || "identical"}`;
      return `  ${plugin}${plugin === conflict.winner ? " (wins)" : ""}${changes}`;
    }),
  ];
  report(order, json, { conflicts: all }, () => (all.length > 0 ? all.flatMap(lines) : ["No conflicts."]));
}

/** `loadout records`: the records of some plugins, of which later ones win. */
export async function records(files: string[], options: Options): Promise<void> {
  if (options.show !== undefined && options.conflicts) {
    throw new LoadoutError(
      "bad-argument",
      "give --show or --conflicts, not both. --show includes the record's chain.",
    );
  }
  const plugins: Plugin[] = [];
  for (const file of files) plugins.push(await open(file, options));
  const { ordered, cycles } = sortByMasters(plugins);
  for (const cycle of cycles)
    warn(`${cycle.problem}. Left out: ${cycle.plugins.map(({ name }) => name).join(", ")}.`);
  const order = new LoadOrder(ordered);
  for (const { plugin, master } of order.missingMasters)
    warn(`${plugin} needs its master ${master}, which was not given.`);
  if (options.show !== undefined) show(order, options.show);
  else if (options.conflicts) conflicts(order, options.json);
  else list(order, options.json);
}
