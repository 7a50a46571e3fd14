import { type Bytes, closed, collect, onDemand } from "@loadout/common";
import type { SourceContext } from "./context.ts";
import type { HttpClient, Reply } from "./http-client.ts";
import { isEncoded, statedLength, versionOf } from "./http-headers.ts";
import { type Cancellable, Source } from "./source.ts";
import { looksLikeWebPage, WebPageError } from "./web-page.ts";

const loadDownload = onDemand(() => import("./whole-download.ts"));

/** Holds the index of a bundle of some thousands of files, so that one request opens it. */
export const REMOTE_HEAD = 64 * 1024;
const SMALL_REPLY = 4096;

/** A URL, read by range where the host allows it, and otherwise through one whole download. */
export class HttpSource extends Source {
  readonly client: HttpClient;
  /** The ETag or date of the first reply. */
  version: string | undefined;
  readonly #context: SourceContext;
  /** The first bytes, kept from the read that told the format. */
  #head: Bytes | undefined;
  #whole: Promise<Source> | undefined;
  /** Whether a range has arrived that a compressing host would have compressed. */
  #sendsPlainRanges = false;
  /** Whether the host gives a range with status 200, as `file:`, an extension's pages and Android's WebView do. */
  #rangesHave200 = false;

  constructor(client: HttpClient, context: SourceContext) {
    super(client.label);
    this.client = client;
    this.#context = context;
  }

  override get remote(): boolean {
    return !this.#whole;
  }

  read(offset: number, length: number, options?: Cancellable): Promise<Bytes> {
    return collect(this.stream(offset, offset + length, options));
  }

