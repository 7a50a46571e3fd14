declare module "unbzip2-stream/lib/bzip2.js" {
  type ReadBits = (count: number | null) => number;

  const bzip2: {
    /** Gives the block size, in units of 100,000 bytes. */
    header(bits: ReadBits): number;
    /** Decodes one block. Gives the running CRC, or `null` at the end of the stream. */
    decompress(
      bits: ReadBits,
      write: (byte: number) => void,
      scratch: Int32Array,
      size: number,
      crc: number,
    ): number | null;
  };
  export default bzip2;
}
