import {
  type Archive,
  fetchIndex,
  HEADER_SIZE,
  INTEGRITY_PREFIX,
  type JobOptions,
  type OpenContext,
  openIndex,
  openSource,
  parseIndex,
  readHeader,
  SeekableArchive,
  SourceBlocks,
} from "@loadout/archive";
import { type Bytes, collect, fromBase64, hashOf, LoadoutError, toBase64 } from "@loadout/common";
import {
  Busy,
  type HttpSource,
  replaced,
  Spool,
  statedLength,
  versionOf,
  WebPageError,
  withoutSecrets,
} from "@loadout/source";
import { CachedBlocks } from "./cached-blocks.ts";
import { type ContentCache, contentKey } from "./content-cache.ts";
import { type FileCopy, readVisit, type Visit, visitKey, writeVisit } from "./visits.ts";

export interface CachedArchive {
  readonly archive: Archive;
  /** Puts all of it into the cache. */
  download(options: JobOptions): Promise<void>;
}

const PART = 2 ** 20;
const OFFLINE = Symbol();

/** Opens a URL through the cache: asks the host only whether it changed, and does without the host if need be. */
export class CachedUrl {
  readonly #cache: ContentCache;
  readonly #source: HttpSource;
  readonly #context: OpenContext;
  #key = "";
  #last: Visit = {};

  constructor(cache: ContentCache, source: HttpSource, context: OpenContext) {
    this.#cache = cache;
    this.#source = source;
    this.#context = context;
  }

  async open(): Promise<CachedArchive> {
    const source = this.#source;
    // The hash of a whole file names it better than a URL, whose signature may change at every visit.
    const { fileHash } = this.#context;
    this.#key = await visitKey(fileHash ?? source.client.url.href);
    this.#cache.store.vital.add(this.#key);
    this.#last = await readVisit(this.#cache.store, this.#key);
    const { header, file, partial } = this.#last;
    const known = header ? await this.#reopenBlocks(header) : file && (await this.#reopenFile(file));
    if (known) return known;

    const head = await source.read(0, HEADER_SIZE);
    const archive = source.remote && fileHash === undefined && (await this.#openBlocks(toBase64(head)));
    if (archive) return archive;
    // Without a version, only a download in one piece is sure to be of one file.
    if (source.version === undefined) await source.size();
    // A URL that is signed for GET refuses HEAD, so the copy may be current after all.
    const current = [file, partial].find((copy) => copy && matches(copy, source.version, source.knownSize));
    return this.#openFile(current ?? { parts: [] });
  }

  #remember(visit: Visit): Promise<void> {
    this.#last = visit;
    return writeVisit(this.#cache.store, this.#key, visit);
  }

  /** Gives nothing when the host refuses. A game that can start from the cache waits one time-out at most. */
  async #ask<T>(question: (signal: AbortSignal) => Promise<T>): Promise<T | typeof OFFLINE | undefined> {
    const { client, label } = this.#source;
    const signal = AbortSignal.timeout(client.timeout);
    for (let failures = 1; ; failures++) {
      try {
        return await question(signal);
      } catch (error) {
        // A login page in place of the bundle is one more way of being offline.
        if (error instanceof LoadoutError && !(error instanceof WebPageError)) return undefined;
        // One broken connection may be an idle one that the host has closed. A busy host is reachable.
        const again = failures === 1 || error instanceof Busy;
        const waited = again && (await client.backOff(error, failures, signal).then(yes, no));
        if (waited) continue;
        const message = `${label} cannot be reached, so its cached copy is used.`;
        this.#context.warn(new LoadoutError("network", message, { cause: withoutSecrets(error) }));
        return OFFLINE;
      }
    }
  }

  async #reopenBlocks(known: string): Promise<CachedArchive | undefined> {
    const { downloaded } = this.#last;
    const { indexHash } = this.#context;
    const pinned = [known, downloaded].find(
      (it) => it && readHeader(fromBase64(it))?.indexHash === indexHash,
    );
    if (pinned) return this.#openBlocks(pinned);
    // The header holds the hash of the index, so these few bytes tell of any change, whatever the host's ETags.
    const askForHeader = async (signal: AbortSignal): Promise<string | undefined> => {
      const reply = await this.#source
        .send(signal, `bytes=0-${HEADER_SIZE - 1}`)
        .catch(async (error: unknown) => {
          if (!(error instanceof TypeError)) throw error;
          // A host that has begun to compress ranges fails so too, and is not offline.
          return this.#source.client.send(signal, undefined, "HEAD");
        });
      const { response, body, discard } = reply;
      if (response.status === 206 && statedLength(response) === HEADER_SIZE)
        return toBase64(await collect(body));
      discard();
      return undefined;
    };
    const current = indexHash === undefined ? await this.#ask(askForHeader) : undefined;
    if (current !== OFFLINE) return current === undefined ? undefined : this.#openBlocks(current);
    // An update that has only begun must not take away the version that was downloaded for offline play.
    const older = downloaded !== undefined && downloaded !== known && !(await this.#hasAllBlocks(known));
    return this.#openBlocks(older && (await this.#hasAllBlocks(downloaded)) ? downloaded : known);
  }

