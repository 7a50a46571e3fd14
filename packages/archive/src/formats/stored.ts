import { quote } from "@loadout/common";
import { type Source, type Span, SpanReader } from "@loadout/source";
import { type Archive, type ArchiveFile, cutShort } from "../archive.ts";

const spanOf = ({ offset, size }: ArchiveFile): Span => ({ offset, length: size });

/** An archive whose files lie in the source as they are. */
export function storedArchive(source: Source, files: readonly ArchiveFile[]): Archive {
  const spans = new SpanReader(source, () => files.map(spanOf));
  return {
    files,
    source,
    async read(file, options) {
      const bytes = await spans.read(spanOf(file), options);
      if (bytes.length < file.size) throw cutShort(source.label, `it ends inside ${quote(file.path)}`);
      return bytes;
    },
    locate: async ({ offset }) => offset,
    planReads: async (wanted) => (source.remote ? spans.plan(wanted.map(spanOf)) : undefined),
    close: () => source.close(),
  };
}
