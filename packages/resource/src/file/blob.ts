import { mimeTypeOf } from "./mime-type.ts";

/** A file as a `Blob` with its MIME type, which SVG pictures and Safari's media need. */
export const toBlob = (path: string, bytes: Uint8Array<ArrayBuffer>): Blob =>
  new Blob([bytes], { type: mimeTypeOf(path, bytes) });
