/** Reads numbers out of `bytes`. */
export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The four characters at an offset, as file formats name their chunks. */
export const tagAt = (bytes: Uint8Array, at: number): string =>
  String.fromCharCode(...bytes.subarray(at, at + 4));

/** The error for a file that ends before its format says that it should. */
export const cutShort = (): Error => new Error("the file is cut short; copy or export it again");

/** An `ArrayBuffer` of exactly these bytes, copied only if they are part of a larger one. */
export const bufferOf = (bytes: Uint8Array<ArrayBuffer>): ArrayBuffer =>
  (bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes)).buffer;

let crcTable: Int32Array | undefined;

/** Ogg's CRC-32: unlike gzip's, it takes the highest bit first and inverts nothing. */
export function checksum(bytes: Uint8Array, start = 0): number {
  crcTable ??= new Int32Array(256).map((_, byte) => {
    let entry = byte << 24;
    for (let bit = 8; bit--; ) entry = (entry << 1) ^ ((entry >> 31) & 0x04c11db7);
    return entry;
  });
  const table = crcTable;
  let crc = start;
  for (let i = 0; i < bytes.length; i++) crc = (crc << 8) ^ table[(crc >>> 24) ^ bytes[i]!]!;
  return crc;
}
