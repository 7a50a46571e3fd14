import { type IDBPDatabase, type IDBPTransaction, openDB } from "idb";

/** The object stores of a game's database. Each is keyed by a save's name. */
export const SAVES = "saves";
/** The write before the last. */
export const PREVIOUS = "previous";
/** Bytes that were found damaged, under the save's name and their ID. */
export const DAMAGED = "damaged";
/** The notes that each save has taken in. Removing a note is no part of the transaction, and may not happen. */
export const TAKEN = "taken-notes";
/** The saves that were adopted, so that one that is deleted does not come back. */
export const ADOPTED = "adopted";

export type Transaction<Mode extends IDBTransactionMode = IDBTransactionMode> = IDBPTransaction<
  unknown,
  string[],
  Mode
>;

const connections = new Map<string, Promise<IDBPDatabase>>();
const unfinished = new Set<Transaction>();

function connect(name: string): Promise<IDBPDatabase> {
  const forget = (): void => void connections.delete(name);
  const connection =
    connections.get(name) ??
    openDB(name, 1, {
      upgrade(fresh) {
        for (const store of [SAVES, PREVIOUS, DAMAGED, TAKEN, ADOPTED]) fresh.createObjectStore(store);
      },
      // Clearing the site's data closes the connection, or waits for it to be closed.
      terminated: forget,
      blocking(_present, _wanted, event) {
        (event.target as IDBDatabase).close();
        forget();
      },
    }).catch((error) => {
      forget();
      throw error;
    });
  connections.set(name, connection);
  // The same listener is added only once.
  addEventListener("pagehide", abortTransactions);
  return connection;
}

/** WebKit freezes a page that is left with its transactions open, and they would block every other page. */
function abortTransactions(): void {
  for (const transaction of unfinished) {
    try {
      transaction.abort();
    } catch {
      // It is committing already.
    }
  }
}

/** Runs `work` in one transaction over all of a database's stores, and resolves once that is on disk. */
export async function transact<Mode extends IDBTransactionMode, Result>(
  name: string,
  mode: Mode,
  work: (transaction: Transaction<Mode>) => Promise<Result>,
): Promise<Result> {
  const database = await connect(name);
  const transaction = database.transaction([...database.objectStoreNames], mode, { durability: "strict" });
  unfinished.add(transaction as Transaction);
  try {
    return (await Promise.all([work(transaction), transaction.done]))[0];
  } finally {
    unfinished.delete(transaction as Transaction);
  }
}
