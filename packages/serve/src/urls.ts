// Each blob: URL costs two trips to the browser's main process. A small picture loads five times as fast
// from a data: URL, which never leaves the page's.

import { toBase64 } from "@loadout/common";
import { override } from "./override.ts";
import type { ServedFile } from "./sites.ts";

const smallPictures = new WeakMap<object, ServedFile>();

const isSmallPicture = ({ bytes, type }: ServedFile): boolean =>
  bytes.length < 65536 && type.startsWith("image");

export function blobOf(file: ServedFile): Blob {
  const blob = new Blob([file.bytes], { type: file.type });
  if (isSmallPicture(file)) smallPictures.set(blob, file);
  return blob;
}

export const urlOf = (file: ServedFile): string =>
  isSmallPicture(file)
    ? `data:${file.type};base64,${toBase64(file.bytes)}`
    : URL.createObjectURL(blobOf(file));

/** Phaser fetches each picture as a Blob, and then makes a URL of that for an `<img>`. */
export function hookObjectUrls(): void {
  const { createObjectURL } = URL;
  override(URL, {
    createObjectURL(object) {
      const file = smallPictures.get(object);
      return file ? urlOf(file) : createObjectURL(object);
    },
  });
}
