// What each bundle of the soak holds, so that the packer and the checker agree without sharing files.

export const NAMES = 300;
/** The base comes first and has every name. A mod has every third to seventh. */
export const BUNDLES = ["base.tgz", "seekable.tgz", "zipped.zip", "gnu.tar.gz", "plain.tar", "folder"];

export const offers = (bundle, name) => bundle === 0 || name % (bundle + 2) === 0;
export const imageWidth = (bundle, name) => 40 + bundle + 8 * (name % 20);

export function random(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

export function bytesOf(bundle, name) {
  const next = random(bundle * NAMES + name);
  const size = name % 100 === 0 ? 1_200_000 : name % 10 === 0 ? 90_000 : 10 + next(8000);
  const bytes = new Uint8Array(size);
  for (let i = 0; i < size; i++) bytes[i] = next(name % 3 === 0 ? 256 : 8);
  return bytes;
}
