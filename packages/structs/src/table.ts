import { LoadoutError } from "@loadout/common";
import { type Loader, Resource } from "@loadout/resource";
import { parse } from "./parser.ts";
import type { Struct } from "./struct.ts";

/** Options of `table`. */
export interface TableOptions {
  /** The extensions, without dots, that give a file of a loose pack this type. */
  readonly extensions?: readonly string[];
}

/**
 * A loader for files that are rows of one struct, back to back, as C writes an array of them.
 *
 * @example
 * const manager = new Manager().define("items", table(Item, { extensions: ["items"] }));
 * const rows = (await manager.get("items", "weapons")).data;
 */
export function table<Row>(
  row: Struct<Row>,
  options: TableOptions = {},
): Loader<Resource<readonly Readonly<Row>[]>> {
  const { weight } = parse(row.declaration);
  return {
    extensions: options.extensions ?? [],
    load(file) {
      const { bytes } = file;
      const count = Math.floor(bytes.length / row.size);
      if (count * row.size < bytes.length) {
        throw new LoadoutError(
          "bad-resource",
          `${file.bundle}, ${file.path}: ${bytes.length} bytes are not a whole number of ${row.size}-byte rows. The file is cut short, or was written for another struct.`,
        );
      }
      file.checkSize(count * weight);
      const rows = new Array<Row>(count);
      for (let i = 0; i < count; i++) rows[i] = row.decode(bytes, i * row.size);
      return new Resource(file, rows, count * weight);
    },
  };
}
