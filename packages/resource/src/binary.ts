/** The four characters at an offset, as file formats name their chunks. */
export const tagAt = (bytes: Uint8Array, at: number): string =>
  String.fromCharCode(bytes[at]!, bytes[at + 1]!, bytes[at + 2]!, bytes[at + 3]!);

/** The error for a file that ends before its format says that it should. */
export const cutShort = (): Error => new Error("the file is cut short; copy or export it again");

/** Throws what a reader of headers threw. A `DataView` throws a `RangeError` past the end of the file. */
export function headerFailed(error: unknown): never {
  throw error instanceof RangeError ? cutShort() : error;
}
