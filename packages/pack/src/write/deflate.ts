// Chooses what to deflate and what to store. Inflating is many times slower than copying, so it has to
// earn its keep. Every result ends with a full flush.

import { promisify } from "node:util";
import { constants, deflateRaw, deflateRawSync, type ZlibOptions } from "node:zlib";
import { TAR_BLOCK } from "@loadout/archive";

/** Below this, a trip to the thread pool costs about as much as it saves. */
const POOL_FROM = 64 * 1024;
const SAMPLE = 8192;
/** How far back a run looks for repeats, such as the tar header before it. */
const LOOK_BACK = 4096;
const LONGEST_SHORT_RUN = 4 * TAR_BLOCK;
/**
 * For little more than a tar header, setting up takes longer than the work: zlib's tables here, and a Huffman
 * table in the reader. So the first are small and the second is the fixed one.
 */
const FOR_SHORT_RUNS = { strategy: constants.Z_FIXED, level: 2, windowBits: 13, memLevel: 5 };
const MOST_STORED = 0xffff;

const deflateInPool = promisify(deflateRaw);
const muchSmaller = (size: number, than: number): boolean => size < than * 0.96;

function deflate(bytes: Uint8Array, settings?: ZlibOptions): Uint8Array | Promise<Uint8Array> {
  const flush = constants.Z_FULL_FLUSH;
  const options = { flush, finishFlush: flush, chunkSize: bytes.length + 1024, ...settings };
  return bytes.length < POOL_FROM ? deflateRawSync(bytes, options) : deflateInPool(bytes, options);
}

/** Deflate's stored blocks: each a type byte, a length, its complement, and the data. */
function store(bytes: Uint8Array): Uint8Array[] {
  const parts: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; at += MOST_STORED) {
    const length = Math.min(MOST_STORED, bytes.length - at);
    parts.push(Uint8Array.of(0, length, length >> 8, ~length, ~length >> 8), bytes.subarray(at, at + length));
  }
  return parts;
}

function someSampleShrinks(bytes: Uint8Array): boolean {
  const samples = Math.min(4, Math.ceil(bytes.length / 65_536));
  for (let i = 0; i < samples; i++) {
    const start = Math.floor((bytes.length * (i + 0.5)) / samples);
    const deflated = deflateRawSync(bytes.subarray(start, start + SAMPLE), { level: 1 });
    if (muchSmaller(deflated.length, SAMPLE)) return true;
  }
  return false;
}

/** For one file, or a part of one: it is deflated or stored as a whole. */
export async function deflateUniform(bytes: Uint8Array): Promise<Uint8Array> {
  const worthTrying = bytes.length < 4 * SAMPLE || someSampleShrinks(bytes);
  const deflated = worthTrying ? await deflate(bytes) : bytes;
  return muchSmaller(deflated.length, bytes.length) ? deflated : Buffer.concat(store(bytes));
}

const seen = new Uint8Array(256);

/** Of 74 random bytes about 64 differ. Compressed data comes near that, and text has under 35. */
function looksCompressed(bytes: Uint8Array, start: number): boolean {
  seen.fill(0);
  let values = 0;
  for (let at = start; at < start + TAR_BLOCK; at += 7) {
    values += 1 - seen[bytes[at]!]!;
    seen[bytes[at]!] = 1;
  }
  return values > 50;
}

/** For tar entries: stores the runs that look compressed, such as small PNGs, and deflates what lies between. */
export async function deflateMixed(bytes: Uint8Array): Promise<Uint8Array> {
  const parts: (Uint8Array | Promise<Uint8Array>)[] = [];
  for (let start = 0, end = TAR_BLOCK; start < bytes.length; start = end, end += TAR_BLOCK) {
    const stored = looksCompressed(bytes, start);
    while (end < bytes.length && looksCompressed(bytes, end) === stored) end += TAR_BLOCK;
    const run = bytes.subarray(start, end);
    const dictionary = start === 0 ? undefined : bytes.subarray(Math.max(0, start - LOOK_BACK), start);
    if (stored) parts.push(...store(run));
    else parts.push(deflate(run, { dictionary, ...(run.length <= LONGEST_SHORT_RUN && FOR_SHORT_RUNS) }));
  }
  return Buffer.concat(await Promise.all(parts));
}
