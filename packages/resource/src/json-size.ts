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
const BYTES_PER_NEW_KEY = 80;
/** The few keys of a small file are mostly those of other files too, and cost nothing more. */
const COMMON_KEYS = 32;
/** A key that is a whole number is stored as an array's index is. */
const INDEX = /^\d+$/;

/** Hashes of the keys met so far. One that is overwritten only makes its key count twice. */
const keyHashes = /* @__PURE__ */ new Int32Array(4096);

/** Measures JSON without parsing it. It stops at a comment, as `JSON.parse` does. */
export function measureJson(text: string): JsonCost {
  const mask = text.length < 4096 ? 255 : keyHashes.length - 1;
  keyHashes.fill(0, 0, mask + 1);
  let size = BYTES_PER_VALUE;
  let level = 0;
  let depth = 0;
  let newKeys = 0;
  // Of the last string. A colon shows that it was a key.
  let start = 0;
  let length = 0;
  let hash = 0;

  for (let i = 0; i < text.length; i++) {
    const char = text.charCodeAt(i);
    if (char === 0x2c /* , */) size += BYTES_PER_VALUE;
    else if (char === 0x22 /* " */) {
      start = i;
      hash = 1;
      for (i++; i < text.length; i++) {
        const inner = text.charCodeAt(i);
        if (inner === 0x22) break;
        if (inner === 0x5c /* \ */) i++;
        hash = (Math.imul(hash, 131) + inner) | 0;
      }
      length = i - start;
      size += BYTES_PER_STRING + length;
    } else if (char < 0x3a) {
      if (char === 0x2f /* / */) break;
    } else if (char === 0x3a /* : */) {
      size += BYTES_PER_VALUE - (BYTES_PER_STRING + length);
      if (keyHashes[hash & mask] === hash) continue;
      keyHashes[hash & mask] = hash;
      const isIndex = INDEX.test(text.slice(start + 1, start + length));
      if (!isIndex && ++newKeys > COMMON_KEYS) size += BYTES_PER_NEW_KEY + length;
    } else if (char === 0x5b /* [ */ || char === 0x7b /* { */) {
      size += BYTES_PER_CONTAINER;
      if (++level > depth) depth = level;
    } else if (char === 0x5d /* ] */ || char === 0x7d /* } */) level--;
  }
  return { size, depth };
}
