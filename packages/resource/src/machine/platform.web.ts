import type { Bytes, ErrorCode } from "@loadout/common";

/** The code of the error when a part of Loadout cannot be loaded. */
export const IMPORT_FAILURE: ErrorCode = "network";

/** A browser repeats an `import()` that failed, so it may always try. */
export function checkCanImport(): void {}

export const inflate = (bytes: Bytes): Promise<BufferSource> =>
  new Response(new Response(bytes).body!.pipeThrough(new DecompressionStream("deflate-raw"))).arrayBuffer();
