import type { Bytes } from "@loadout/common";
import { describe, isMachineFailure, LoadoutError, wrapError } from "@loadout/common";
import type { Source } from "@loadout/source";
import { readAll, Spool } from "@loadout/source";
import { type Archive, cutShort, damaged, type OpenContext } from "../archive.ts";

/** Takes off one layer of compression. Each call of `input` reads the compressed bytes from their start. */
export type Decompress = (
  input: () => AsyncGenerator<Bytes>,
  label: string,
  context: OpenContext,
) => AsyncIterable<Bytes>;

/** Where the bytes before `end` stop, not counting zeros at their end. */
export async function lengthBeforeZeros(source: Source, end: number): Promise<number> {
  for (let start = end, step = 64; start > 0; step = Math.min(step * 4, 2 ** 20)) {
    const length = Math.min(start, step);
    start -= length;
    const last = (await source.read(start, length)).findLastIndex((byte) => byte !== 0);
    if (last >= 0) return start + last + 1;
  }
  return 0;
}

/** Turns a decoder's complaint into ours. */
export function decodingError(label: string, name: string, error: unknown): LoadoutError {
  if (error instanceof LoadoutError || isMachineFailure(error))
    return wrapError(error, "io", `cannot unpack ${label}`);
  if (/unexpected (end|EOF)/i.test(describe(error))) return cutShort(label, `its ${name} data ends early`);
  // A decoder's own words mean nothing to a player, so they stay in the cause.
  return Object.assign(damaged(label, `its ${name} data or its CRC is wrong`), { cause: error });
}

/** Unpacks a compressed archive once. The archive is read as it comes, so that a bad one is refused early. */
export async function openCompressed(
  source: Source,
  name: string,
  decompress: Decompress,
  context: OpenContext,
  openInner: (source: Source, context: OpenContext) => Promise<Archive>,
): Promise<Archive> {
  // Progress is that of the outermost bytes, whose total is known.
  const inner = { ...context, progress: () => {} };
  async function* produce(signal: AbortSignal): AsyncGenerator<Bytes> {
    try {
      for await (const chunk of decompress(() => readAll(source, context, signal), source.label, inner)) {
        context.expansion.add(chunk.length, context.limits, source.label);
        yield chunk;
      }
    } catch (error) {
      throw decodingError(source.label, name, error);
    }
  }
  const unpacked = context.track(new Spool(source.label, produce, context));
  const archive = await openInner(unpacked, inner);
  // The checksum comes last.
  await unpacked.size();
  await source.close();
  return archive;
}
