import { checkLimit, type Limits, LoadoutError } from "@loadout/common";

/** Folders are no files, but they cost time too. So many are allowed besides one for each file. */
export const SPARE_FOLDERS = 1000;

/** Counts what an archive lists while it is read, so that a list past the limits is never held. */
export class ListingCount {
  readonly #limits: Limits;
  readonly #label: string;
  #files = 0;
  #folders = -SPARE_FOLDERS;
  #nameLength = 0;

  constructor(limits: Limits, label: string) {
    this.#limits = limits;
    this.#label = label;
  }

  add(isFile: boolean, nameLength: number): void {
    const limits = this.#limits;
    checkLimit(limits, "files", isFile ? ++this.#files : ++this.#folders, this.#label);
    this.#nameLength += nameLength;
    const most = 2 ** 20 + limits.files * 256;
    if (this.#nameLength <= most) return;
    const excess = `its names have over ${most} characters in all`;
    throw new LoadoutError("limit", `${this.#label}: ${excess}. Raise limits.files if you trust it.`);
  }
}
