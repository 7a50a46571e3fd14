// SHA-256 (FIPS 180-4), piece by piece, for where a browser's own cannot be used. A library for it is four times the size.
import { type Bytes, viewOf } from "./bytes.ts";
import type { Hasher } from "./hasher.ts";

const BLOCK = 64;

const primes: number[] = [];
for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);
/** The first 32 bits after the point. */
const fractionOf = (root: number): number => (root % 1) * 2 ** 32;
const ROUND_CONSTANTS = Int32Array.from(primes, (prime) => fractionOf(Math.cbrt(prime)));

const rotate = (word: number, bits: number): number => (word >>> bits) | (word << (32 - bits));

export class Sha256 implements Hasher {
  readonly #state = Int32Array.from(primes.slice(0, 8), (prime) => fractionOf(Math.sqrt(prime)));
  readonly #words = new Int32Array(64);
  /** Starts with the bytes that do not fill a block yet. */
  readonly #block = new Uint8Array(BLOCK);
  #length = 0;

  update(bytes: Uint8Array): void {
    const filled = this.#length % BLOCK;
    this.#length += bytes.length;
    let at = BLOCK - filled;
    this.#block.set(bytes.subarray(0, at), filled);
    if (at > bytes.length) return;
    this.#compress(viewOf(this.#block), 0);
    for (const view = viewOf(bytes); at + BLOCK <= bytes.length; at += BLOCK) this.#compress(view, at);
    this.#block.set(bytes.subarray(at));
  }

  digest(): Bytes {
    // A set bit, zeros, and the length in bits (8) fill the last block.
    const padding = new Uint8Array(BLOCK - ((this.#length + 8) % BLOCK) + 8);
    padding[0] = 0x80;
    viewOf(padding).setBigUint64(padding.length - 8, BigInt(this.#length * 8));
    this.update(padding);
    const hash = new Uint8Array(32);
    for (const [i, word] of this.#state.entries()) viewOf(hash).setInt32(i * 4, word);
    return hash;
  }

  #compress(view: DataView, at: number): void {
    const [state, words] = [this.#state, this.#words];
    for (let i = 0; i < 16; i++) words[i] = view.getInt32(at + i * 4);
    for (let i = 16; i < 64; i++) {
      const x = words[i - 15]!;
      const y = words[i - 2]!;
      const mixed = (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
      words[i] = words[i - 16]! + words[i - 7]! + mixed;
    }
    let { 0: a = 0, 1: b = 0, 2: c = 0, 3: d = 0, 4: e = 0, 5: f = 0, 6: g = 0, 7: h = 0 } = state;
    for (let i = 0; i < 64; i++) {
      const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = (h + choice + ROUND_CONSTANTS[i]! + words[i]!) | 0;
      h = g;
      g = f;
      f = e;
      e = (d + sum) | 0;
      d = c;
      c = b;
      b = a;
      a = (sum + majority) | 0;
    }
    const added = [a, b, c, d, e, f, g, h];
    for (let i = 0; i < 8; i++) state[i]! += added[i]!;
  }
}
