export const TAR_BLOCK = 512;
/** Two blocks of zeros end an archive. */
export const TAR_END = 2 * TAR_BLOCK;
const SPACE = 0x20;
const ZERO = 0x30;

/** The size with the padding that follows it. */
export function padded(size: number): number {
  return Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
}

export function isZeros(bytes: Uint8Array): boolean {
  return bytes.every((byte) => byte === 0);
}

/** Reads one of a header's octal numbers, which spaces or NULs may pad on both sides. Anything else is `NaN`. */
export function octalAt(header: Uint8Array, offset: number, length: number): number {
  const isPadding = (at: number): boolean => header[at] === 0 || header[at] === SPACE;
  const end = offset + length;
  let at = offset;
  while (at < end && isPadding(at)) at++;
  let value = at < end ? 0 : Number.NaN;
  for (; at < end && !isPadding(at); at++) {
    const digit = header[at]! - ZERO;
    value = digit >= 0 && digit < 8 ? value * 8 + digit : Number.NaN;
  }
  return value;
}

/** Whether the bytes begin with a header whose checksum is right. In the sum, the checksum counts as spaces. */
export function isTarHeader(bytes: Uint8Array): boolean {
  if (bytes.length < TAR_BLOCK) return false;
  let sum = 0;
  for (let at = 0; at < TAR_BLOCK; at++) sum += bytes[at]!;
  for (let at = 148; at < 156; at++) sum += SPACE - bytes[at]!;
  return sum === octalAt(bytes, 148, 8);
}

/** The oldest tar has no magic number, so the first header's checksum tells. An empty tar is only zeros. */
export function isTar(head: Uint8Array): boolean {
  return isTarHeader(head) || (head.length >= TAR_BLOCK && isZeros(head));
}
