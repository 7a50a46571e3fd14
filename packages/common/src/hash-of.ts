import { sha256 } from "#hash";
import { type Bytes, toBase64 } from "./bytes.ts";

/** The SHA-256 of some bytes, in base64. */
export const hashOf = async (bytes: Bytes): Promise<string> => toBase64(await sha256(bytes));
