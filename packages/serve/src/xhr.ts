// An answered request is acted out on the object. Sending it to a blob: URL would be less code,
// but takes a trip to the browser's main process that costs half as much as the network's.

import { owned } from "@loadout/common";
import { override, shadow } from "./override.ts";
import { isRead, type Reply, replyTo } from "./reply.ts";
import { type Claim, claim, mayBeAtlas, noteFromServer } from "./sites.ts";
import { blobOf } from "./urls.ts";

/** What the platform's object does not tell about itself. */
interface Opened {
  readonly method: string;
  readonly claimed: Claim;
  readonly headers: [string, string][];
}

const opened = new WeakMap<XMLHttpRequest, Opened>();
const mimeTypes = new WeakMap<XMLHttpRequest, string>();
const mayBeAtlases = new WeakSet<XMLHttpRequest>();

export function hookXhr(): void {
  const { open, send, setRequestHeader, overrideMimeType } = XMLHttpRequest.prototype;
  override(XMLHttpRequest.prototype, {
    open(...args: [string, string | URL, boolean?]) {
      const [method, url, isAsync] = args;
      const claimed = isRead(method) && claim(url);
      opened.delete(this);
      if (mayBeAtlas(url)) mayBeAtlases.add(this);
      else mayBeAtlases.delete(this);
      if (claimed && (isAsync || args.length < 3)) opened.set(this, { method, claimed, headers: [] });
      else if (claimed) claimed.missed("synchronously");
      open.apply(this, args as never);
    },
    setRequestHeader(name, value) {
      setRequestHeader.call(this, name, value);
      opened.get(this)?.headers.push([name, value]);
    },
    overrideMimeType(type) {
      overrideMimeType.call(this, type);
      mimeTypes.set(this, type);
    },
    send(body) {
      const request = opened.get(this);
      const passOn = (): void => {
        if (mayBeAtlases.has(this)) this.addEventListener("loadend", noteAnswer, { once: true });
        send.call(this, body);
      };
      if (opened.delete(this)) void answer(this, request!, passOn);
      else passOn();
    },
  });
}

function noteAnswer(this: XMLHttpRequest): void {
  noteFromServer(this.responseURL, () => {
    const { response, responseType } = this;
    if (responseType === "document") return new Blob([new XMLSerializer().serializeToString(response)]);
    return new Blob([responseType === "json" ? JSON.stringify(response) : response]);
  });
}

/** Takes the object through the states and events of a request. */
async function answer(
  xhr: XMLHttpRequest,
  { method, claimed, headers }: Opened,
  passOn: () => void,
): Promise<void> {
  const reading = new AbortController();
  const { signal } = reading;
  const timer = xhr.timeout && setTimeout(fail, xhr.timeout, "timeout");
  let state = 1;
  let hasStarted = false;
  let hideReply: (() => void) | undefined;

  const emit = (type: string, loaded = 0, total = loaded): unknown =>
    xhr.dispatchEvent(new ProgressEvent(type, { lengthComputable: total > 0, loaded, total }));
  const enter = (next: number): void => {
    state = next;
    xhr.dispatchEvent(new Event("readystatechange"));
  };
  function cancel(): void {
    clearTimeout(timer);
    reading.abort();
    hideReply?.();
  }
  function fail(type: string): void {
    cancel();
    // "loadstart" is held back until it is known that the platform will not send its own.
    if (!hasStarted) emit("loadstart");
    enter(4);
    emit(type);
    emit("loadend");
  }
  const handBack = shadow(xhr, {
    get readyState() {
      return state;
    },
    abort() {
      if (state % 4) fail("abort");
      cancel();
      state = 0;
    },
    open(...args: unknown[]) {
      cancel();
      handBack();
      xhr.open(...(args as [string, string]));
      // The platform's object has been open all along, so it sees no change.
      if (state !== 1) enter(1);
    },
  });

  const credentials = xhr.withCredentials ? "include" : undefined;
  const reply = await replyTo(claimed, method, { headers, credentials, signal });
  clearTimeout(timer);
  if (signal.aborted) return;
  if (!reply) {
    handBack();
    return passOn();
  }
  const size = reply.body.length;
  const total = +reply.headers["content-length"]!;
  hasStarted = true;
  const steps = [
    () => emit("loadstart"),
    () => {
      hideReply = shadow(xhr, propertiesOf(xhr, reply, claimed.url));
      enter(2);
    },
    () => size && enter(3),
    () => size && emit("progress", size),
    () => enter(4),
    () => emit("load", size, total),
  ];
  // Any listener may abort the request, or open the next.
  for (const step of steps) {
    if (signal.aborted) return;
    step();
  }
  emit("loadend", size, total);
}

function propertiesOf(xhr: XMLHttpRequest, reply: Reply, responseURL: string): Partial<XMLHttpRequest> {
  const { status, statusText, headers, body } = reply;
  const type = mimeTypes.get(xhr) ?? headers["content-type"]!;
  const kind = xhr.responseType;
  const charset =
    /charset=([\w-]+)/.exec(type)?.[1] ?? (body[0] === 0xff && body[1] === 0xfe ? "utf-16" : "utf-8");
  const text = (): string => new TextDecoder(charset).decode(body);
  const parse = (): Document | null => {
    const markup = /xml/.test(type) ? "text/xml" : kind && /html/.test(type) && "text/html";
    // A worker has no parser.
    const parsed = markup && globalThis.DOMParser && new DOMParser().parseFromString(text(), markup);
    return parsed && !parsed.querySelector("parsererror") ? parsed : null;
  };
  let response: unknown = null;
  try {
    if (kind === "arraybuffer") response = owned(body).buffer;
    else if (kind === "blob") response = blobOf({ bytes: body, type });
    else if (kind === "document") response = parse();
    else response = kind === "json" ? JSON.parse(text()) : text();
  } catch {
    // The platform gives null for JSON that does not parse.
  }
  return {
    status,
    statusText,
    responseURL,
    response,
    // For other response types these two throw, as the platform's own getters do.
    ...(typeof response === "string" && kind !== "json" && { responseText: response }),
    ...((!kind || kind === "document") && { responseXML: kind ? (response as Document) : parse() }),
    getResponseHeader: (name) => new Headers(headers).get(name),
    getAllResponseHeaders: () =>
      Object.entries(headers)
        .map((pair) => `${pair.join(": ")}\r\n`)
        .join(""),
  };
}