  override async keepHead(length: number): Promise<void> {
    if (this.remote && length > (this.#head?.length ?? 0)) this.#head = await this.read(0, length);
  }

  override async size(): Promise<number> {
    // With neither a version nor checksums, ranges of two files could not be told apart.
    const safe = this.checksummed || this.version !== undefined || this.#head?.length === this.knownSize;
    if (this.knownSize === undefined || !safe) this.#downloadWhole();
    if (this.#whole) this.knownSize = await (await this.#whole).size();
    return this.knownSize!;
  }

  override async *stream(start: number, end: number, options?: Cancellable): AsyncGenerator<Bytes> {
    const signal = options?.signal;
    if (start === 0 && !this.#head) {
      // Held back until the reply has shown that the host's ranges can be believed.
      const head = await collect(this.#ranges(0, Math.min(end, REMOTE_HEAD), signal));
      if (this.remote) this.#head = head;
    }
    const kept = this.#head?.slice(start, end);
    if (kept?.length) yield kept;
    const at = yield* this.#ranges(start + (kept?.length ?? 0), end, signal);
    if (this.#whole) yield* (await this.#whole).stream(at, end, options);
  }

  /** Goes on after a break. Returns how far it came, which is short when a whole download takes over. */
  async *#ranges(at: number, end: number, signal: AbortSignal | undefined): AsyncGenerator<Bytes, number> {
    const { client } = this;
    for (let failures = 0; this.remote && at < Math.min(end, this.knownSize ?? end); ) {
      const from = at;
      try {
        const reply = await this.#requestRange(at, end, signal);
        if (!reply) continue;
        const stated = statedLength(reply.response);
        let received = 0;
        for await (const chunk of reply.body) {
          const wanted = chunk.subarray(0, end - at);
          received += chunk.length;
          at += wanted.length;
          this.#sendsPlainRanges ||= received > SMALL_REPLY;
          yield wanted;
          // Some hosts send on to the end of the file.
          if (at === end && received !== stated) break;
        }
        // CORS hides Content-Encoding, which then shows only as a body of another length.
        const isLengthWrong = stated !== undefined && stated <= end - from && received !== stated;
        if (isLengthWrong && reply.response.type === "cors") this.#downloadWhole();
        else if (received === 0) throw new Error("the reply was empty");
        // Where CORS hides Content-Range, a short but complete reply is the only sign of the end.
        else if (at < end) this.knownSize ??= at;
      } catch (error) {
        failures = at > from ? 1 : failures + 1;
        // Chromium fails a compressed reply to a range request just as it does a dropped connection.
        const mayBeCompressed = !this.#sendsPlainRanges && failures > Math.min(2, client.retries);
        // A host that gives ranges with 200 has no 416 either, and fails so for a range past the end.
        const mayBePastEnd = client.isLocal || this.#rangesHave200;
        const plain =
          error instanceof TypeError &&
          (mayBeCompressed || mayBePastEnd) &&
          (await this.send(signal).catch(() => {}));
        if (plain) this.#downloadWhole(plain);
        else await client.backOff(error, failures, signal);
      }
    }
    return at;
  }

  /** Gives nothing when the range is past the end, or when a whole download has taken over. */
  async #requestRange(
    start: number,
    end: number,
    signal: AbortSignal | undefined,
  ): Promise<Reply | undefined> {
    const last = Math.min(end, this.knownSize ?? end) - 1;
    const reply = await this.send(signal, `bytes=${start}-${Number.isFinite(last) ? last : ""}`);
    const { status, headers } = reply.response;
    const [, first = start, total] = /(\d+)-\d+\/(\d+)?/.exec(headers.get("content-range") ?? "") ?? [];
    if (status === 206 && !isEncoded(headers) && Number(first) === start) {
      if (total) this.knownSize ??= Number(total);
      return reply;
    }
    if (status === 200) {
      this.#rangesHave200 ||= await this.#isUnmarkedRange(reply, last + 1 - start, signal);
      if (this.#rangesHave200) return reply;
      this.knownSize ??= statedLength(reply.response);
      this.#downloadWhole(reply);
      return undefined;
    }
    reply.discard();
    if (status === 416) this.knownSize = Math.min(start, this.knownSize ?? start);
    else this.#downloadWhole();
    return undefined;
  }

  /** Whether a reply with status 200 is the range that was asked for, and not the whole file. */
  async #isUnmarkedRange(reply: Reply, length: number, signal: AbortSignal | undefined): Promise<boolean> {
    const stated = statedLength(reply.response);
    if (stated === undefined ? !this.client.isLocal : stated !== length) return false;
    // It could be either, but no bundle has just one byte.
    let probe: Reply | undefined;
    try {
      probe = await this.client.send(signal, "bytes=1-1");
      return (statedLength(probe.response) ?? (await probe.peek())?.length) === 1;
    } catch (error) {
      reply.discard();
      throw error;
    } finally {
      probe?.discard();
    }
  }

  /** Makes one request, and notices when the reply is of another file than the first was. */
  async send(signal: AbortSignal | undefined, range?: string): Promise<Reply> {
    const reply = await this.client.send(signal, range);
    const { response } = reply;
    const startsAtZero = response.status === 200 ? !this.#rangesHave200 : range?.startsWith("bytes=0-");
    if (startsAtZero && (response.headers.get("content-type") ?? "html").includes("html"))
      await this.#refuseWebPage(reply);
    const total = /\/(\d+)/.exec(response.headers.get("content-range") ?? "")?.[1];
    const version = response.ok ? versionOf(response) : undefined;
    this.version ??= version;
    const resized = total !== undefined && Number(total) !== (this.knownSize ?? Number(total));
    if (resized || (version ?? this.version) !== this.version) {
      if (!this.checksummed) reply.discard();
      this.noteChange();
    }
    return reply;
  }

  async #refuseWebPage(reply: Reply): Promise<void> {
    try {
      const start = await reply.peek();
      if (start && looksLikeWebPage(start))
        throw new WebPageError(this.label, this.checksummed || !!this.#head);
    } catch (error) {
      reply.discard();
      throw error;
    }
  }

  #downloadWhole(reply?: Reply): void {
    if (this.#whole) reply?.discard();
    // The download serves every later read, so the read that started it may no longer cancel it.
    else reply?.follow(undefined);
    this.#whole ??= loadDownload().then(
      ({ download }) => download(this, this.#head, reply, this.#context),
      (error: unknown) => {
        reply?.discard();
        this.#whole = undefined;
        throw error;
      },
    );
  }

  override async close(): Promise<void> {
    this.client.close(closed(this.label));
    await (await this.#whole?.catch(() => {}))?.close();
  }
}
