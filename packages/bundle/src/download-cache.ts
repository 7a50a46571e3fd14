import type { Archive, JobOptions, OpenContext } from "@loadout/archive";
import type { LoadoutError } from "@loadout/common";
import type { CachedArchive, ContentCache } from "@loadout/downloads";
import type { HttpSource } from "@loadout/source";

/** A manager's cache for bundles that come over HTTP. A game without one never downloads its code. */
export class DownloadCache {
  readonly #cache: Promise<ContentCache>;
  readonly #opened = new WeakMap<Archive, CachedArchive>();

  constructor(location: string | true, limit: number, warn: (warning: LoadoutError) => void) {
    this.#cache = import("@loadout/downloads").then(
      ({ ContentCache }) => new ContentCache(location, limit, warn),
    );
  }

  async open(source: HttpSource, context: OpenContext): Promise<Archive> {
    const { CachedUrl } = await import("@loadout/downloads");
    const opened = await new CachedUrl(await this.#cache, source, context).open();
    this.#opened.set(opened.archive, opened);
    return opened.archive;
  }

  /** Fetches all of a bundle for offline play. One that did not come through the cache needs nothing. */
  async download(bundle: { readonly archive: Archive }, options: JobOptions): Promise<void> {
    await this.#opened.get(bundle.archive)?.download(options);
  }

  /** Waits for what is still to be written. */
  async close(): Promise<void> {
    await (await this.#cache).store.close();
  }
}
