import type { Bytes } from "@loadout/common";
import type { Claim } from "./sites.ts";

/** What a static server would answer. It is a `ResponseInit` too. */
export interface Reply {
  readonly status: number;
  readonly statusText: string;
  readonly headers: Record<string, string>;
  readonly body: Bytes;
}

/** Whether a static server answers this method with the file. */
export const isRead = (method: string): boolean => /^(get|head)$/i.test(method);

/** Answers a GET or HEAD request, with one byte range if it asks for one. */
export async function replyTo(
  claim: Claim,
  method: string,
  { headers: asked, credentials, signal }: RequestInit,
): Promise<Reply | undefined> {
  const others = new Headers(asked);
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(`${others.get("range")}`) ?? [];
  others.delete("range");
  const file = await claim.read(signal ?? undefined, { headers: others, credentials });
  if (!file) return;

  let [status, statusText, body] = [200, "OK", file.bytes];
  const size = body.length;
  const headers: Reply["headers"] = { "accept-ranges": "bytes", "content-length": "" };
  if (first || last) {
    const start = first ? +first : Math.max(size - +last!, 0);
    body = body.slice(start, first && last ? +last + 1 : size);
    [status, statusText] = body.length ? [206, "Partial Content"] : [416, "Range Not Satisfiable"];
    headers["content-range"] = `bytes ${body.length ? `${start}-${start + body.length - 1}` : "*"}/${size}`;
  }
  headers["content-length"] = `${body.length}`;
  headers["content-type"] = file.type;
  return { status, statusText, headers, body: /head/i.test(method) ? body.slice(0, 0) : body };
}
