/** The body's length, if the reply states one that compression on the way has not changed. */
export function statedLength({ headers }: Response): number | undefined {
  const length = headers.get("content-length");
  return length === null || isEncoded(headers) ? undefined : Number(length);
}

export function isEncoded(headers: Headers): boolean {
  return (headers.get("content-encoding") ?? "identity") !== "identity";
}

/** Tells versions of a file apart. Hosts weaken or extend an ETag when they compress a reply. */
export function versionOf({ headers }: Response): string | undefined {
  const tag = headers.get("etag")?.replace(/^W\/|"|-(gzip|br|zstd)\b/g, "");
  return tag ?? headers.get("last-modified") ?? undefined;
}
