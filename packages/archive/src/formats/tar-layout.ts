export const TAR_BLOCK = 512;
/** Two blocks of zeros end an archive. */
export const TAR_END = 2 * TAR_BLOCK;

/** The size with the padding that follows it. */
export function padded(size: number): number {
  return Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
}

export function isZeros(bytes: Uint8Array): boolean {
  return bytes.every((byte) => byte === 0);
}

/** Reads one of a header's octal numbers. */
export function octalAt(header: Uint8Array, offset: number, length: number): number {
  return Number.parseInt(
    String.fromCharCode(...header.subarray(offset, offset + length)).replace(/^\0+/, ""),
    8,
  );
}

/** Whether the bytes begin with a header whose checksum is right. */
export function isTarHeader(bytes: Uint8Array): boolean {
  if (bytes.length < TAR_BLOCK) return false;
  const header = bytes.subarray(0, TAR_BLOCK);
  const sum = header.reduce((total, byte, i) => total + (i >= 148 && i < 156 ? 32 : byte), 0);
  return sum === octalAt(header, 148, 8);
}

/** The oldest tar has no magic number, so the first header's checksum tells. An empty tar is only zeros. */
export function isTar(head: Uint8Array): boolean {
  return isTarHeader(head) || (head.length >= TAR_BLOCK && isZeros(head));
}
