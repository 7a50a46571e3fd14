import { describe, LoadoutError } from "@loadout/errors";
import { type Archive, cutShort, damaged, type OpenContext } from "../archive.ts";
import type { Bytes } from "../bytes.ts";
import { checkLimit } from "../limits.ts";
import type { Source } from "../sources/source.ts";
import { readAll, Spool } from "../sources/spool.ts";
import { identify } from "./identify.ts";

/** Takes off one layer of compression. Each call of `input` reads the compressed bytes from their start. */
export type Decompress = (
  input: () => AsyncGenerator<Bytes>,
  label: string,
  context: OpenContext,
) => AsyncIterable<Bytes>;

/** Turns a decoder's complaint into ours. */
export function decodingError(label: string, name: string, error: unknown): LoadoutError {
  if (error instanceof LoadoutError) return error;
  if (/unexpected (end|EOF)/i.test(describe(error))) return cutShort(label, `its ${name} data ends early`);
  return damaged(label, `its ${name} data or its CRC is wrong`, error);
}

/** Unpacks a compressed archive once. The archive is read as it comes, so that a bad one is refused early. */
export async function openCompressed(
  source: Source,
  name: string,
  decompress: Decompress,
  context: OpenContext,
  layers: number,
): Promise<Archive> {
  checkLimit(context.limits, "compressionLayers", layers + 1, source.label);
  // Progress is that of the outermost bytes, whose total is known.
  const inner = { ...context, progress: () => {} };
  async function* produce(signal: AbortSignal): AsyncGenerator<Bytes> {
    try {
      yield* decompress(() => readAll(source, context, signal), source.label, inner);
    } catch (error) {
      throw decodingError(source.label, name, error);
    }
  }
  const unpacked = context.track(new Spool(source.label, produce, context));
  const archive = await identify(unpacked, inner, layers + 1);
  // The checksum comes last.
  await unpacked.size();
  await source.close();
  return archive;
}
