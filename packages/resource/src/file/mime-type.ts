/** Each row: a MIME type, its extensions, and for pictures and sounds how such a file starts. */
const FORMATS: readonly [type: string, extensions: string, start?: RegExp][] = [
  ["image/png", "png", /^\x89PNG/],
  ["image/jpeg", "jpg jpeg", /^\xff\xd8/],
  ["image/webp", "webp", /^RIFF.{4}WEBP/s],
  ["image/gif", "gif", /^GIF8/],
  ["image/avif", "avif", /^.{4}ftypavi/s],
  ["image/bmp", "bmp", /^BM/],
  ["audio/wav", "wav", /^RIFF.{4}WAVE/s],
  ["audio/ogg", "ogg oga opus", /^OggS/],
  ["audio/flac", "flac", /^fLaC/],
  ["audio/aac", "aac", /^\xff[\xf0\xf1\xf8\xf9]/],
  ["audio/mpeg", "mp3", /^(ID3|\xff[\xe2-\xfd])/],
  ["audio/mp4", "m4a", /^.{4}ftyp/s],
  ["audio/webm", "weba", /^.E\xdf\xa3/],
  ["video/mp4", "mp4 m4v"],
  ["video/webm", "webm"],
  ["video/ogg", "ogv"],
  ["image/svg+xml", "svg"],
  ["image/ktx2", "ktx2"],
  ["font/ttf", "ttf"],
  ["font/otf", "otf"],
  ["font/woff", "woff"],
  ["font/woff2", "woff2"],
  ["model/gltf+json", "gltf"],
  ["model/gltf-binary", "glb"],
  ["application/json", "json tmj tsj ldtk"],
  ["application/wasm", "wasm"],
  ["text/xml", "xml tmx"],
  ["text/javascript", "js mjs"],
  ["text/html", "html htm"],
  ["text/css", "css"],
  ["text/csv", "csv"],
  ["text/vtt", "vtt"],
  ["text/plain", "txt"],
];

const byExtension = new Map(FORMATS.flatMap((row) => row[1].split(" ").map((name) => [name, row] as const)));

/**
 * The MIME type that a server would state for a path. Among pictures and among sounds the content
 * decides, since a mod's `hero.jpeg` answers for `hero.png`.
 */
export function mimeTypeOf(path: string, bytes: Uint8Array): string {
  const named = byExtension.get(path.slice(path.lastIndexOf(".") + 1).toLowerCase());
  if (!named) return "application/octet-stream";
  // A WebM or MP4 file may be a sound too, and so be answered by one.
  if (!named[2] && !named[0].startsWith("video")) return named[0];
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const found = FORMATS.find((row) => row[2]?.test(start));
  return found && found[0].slice(6) !== named[0].slice(6) ? found[0] : named[0];
}
