import { LoadoutError } from "@loadout/errors";
import xz from "xz-decompress";
import type { Bytes } from "../bytes.ts";
import { Spool } from "../sources/spool.ts";
import { chunksOf, streamOf } from "../sources/web-streams.ts";
import type { Decompress } from "./compressed.ts";

export const decompress: Decompress = async function* (input, label, context) {
  // The library decodes one stream at a time. Were it to wait for its input, it would
  // hold up every other xz bundle, and never finish an xz inside an xz.
  const source = new Spool(label, input, context);
  let drained = false;
  async function* compressed(): AsyncGenerator<Bytes> {
    yield* source.stream(0, Number.POSITIVE_INFINITY);
    drained = true;
  }
  try {
    await source.size();
    yield* chunksOf(new xz.XzReadableStream(streamOf(compressed())));
  } catch (error) {
    if (error instanceof LoadoutError || !drained) throw error;
    const end = await source.read(Math.max(0, source.knownSize! - 2), 2);
    throw String.fromCharCode(...end) === "YZ" ? error : new Error("unexpected end");
  } finally {
    await source.close();
  }
};
