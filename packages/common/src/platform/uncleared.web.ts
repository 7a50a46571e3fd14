import type { Bytes } from "../bytes.ts";

/** Memory that is about to be overwritten. A browser clears it all the same. */
export const uncleared = (length: number): Bytes => new Uint8Array(length);
