import type { ResourceKey } from "@loadout/manager";
import type { Account } from "../source/account.ts";
import type { Row } from "../source/search.ts";
import type { InspectorSource } from "../source/source.ts";
import { idOf, SETTLE_MS } from "./view.ts";

const MOST_KEPT = 2000;
const MOST_AT_ONCE = 2;
const LARGE_FILE_BYTES = 2 ** 20;

/** Explaining what is not in memory loads it. A large file with no rival is not worth that until it is selected. */
const isWorthExplaining = ({ loaded, offeredBy, fileSize = 0 }: Row): boolean =>
  loaded !== undefined || offeredBy.length > 1 || fileSize <= LARGE_FILE_BYTES;

/** Asks for the accounts of the rows in view, a few at a time, and keeps them until the stack changes. */
export class Accounts {
  readonly #source: InspectorSource;
  readonly #onNews: () => void;
  /** A resource is here from when it is asked for, and has its account once that has come. */
  #known = new Map<string, Account | undefined>();
  readonly #underWay = new Set<string>();
  #inView: readonly Row[] = [];
  #settling: ReturnType<typeof setTimeout> | undefined;

  constructor(source: InspectorSource, onNews: () => void) {
    this.#source = source;
    this.#onNews = onNews;
  }

  of(resource: ResourceKey): Account | undefined {
    return this.#known.get(idOf(resource));
  }

  forget(): void {
    this.#known = new Map();
  }

  /** Asks now, even if the account is known: a disk or a server that failed may have recovered. */
  async ask({ type, name }: ResourceKey): Promise<Account> {
    const [known, id] = [this.#known, idOf({ type, name })];
    known.set(id, known.get(id));
    const account = await this.#source.explain({ type, name });
    known.set(id, account);
    if (known.size > MOST_KEPT) known.delete(known.keys().next().value!);
    this.#onNews();
    return account;
  }

  want(inView: readonly Row[]): void {
    this.#inView = inView;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#askForNext(), SETTLE_MS);
  }

  #askForNext(): void {
    // Loads of rows that have left the view do not count, so one that never ends holds up no others.
    let free = MOST_AT_ONCE - this.#inView.filter((row) => this.#underWay.has(idOf(row))).length;
    for (const row of this.#inView) {
      const id = idOf(row);
      if (this.#known.has(id) || this.#underWay.has(id) || !isWorthExplaining(row) || free-- <= 0) continue;
      this.#underWay.add(id);
      void this.ask(row)
        // Selecting the row shows the error.
        .catch(() => {})
        .then(() => {
          this.#underWay.delete(id);
          setTimeout(() => this.#askForNext());
        });
    }
  }
}
