import { LoadoutError } from "@loadout/errors";
import { sha256 } from "#hash";
import type { Archive, JobOptions, OpenContext } from "../archive.ts";
import { type Bytes, collect, concat, fromBase64, toBase64 } from "../bytes.ts";
import { openSeekable } from "../formats/seekable.ts";
import { HEADER_SIZE, readHeader } from "../formats/seekable-layout.ts";
import { type HttpSource, statedLength, versionOf } from "../sources/http.ts";
import type { Source } from "../sources/source.ts";
import { Spool } from "../sources/spool.ts";
import type { ContentCache } from "./content-cache.ts";

export type OpenSource = (source: Source, context: OpenContext) => Promise<Archive>;

/** What a URL held at the last visit: a seekable bundle's header, or any other file as hashed parts. */
interface Visit {
  readonly header?: string;
  readonly parts?: readonly string[];
  readonly version?: string | undefined;
  /** Set once all parts are there and have opened. */
  readonly size?: number;
  readonly integrity?: string | undefined;
}

const PART = 2 ** 20;
/** A game that could start from the cache does not wait long for its host. */
const PATIENCE_MS = 5000;
const hashOf = async (bytes: Bytes): Promise<string> => toBase64(await sha256(bytes));

/** Opens a URL through the cache: asks the host only whether it changed, and does without the host if need be. */
export class CachedUrl {
  readonly #cache: ContentCache;
  readonly #source: HttpSource;
  readonly #context: OpenContext;
  #key = "";

  constructor(cache: ContentCache, source: HttpSource, context: OpenContext) {
    this.#cache = cache;
    this.#source = source;
    this.#context = context;
  }

  async open(integrity: string | undefined, open: OpenSource): Promise<Archive> {
    const source = this.#source;
    // Hashed, because the query may hold a secret.
    this.#key = `u${await hashOf(new TextEncoder().encode(source.client.url.href))}`;
    const last = await this.#recall();
    const pinned = integrity !== undefined && integrity === last.integrity;
    if (last.size !== undefined && (pinned || (await this.#isCurrent(last)))) {
      source.version = pinned ? undefined : last.version;
      return this.#openWhole(last, integrity, open);
    }
    const known = last.header === undefined ? undefined : fromBase64(last.header);
    const head =
      (known && (pinned ? known : await this.#currentHead(known))) ?? (await source.read(0, HEADER_SIZE));
    const needsWhole = integrity !== undefined && this.#context.indexHash === undefined;
    const header = source.remote && !needsWhole && readHeader(head);
    const archive = header && (await openSeekable(source, header, this.#context));
    if (archive) {
      await this.#remember({ header: toBase64(head), integrity });
      return archive;
    }
    const resumable =
      last.size === undefined && last.version !== undefined && last.version === source.version;
    return this.#openWhole(resumable ? last : {}, integrity, open);
  }

  async #recall(): Promise<Visit> {
    const stored = await this.#cache.store.get(this.#key);
    if (!(stored instanceof Uint8Array)) return {};
    const json = stored.slice(32);
    const sound = toBase64(stored.subarray(0, 32)) === (await hashOf(json));
    return sound ? (JSON.parse(new TextDecoder().decode(json)) as Visit) : {};
  }

  async #remember(visit: Visit): Promise<void> {
    const json = new TextEncoder().encode(JSON.stringify(visit));
    await this.#cache.store.put(this.#key, concat([await sha256(json), json]));
  }

  /** Asks the host twice at most. Gives `offline` when it cannot be reached, and nothing when it refuses. */
  async #ask<T>(question: (signal: AbortSignal) => Promise<T>, offline: T): Promise<T | undefined> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    try {
      return await question(signal).catch((error: unknown) => {
        if (error instanceof LoadoutError) throw error;
        return question(signal);
      });
    } catch (cause) {
      if (cause instanceof LoadoutError) return undefined;
      const message = `${this.#source.label} cannot be reached, so its cached copy is used.`;
      this.#context.warn(new LoadoutError("network", message, { cause }));
      return offline;
    }
  }

  /** The header holds the hash of the index, so these few bytes tell of any change, whatever the host's ETags. */
  #currentHead(known: Bytes): Promise<Bytes | undefined> {
    return this.#ask(async (signal) => {
      const reply = await this.#source.send(signal, `bytes=0-${HEADER_SIZE - 1}`);
      if (reply.response.status === 206 && statedLength(reply.response) === HEADER_SIZE) {
        const head = await collect(reply.body);
        return readHeader(head) ? head : undefined;
      }
      reply.discard();
      return undefined;
    }, known);
  }

  #isCurrent({ version, size }: Visit): Promise<boolean | undefined> {
    return this.#ask(async (signal) => {
      const { response, discard } = await this.#source.client.send(signal, undefined, "HEAD");
      discard();
      const resized = response.type !== "cors" && (statedLength(response) ?? size) !== size;
      return version !== undefined && versionOf(response) === version && !resized;
    }, true);
  }

  /** Gives the parts that the cache has, then downloads and keeps the rest. `parts` is brought up to date. */
  async *#stream(parts: string[], size: number | undefined, signal?: AbortSignal): AsyncGenerator<Bytes> {
    let at = 0;
    for (const [index, hash] of parts.entries()) {
      const bytes = await this.#cache.getContent(hash);
      if (!bytes || (bytes.length < PART && at + bytes.length !== size)) {
        parts.length = index;
        break;
      }
      at += bytes.length;
      yield bytes;
    }
    if (at === size) return;
    const keep = async (bytes: Bytes): Promise<void> => {
      parts.push(await hashOf(bytes));
      await this.#cache.putContent(parts.at(-1)!, bytes);
      // Noted as it goes, so that an interrupted download resumes.
      if (size === undefined && parts.length % Math.ceil(parts.length / 64) === 0) {
        await this.#remember({ parts, version: this.#source.version });
      }
    };
    let part = new Uint8Array(PART);
    for await (let chunk of this.#source.stream(at, Number.POSITIVE_INFINITY, { signal })) {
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
      this.#context.progress(at, this.#source.knownSize);
    }
    if (at % PART !== 0) await keep(part.slice(0, at % PART));
  }

  async #openWhole(last: Visit, integrity: string | undefined, open: OpenSource): Promise<Archive> {
    const { label } = this.#source;
    const context = this.#context;
    const parts = [...(last.parts ?? [])];
    const copy = context.track(new Spool(label, (signal) => this.#stream(parts, last.size, signal), context));
    try {
      const size = await copy.size();
      const archive = await open(copy, { ...context, cache: undefined });
      await this.#remember({ parts, size, version: this.#source.version ?? last.version, integrity });
      await this.#source.close();
      const download = async ({ onProgress }: JobOptions): Promise<void> => {
        this.#cache.checkRoom(label, size);
        await this.#cache.checkContentKept(label, parts);
        onProgress?.({ loaded: size, total: size });
      };
      return Object.assign(archive, { download });
    } catch (error) {
      // A bad file is not kept for the next visit; an interrupted download is.
      const interrupted = error instanceof LoadoutError && ["network", "closed"].includes(error.code);
      if (!interrupted) await this.#remember({});
      throw error;
    }
  }
}
