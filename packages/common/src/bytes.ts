export type Bytes = Uint8Array<ArrayBuffer>;

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Reads a little-endian u64. Past 2^53 it is inexact, and past every limit too. */
export function readU64(view: DataView, at: number): number {
  return view.getUint32(at, true) + view.getUint32(at + 4, true) * 2 ** 32;
}

export function concat(parts: readonly Uint8Array[]): Bytes {
  // A copy is not cleared first.
  if (parts.length === 1) return new Uint8Array(parts[0]!);
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Like `concat`, but one part is given as it is. */
export function joined(parts: readonly Bytes[]): Bytes {
  return parts.length === 1 ? parts[0]! : concat(parts);
}

export async function collect(chunks: AsyncIterable<Uint8Array>): Promise<Bytes> {
  const parts: Uint8Array[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  return concat(parts);
}

/** Whether the bytes begin with `magic`, which has one character for each byte. */
export function startsWith(bytes: Uint8Array, magic: string): boolean {
  return [...magic].every((char, i) => bytes[i] === char.charCodeAt(0));
}

/** A call takes only so many arguments. */
const MOST_ARGUMENTS = 8192;

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += MOST_ARGUMENTS) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + MOST_ARGUMENTS));
  }
  return btoa(text);
}

export function fromBase64(base64: string): Bytes {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** The bytes in a buffer of their own, copied only if they share one. */
export function owned(bytes: Uint8Array): Bytes {
  return bytes.length === bytes.buffer.byteLength ? (bytes as Bytes) : new Uint8Array(bytes);
}
