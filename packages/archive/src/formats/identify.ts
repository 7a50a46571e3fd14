import { checkLimit, onDemand } from "@loadout/common";
import type { Source } from "@loadout/source";
import { REMOTE_HEAD } from "@loadout/source";
import type { Archive, OpenContext } from "../archive.ts";
import { openSeekable } from "./seekable.ts";
import { readHeader } from "./seekable-layout.ts";

const loadFormats = onDemand(() => import("./formats.ts"));

const LOCAL_HEAD = 4096;

/** Tells the format by content and opens it. `layers` counts the compression already taken off. */
export async function identify(source: Source, context: OpenContext, layers = 0): Promise<Archive> {
  const head = await source.read(0, source.remote ? REMOTE_HEAD : LOCAL_HEAD);
  const header = readHeader(head);
  if (header) checkLimit(context.limits, "compressionLayers", layers + 1, source.label);
  const seekable = header && (await openSeekable(source, header, context));
  if (seekable) return seekable;
  // Most games ship seekable bundles alone, and never download the other formats.
  const { openOther } = await loadFormats();
  return openOther(source, head, context, layers, (inner, innerContext) =>
    identify(inner, innerContext, layers + 1),
  );
}
