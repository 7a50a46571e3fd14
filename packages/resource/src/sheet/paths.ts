import { imageLoader } from "../image/image.ts";

/** The extensions of files that may be an atlas's data, though no entry says so. */
export const SHEET_DATA = /\.(json|xml|atlas|sheet)$/i;

export const withoutExtension = (path: string): string => path.replace(/\.[^./]*$/, "");

export function isPicture(path: string): boolean {
  return imageLoader.extensions.includes(path.slice(withoutExtension(path).length + 1).toLowerCase());
}
