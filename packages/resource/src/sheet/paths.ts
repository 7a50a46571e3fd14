import { imageLoader } from "../image/image.ts";

/** What tools name an atlas's data. Spine has its skeleton in a ".json" beside the ".atlas", so that comes first. */
export const ATLAS_EXTENSIONS: readonly string[] = ["atlas", "json", "xml"];

/** The files that may be an atlas's data, though no entry says so. */
export const SHEET_DATA: RegExp = /* @__PURE__ */ new RegExp(
  `\\.(${ATLAS_EXTENSIONS.join("|")}|sheet)$`,
  "i",
);

export const withoutExtension = (path: string): string => path.replace(/\.[^./]*$/, "");

export function isPicture(path: string): boolean {
  return imageLoader.extensions.includes(path.slice(withoutExtension(path).length + 1).toLowerCase());
}
