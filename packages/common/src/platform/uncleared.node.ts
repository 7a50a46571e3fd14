import type { Bytes } from "../bytes.ts";

/** Memory that is about to be overwritten, and so need not be cleared. */
export const uncleared = (length: number): Bytes => new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
