import { deferred, describe } from "@loadout/common";
import { chunksOf, Spool, streamOf } from "@loadout/source";
import xz from "xz-decompress";
import { unsupported } from "../archive.ts";
import type { Decompress } from "./compressed.ts";
import { findStreams } from "./xz-streams.ts";

/** By the decoder's error code. */
const BEYOND_DECODER: Record<string, string> = {
  4: "a dictionary of over 64 MiB",
  6: "a filter or a SHA-256 check",
};

/** The library has one decoder, and its own lock opens twice when a finished stream is cancelled. */
let decoderFree = Promise.resolve();

export const decompress: Decompress = async function* (input, label, context) {
  // Waiting for input while holding the decoder would hold up every other xz bundle.
  const source = new Spool(label, input, context);
  const done = deferred();
  try {
    const streams = await findStreams(source);
    const turn = decoderFree;
    decoderFree = done.promise;
    await turn;
    for (const { offset, length } of streams) {
      yield* chunksOf(new xz.XzReadableStream(streamOf(source.stream(offset, offset + length))));
    }
  } catch (error) {
    const feature = BEYOND_DECODER[/error code (\d+)/.exec(describe(error))?.[1] ?? ""];
    if (!feature) throw error;
    throw unsupported(label, `is xz with ${feature}`, "Compress it again with xz's default settings");
  } finally {
    done.resolve();
    await source.close();
  }
};
