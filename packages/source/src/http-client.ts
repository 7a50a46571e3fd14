import type { Bytes } from "@loadout/common";
import { checkAmount, describe, LoadoutError, onAbort, unlessAborted } from "@loadout/common";

/** How a bundle's URL is requested. */
export interface RequestOptions {
  /** Sent with every request. */
  readonly headers?: Record<string, string> | [string, string][] | Headers;
  /** As for `fetch`. */
  readonly credentials?: "omit" | "same-origin" | "include";
  /** Milliseconds without a byte after which a request is made again. Default 15,000; 0 is no limit. */
  readonly timeout?: number;
  /** Further tries after a transient failure. The count starts anew when bytes arrive. Default 5. */
  readonly retries?: number;
}

/** A reply whose body has not been read. */
export interface Reply {
  readonly response: Response;
  /** Throws when the connection stalls or drops. Leaving it early closes the connection. */
  readonly body: AsyncGenerator<Bytes>;
  /** The first chunk of the body, which `body` still gives. */
  peek(): Promise<Bytes | undefined>;
  /** Makes another signal the one that cancels it. */
  follow(signal: AbortSignal | undefined): void;
  discard(): void;
}

const LONGEST_WAIT_MS = 60_000;

/** Counts the chunks that have arrived from any host. */
let chunkCount = 0;

/** A transient refusal, with the wait that the host asks for. */
export class Busy extends Error {
  readonly waitMs: number;

  constructor({ status, headers }: Response) {
    super(`HTTP ${status}`);
    const after = headers.get("retry-after") ?? "";
    this.waitMs = (/^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now()) || 0;
  }
}

/** Leaves out the query, the fragment and the user, which may hold secrets. */
export function labelOf(url: URL): string {
  return url.protocol === "data:" ? "data:" : `${url.protocol}//${url.host}${url.pathname}`;
}

/** What Node's `fetch` throws may have the URL or the host's reply among its properties. */
export function withoutSecrets(error: unknown): Error {
  const inner = ((error as Error).cause ?? error) as { code?: string };
  return new Error(describe(inner) || inner.code);
}

export function refusal(label: string, { status }: Response): LoadoutError {
  const missing = status === 404 || status === 410;
  const advice = missing ? "Check the URL" : "Check the request's headers and credentials";
  return new LoadoutError(missing ? "not-found" : "network", `${label} answered HTTP ${status}. ${advice}.`);
}

/** Requests for one URL, with time-outs and back-off. */
export class HttpClient {
  readonly url: URL;
  readonly label: string;
  readonly timeout: number;
  readonly retries: number;
  readonly #options: RequestOptions;
  /** Whether the URL is not HTTP's, but such as `file:` or an extension's, where trying again changes nothing. */
  readonly isLocal: boolean;
  readonly #closing = new AbortController();
  /** Whether the host lets a page of another origin send `Cache-Control`. Not known until a request has shown it. */
  #allowsCacheControl: boolean | undefined;

  constructor(url: URL, options: RequestOptions) {
    this.url = url;
    this.label = labelOf(url);
    this.#options = options;
    this.isLocal = !url.protocol.startsWith("http");
    // A timer that is set for longer fires at once.
    this.timeout = Math.min(checkAmount("timeout", options.timeout ?? 15_000) || 2e9, 2e9);
    this.retries = checkAmount("retries", options.retries ?? 5);
    try {
      new Request(url, { headers: options.headers });
    } catch {
      // The platform's own message would quote the URL or the header.
      throw new LoadoutError(
        "bad-argument",
        `${this.label}: a header is malformed, or the URL has a password.`,
      );
    }
  }

