import { quote } from "@loadout/common";
import type { Source } from "@loadout/source";
import { ReadAhead } from "@loadout/source";
import { type Archive, type ArchiveFile, cutShort } from "../archive.ts";

/** An archive whose files lie in the source as they are. */
export function storedArchive(source: Source, files: readonly ArchiveFile[]): Archive {
  return {
    files,
    source,
    async read(file, options) {
      const bytes = await (options.plan ?? source).read(file.offset, file.size, options);
      if (bytes.length < file.size) throw cutShort(source.label, `it ends inside ${quote(file.path)}`);
      return bytes;
    },
    async planReads(wanted) {
      if (!source.remote) return undefined;
      return new ReadAhead(
        source,
        wanted.map(({ offset, size }) => ({ offset, length: size })),
      );
    },
    close: () => source.close(),
  };
}
