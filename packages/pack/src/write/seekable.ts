import { createHash } from "node:crypto";
import {
  FINAL_BLOCK,
  FORMAT_VERSION,
  HEADER_SIZE,
  INTEGRITY_PREFIX,
  MAGIC,
  padded,
  TAR_END,
} from "@loadout/archive";
import { type Bytes, concat, INDEX_PATH, toBase64 } from "@loadout/common";
import { blocksOf, type Placed } from "./blocks.ts";
import { type Compressed, compress, compressAll, type Piece } from "./compress.ts";
import { joinCrc } from "./crc-join.ts";
import { u32, u64 } from "./fields.ts";
import { Output } from "./output.ts";
import { tarHeader } from "./tar.ts";
import type { WriteJob, Writer } from "./writer.ts";

type Written = Omit<Compressed, "deflated"> & { readonly length: number };

function encodeIndex(blocks: readonly Written[], placed: readonly Placed[]): Bytes {
  return concat([
    u32([FORMAT_VERSION, blocks.length, placed.length]),
    u32(blocks.map(({ length }) => length)),
    u32(blocks.map(({ size }) => size)),
    u32(blocks.map(({ crc }) => crc)),
    u32(placed.map(({ headerLength }) => headerLength)),
    u64(placed.map(({ file }) => file.size)),
    concat(blocks.map(({ sha256 }) => sha256)),
    new TextEncoder().encode(placed.map(({ file }) => `${file.path}\0`).join("")),
  ]);
}

async function writeBody(
  job: WriteJob,
  body: Output,
): Promise<{ blocks: Written[]; index: Bytes; headBlocks: number }> {
  const placed: Placed[] = [];
  let headBlocks = 0;
  function* allBlocks(): Generator<Piece> {
    for (const group of job.groups) {
      for (const block of blocksOf(group, placed)) {
        if (group === job.groups[0]) headBlocks++;
        yield block;
      }
    }
    yield { bytes: new Uint8Array(TAR_END), mixed: false };
  }
  const blocks: Written[] = [];
  for await (const { deflated, ...block } of compressAll(allBlocks())) {
    body.append(deflated);
    blocks.push({ ...block, length: deflated.length });
    await job.pause();
  }
  return { blocks, index: encodeIndex(blocks, placed), headBlocks };
}

export const writeSeekable: Writer = async (job) => {
  // The index comes first but is known last, so the blocks wait in a file of their own.
  const body = new Output(job.output.path);
  try {
    const { blocks, index, headBlocks } = await writeBody(job, body);
    const padding = new Uint8Array(padded(index.length) - index.length);
    const first = await compress({
      bytes: concat([tarHeader(INDEX_PATH, index.length), index, padding]),
      mixed: true,
    });
    const indexHash = createHash("sha256").update(index).digest();
    const indexEnd = HEADER_SIZE + first.deflated.length;
    const headEnd = blocks.slice(0, headBlocks).reduce((end, { length }) => end + length, indexEnd);
    const fields = u32([FORMAT_VERSION, first.deflated.length, first.size, first.crc, index.length, headEnd]);
    job.output.append(concat([Buffer.from(MAGIC, "latin1"), fields, indexHash, first.deflated]));
    for (const piece of body.pieces()) {
      job.output.append(piece);
      await job.pause();
    }
    const crc = blocks.reduce((joined, block) => joinCrc(joined, block.crc, block.size), first.crc);
    const size = blocks.reduce((sum, block) => sum + block.size, first.size);
    job.output.append(concat([FINAL_BLOCK, u32([crc, size % 2 ** 32])]));
    return INTEGRITY_PREFIX + toBase64(indexHash);
  } finally {
    body.discard();
  }
};
