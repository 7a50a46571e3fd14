import type { Archive, JobOptions, OpenContext } from "@loadout/archive";
import { type LoadoutError, onDemand } from "@loadout/common";
import type { CachedArchive, ContentCache } from "@loadout/downloads";
import type { HttpSource } from "@loadout/source";

const loadDownloads = onDemand(() => import("@loadout/downloads"));

/** A manager's cache for bundles that come over HTTP. A game without one never downloads its code. */
export class DownloadCache {
  readonly #settings: ConstructorParameters<typeof ContentCache>;
  readonly #opened = new WeakMap<Archive, CachedArchive>();
  #cache: ContentCache | undefined;
  readonly #firstStart: Promise<unknown>;

  constructor(location: string | true, limit: number, warn: (warning: LoadoutError) => void) {
    this.#settings = [location, limit, warn];
    // Started early, to be ready for the first bundle. After a failure that bundle tries again.
    this.#firstStart = this.#start().catch(() => {});
  }

  async #start(): Promise<ContentCache> {
    const { ContentCache } = await loadDownloads();
    this.#cache ??= new ContentCache(...this.#settings);
    return this.#cache;
  }

  async open(source: HttpSource, context: OpenContext): Promise<Archive> {
    const { CachedUrl } = await loadDownloads();
    const opened = await new CachedUrl(await this.#start(), source, context).open();
    this.#opened.set(opened.archive, opened);
    return opened.archive;
  }

  /** Fetches all of a bundle for offline play. One that did not come through the cache needs nothing. */
  async download(bundle: { readonly archive: Archive }, options: JobOptions): Promise<void> {
    await this.#opened.get(bundle.archive)?.download(options);
  }

  /** Waits for what is still to be written. */
  async close(): Promise<void> {
    await this.#firstStart;
    await this.#cache?.store.close();
  }
}
