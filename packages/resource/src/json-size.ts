/** What parsing a JSON text will cost. */
export interface JsonCost {
  /** Bytes of heap, estimated from the sizes of V8's values. */
  readonly size: number;
  /** Levels of nesting. */
  readonly depth: number;
}

const BYTES_PER_VALUE = 8;
const BYTES_PER_STRING = 16;
const BYTES_PER_CONTAINER = 48;
/** A key that no other object has needs a string, and a hidden class or a row of a hash table. */
const BYTES_PER_NEW_KEY = 88;
/** The few keys of a small file are mostly those of other files too, and cost nothing more. */
const COMMON_KEYS = 32;
/** Hashes of the keys met so far. One that is overwritten only makes its key count twice. */
const keyHashes = /* @__PURE__ */ new Int32Array(1024);

/** Measures JSON in UTF-8 without parsing it. It stops at a comment, as `JSON.parse` does. */
export function measureJson(bytes: Uint8Array): JsonCost {
  // A file too short to have many keys skips looking at them.
  const countsKeys = bytes.length > COMMON_KEYS * 32;
  if (countsKeys) keyHashes.fill(0);
  let size = BYTES_PER_VALUE;
  let level = 0;
  let depth = 0;
  let newKeys = 0;

  for (let i = 0; i < bytes.length; i++) {
    const char = bytes[i]!;
    if (char === 0x22 /* " */) {
      const start = ++i;
      while (i < bytes.length && bytes[i] !== 0x22) i += bytes[i] === 0x5c /* \ */ ? 2 : 1;
      const next = bytes[i + 1] === 0x20 ? bytes[i + 2] : bytes[i + 1];
      if (next !== 0x3a /* : */) size += BYTES_PER_STRING + i - start;
      else if (countsKeys && isNewKey(bytes, start, i) && ++newKeys > COMMON_KEYS)
        size += BYTES_PER_NEW_KEY + i - start;
      else size += BYTES_PER_VALUE;
    } else if (char === 0x2c /* , */) size += BYTES_PER_VALUE;
    else if (char < 0x5b) {
      if (char === 0x2f /* / */) break;
    } else if (char === 0x5b /* [ */ || char === 0x7b /* { */) {
      size += BYTES_PER_CONTAINER;
      if (++level > depth) depth = level;
    } else if (char === 0x5d /* ] */ || char === 0x7d /* } */) level--;
  }
  return { size, depth };
}

function isNewKey(bytes: Uint8Array, start: number, end: number): boolean {
  let hash = 1;
  for (let i = start; i < end; i++) hash = (Math.imul(hash, 131) + bytes[i]!) | 0;
  const row = hash & (keyHashes.length - 1);
  if (keyHashes[row] === hash) return false;
  keyHashes[row] = hash;
  // A key of digits is stored as an array's index is, and costs no more than its value.
  for (let i = start; i < end; i++) if (bytes[i]! < 0x30 || bytes[i]! > 0x39) return true;
  return false;
}