  async #hasAllBlocks(head: string): Promise<boolean> {
    const header = readHeader(fromBase64(head));
    const bytes = header && (await this.#cache.getContent(header.indexHash));
    if (!bytes) return false;
    const index = parseIndex(bytes, 0, this.#source.label, this.#context);
    return (await this.#cache.hasBlocks(index.blocks.map(index.hashOf))).every(Boolean);
  }

  /** Gives nothing when the header is not that of a seekable bundle. */
  async #openBlocks(head: string): Promise<CachedArchive | undefined> {
    const header = readHeader(fromBase64(head));
    if (!header) return undefined;
    const [cache, source, context] = [this.#cache, this.#source, this.#context];
    const index = await openIndex(source, header, context, async () => {
      const kept = await cache.getContent(header.indexHash);
      if (kept) return kept;
      const fetched = await fetchIndex(source, header, context, true);
      await cache.putContent(header.indexHash, fetched.slice());
      return fetched;
    });
    if (!index) return undefined;
    const indexKey = contentKey(header.indexHash);
    cache.store.vital.add(indexKey);
    if (head !== this.#last.header) await this.#remember({ header: head, downloaded: this.#last.downloaded });
    const check = context.indexHash === undefined ? "hash" : "integrity";
    const blocks = new CachedBlocks(cache, index, new SourceBlocks(source, index, check));
    return {
      archive: new SeekableArchive(source, index, blocks, context),
      download: async (options) => {
        await blocks.download(source.label, options);
        await this.#remember({ header: head, downloaded: head });
        await cache.checkKept(source.label, [this.#key, indexKey]);
      },
    };
  }

  async #reopenFile(file: FileCopy): Promise<CachedArchive | undefined> {
    const isCurrent = async (signal: AbortSignal): Promise<boolean> => {
      const { response, discard } = await this.#source.client.send(signal, undefined, "HEAD");
      discard();
      // CORS hides whether the length is that of a compressed reply.
      const size = response.type === "cors" ? undefined : statedLength(response);
      if (matches(file, versionOf(response), size)) return true;
      // Only the first bytes tell a new version from a login page. They are kept for the download.
      await this.#source.read(0, HEADER_SIZE, { signal }).catch((error: unknown) => {
        if (error instanceof WebPageError) throw error;
      });
      return false;
    };
    const pinned = integrityOf(this.#context) !== undefined && integrityOf(this.#context) === file.integrity;
    return pinned || (await this.#ask(isCurrent)) ? this.#openFile(file) : undefined;
  }

  /** Gives the parts that the cache has, then downloads and keeps the rest. It lists them all in `parts`. */
  async *#stream(copy: FileCopy, parts: string[], signal: AbortSignal): AsyncGenerator<Bytes> {
    const source = this.#source;
    let at = 0;
    for (const hash of copy.parts) {
      const bytes = await this.#cache.getContent(hash);
      if (!bytes || (bytes.length < PART && at + bytes.length !== copy.size)) break;
      parts.push(hash);
      at += bytes.length;
      this.#context.progress(at, copy.size ?? source.knownSize);
      yield bytes;
    }
    if (at === copy.size) return;
    const keep = async (bytes: Bytes): Promise<void> => {
      const hash = await hashOf(bytes);
      // What is fetched again must be what was lost, or two versions would mix.
      if (hash !== (copy.parts[parts.length] ?? hash)) throw replaced(source.label);
      parts.push(hash);
      await this.#cache.putContent(hash, bytes);
      // Noted as it goes, so that an interrupted download resumes.
      if (copy.size === undefined && parts.length % Math.ceil(parts.length / 64) === 0) {
        await this.#remember({ ...this.#last, partial: { parts, version: source.version } });
      }
    };
    let part = new Uint8Array(PART);
    for await (let chunk of source.stream(at, Number.POSITIVE_INFINITY, { signal })) {
      yield chunk;
      while (chunk.length > 0) {
        const taken = chunk.subarray(0, PART - (at % PART));
        part.set(taken, at % PART);
        at += taken.length;
        chunk = chunk.subarray(taken.length);
        if (at % PART !== 0) continue;
        await keep(part);
        part = new Uint8Array(PART);
      }
      this.#context.progress(at, source.knownSize);
    }
    if (at % PART !== 0) await keep(part.slice(0, at % PART));
  }

  async #openFile(copy: FileCopy): Promise<CachedArchive> {
    const source = this.#source;
    const { label } = source;
    const context = this.#context;
    const parts: string[] = [];
    const spool = context.track(new Spool(label, (signal) => this.#stream(copy, parts, signal), context));
    try {
      const size = await spool.size();
      const archive = await openSource(spool, context);
      const version = source.version ?? copy.version;
      await this.#remember({ file: { parts, size, version, integrity: integrityOf(this.#context) } });
      await source.close();
      const download = async ({ onProgress }: JobOptions): Promise<void> => {
        this.#cache.checkRoom(label, size);
        await this.#cache.checkKept(label, [this.#key, ...parts.map(contentKey)]);
        onProgress?.({ loaded: size, total: size });
      };
      return { archive, download };
    } catch (error) {
      const code = error instanceof LoadoutError ? error.code : "io";
      if (code === "network" || code === "closed") throw error;
      // A bad download is not resumed. The last good copy stays, unless it can no longer be completed.
      const lost = code === "changed" && copy === this.#last.file;
      await this.#remember(lost ? {} : { ...this.#last, partial: undefined });
      throw error;
    }
  }
}

const integrityOf = ({ fileHash, indexHash }: OpenContext): string | undefined =>
  indexHash === undefined ? fileHash : INTEGRITY_PREFIX + indexHash;

const yes = (): boolean => true;
const no = (): boolean => false;

/** Whether a copy is of the file that the host has now. */
function matches(copy: FileCopy, version: string | undefined, size: number | undefined): boolean {
  return version !== undefined && version === copy.version && (size ?? copy.size) === (copy.size ?? size);
}