  /** Makes one request. A `LoadoutError` is final; anything else that it throws is transient. */
  async send(signal: AbortSignal | undefined, range?: string, method = "GET"): Promise<Reply> {
    this.#closing.signal.throwIfAborted();
    const { timeout } = this;
    const connection = new AbortController();
    const abort = (): void => connection.abort();
    const forget = onAbort(this.#closing.signal, abort);
    let unfollow = onAbort(signal, abort);
    const follow = (next: AbortSignal | undefined): void => {
      unfollow();
      unfollow = onAbort(next, abort);
    };
    const release = (): void => {
      unfollow();
      forget();
    };
    const discard = (): void => {
      release();
      abort();
    };
    // A browser queues requests behind its few connections, so one may wait as long as others get bytes.
    const inTime = <T>(work: Promise<T>, mayBeQueued?: boolean): Promise<T> => {
      let seen = chunkCount;
      const timer = setInterval(() => {
        if (!mayBeQueued || seen === chunkCount)
          connection.abort(new Error(`nothing came for ${timeout} ms`));
        seen = chunkCount;
      }, timeout);
      return unlessAborted(work, connection.signal).finally(() => clearInterval(timer));
    };
    let reader: ReadableStreamDefaultReader<Bytes> | undefined;
    let peeked: Promise<ReadableStreamReadResult<Bytes>> | undefined;
    const peek = async (): Promise<Bytes | undefined> =>
      reader && (await (peeked ??= inTime(reader.read()))).value;
    async function* read(): AsyncGenerator<Bytes> {
      let end = discard;
      try {
        while (reader) {
          const next = await (peeked ?? inTime(reader.read()));
          peeked = undefined;
          if (next.done) break;
          chunkCount++;
          yield next.value;
        }
        end = release;
      } finally {
        end();
      }
    }

    try {
      const response = await inTime(this.#fetch(method, range, connection.signal), true);
      const { status } = response;
      if (status >= 500 || [408, 425, 429].includes(status)) throw new Busy(response);
      if (!response.ok && !(range && status === 416)) throw refusal(this.label, response);
      reader = response.body?.getReader();
      return { response, body: read(), peek, follow, discard };
    } catch (error) {
      discard();
      throw error;
    }
  }

  /** Goes past the browser's own cache, which may join ranges of two versions and makes requests take turns. */
  async #fetch(method: string, range: string | undefined, signal: AbortSignal): Promise<Response> {
    const headers = new Headers(this.#options.headers);
    const origin = globalThis.location?.origin ?? this.url.origin;
    const needsPreflight = origin !== this.url.origin && !headers.keys().next().done;
    if (range) headers.set("range", range);
    // `serve` lets a request with this mark pass. It would otherwise wait for the `register` that makes it.
    const init = { method, headers, credentials: this.#options.credentials, signal, fromLoadout: true };
    // With "no-store", Chromium repeats the preflight for every request. The header does the same job without that.
    if (needsPreflight && range && this.#allowsCacheControl !== false) {
      try {
        const response = await fetch(this.url, {
          ...init,
          headers: [...headers, ["cache-control", "no-cache"]],
        });
        this.#allowsCacheControl = true;
        return response;
      } catch (error) {
        if (this.#allowsCacheControl || signal.aborted) throw error;
        this.#allowsCacheControl = false;
      }
    }
    return fetch(this.url, { ...init, cache: "no-store" });
  }

  /** Waits before the next try after `failures` in a row, or throws if there is to be none. */
  async backOff(error: unknown, failures: number, signal: AbortSignal | undefined): Promise<void> {
    signal?.throwIfAborted();
    this.#closing.signal.throwIfAborted();
    if (error instanceof LoadoutError) throw error;
    if (this.isLocal) {
      const reason = "it is missing, or this page may not fetch such URLs";
      const advice = "Serve the game over HTTP, or pass the bundle as a File or as bytes";
      throw new LoadoutError("io", `cannot read ${this.label}: ${reason}. ${advice}.`, {
        cause: withoutSecrets(error),
      });
    }
    const asked = error instanceof Busy ? error.waitMs : 0;
    if (failures > this.retries || asked > LONGEST_WAIT_MS) {
      const advice = "Check the connection and the host's CORS headers";
      const cause = withoutSecrets(error);
      throw new LoadoutError("network", `cannot download ${this.label}: ${cause.message}. ${advice}.`, {
        cause,
      });
    }
    let timer: ReturnType<typeof setTimeout> | undefined;
    const wait = new Promise((resolve) => {
      timer = setTimeout(resolve, Math.max(asked, Math.min(2 ** failures, 100) * (40 + Math.random() * 20)));
    });
    await unlessAborted(unlessAborted(wait, signal), this.#closing.signal).finally(() => clearTimeout(timer));
  }

  close(reason: unknown): void {
    this.#closing.abort(reason);
  }
}
