import { UNNAMED } from "@loadout/source";

/** The endings of archives and of the compression around them, those that Loadout cannot read too. */
const ARCHIVE_ENDINGS = /(\.(zip|tar|t?gz|t?bz2?|t?xz|zst|pp|pak|pk3|7z|rar)){1,4}$/i;
/** The content hash in a built file's name, as the Vite plugin's "base.f3c9a10b.tgz". A date is no hash. */
const BUILD_HASH = /\.(?=\d*[a-f])[\da-f]{8}(?=\.tgz$)/;

/** The name that a path or URL gives a bundle. It is empty if there is none. */
export function nameFrom(location: string): string {
  let name = location === UNNAMED ? "" : location.replace(/[\\/]+$/, "").replace(/^.*[\\/:]/s, "");
  try {
    if (location.includes("://")) name = decodeURIComponent(name);
  } catch {
    // A stray "%" is a part of the name.
  }
  return name.replace(BUILD_HASH, "").replace(ARCHIVE_ENDINGS, "") || name;
}
