import { type Bytes, checkLimit, LoadoutError, onDemand, startsWith } from "@loadout/common";
import { looksLikeWebPage, type Source, WebPageError } from "@loadout/source";
import { type Archive, cutShort, type OpenContext, unsupported, untrusted } from "../archive.ts";
import { type Decompress, openCompressed } from "./compressed.ts";
import { loadDecoder } from "./decoder.ts";
import { isPixlPack, openPixlPack } from "./pixl-pack.ts";
import { storedArchive } from "./stored.ts";
import { isTar } from "./tar-layout.ts";

const loadTar = onDemand(() => import("./tar.ts"));
const loadZip = onDemand(() => import("./zip.ts"));
const loadGzip = onDemand(() => import("#gunzip"));
const loadInflated = onDemand(() => import("./seekable-inflated.ts"));

export type OpenFormat = (source: Source, head: Bytes, context: OpenContext) => Promise<Archive>;

/** An archive, a compression around one, or a format that is only named in a message. */
type Format = { readonly matches: (head: Bytes) => boolean } & (
  | { readonly archive: () => Promise<OpenFormat> }
  | { readonly name: string; readonly compression?: (label: string) => Promise<{ decompress: Decompress }> }
);

const magic =
  (...starts: string[]) =>
  (head: Bytes): boolean =>
    starts.some((start) => startsWith(head, start));

// tar and pixl-pack come first: they begin with a name and a count, which can look like any magic number.
const FORMATS: readonly Format[] = [
  { matches: isTar, archive: async () => (await loadTar()).openTar },
  { matches: isPixlPack, archive: async () => openPixlPack },
  {
    matches: magic("PK\x03\x04", "PK\x05\x06", "PK00PK", "PK\x07\x08"),
    archive: async () => (await loadZip()).openZip,
  },
  { matches: magic("\x1f\x8b"), name: "gzip", compression: loadGzip },
  { matches: magic("BZh"), name: "bzip2", compression: (label) => loadDecoder("bzip2", label) },
  { matches: magic("\xfd7zXZ\0"), name: "xz", compression: (label) => loadDecoder("xz", label) },
  { matches: magic("Rar!\x1a\x07"), name: "a RAR archive" },
  { matches: magic("7z\xbc\xaf\x27\x1c"), name: "a 7z archive" },
  { matches: magic("\x28\xb5\x2f\xfd"), name: "a Zstandard file" },
];

function unknown({ label }: Source, head: Bytes): LoadoutError {
  if (head.length === 0) return cutShort(label, "it is empty");
  if (looksLikeWebPage(head)) return new WebPageError(label, false);
  return new LoadoutError(
    "bad-archive",
    `${label} is not a tar, zip or pixl-pack archive, or it is cut short.`,
  );
}

/** Opens anything but a seekable bundle. `openInner` opens what a layer of compression holds. */
export async function openOther(
  source: Source,
  head: Bytes,
  context: OpenContext,
  layers: number,
  openInner: (source: Source, context: OpenContext) => Promise<Archive>,
): Promise<Archive> {
  const format = FORMATS.find(({ matches }) => matches(head));
  if (format && "name" in format) {
    if (!format.compression)
      throw unsupported(source.label, `is ${format.name}`, "Unpack it, and zip the folder");
    checkLimit(context.limits, "compressionLayers", layers + 1, source.label);
    const { decompress } = await format.compression(source.label);
    return openCompressed(source, format.name, decompress, context, openInner);
  }
  if (context.indexHash !== undefined) {
    if (!format) throw untrusted(source.label, unknown(source, head).message);
    return (await loadInflated()).openInflated(source, head, context);
  }
  if (format) return (await format.archive())(source, head, context);
  // A pixl-pack of no entries has no bytes. Only its name sets it apart from a download that never began.
  const emptyPack = layers === 0 ? /\.pp$/i : /\.pp(\.\w+)?$/i;
  if (head.length === 0 && emptyPack.test(source.label)) return storedArchive(source, []);
  // A zip may follow anything, such as a program that unpacks it. To look, a compressed file would be unpacked whole.
  const mayHideZip = layers === 0 && head.length > 0 && !looksLikeWebPage(head);
  const zip = mayHideZip && (await (await loadZip()).openZipAfterData(source, context));
  if (zip) return zip;
  throw unknown(source, head);
}
