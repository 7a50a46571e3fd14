import { type Bytes, hashOf, LoadoutError, quote } from "@loadout/common";
import { type ReadPlan, replaced, type Source, SpanReader, type SpanReadOptions } from "@loadout/source";
import { inflate, inflateParts } from "#inflate";
import { type ArchiveFile, cutShort, damaged, untrusted } from "../archive.ts";
import type { Block, Index } from "./seekable-layout.ts";

/** What a block is read for, which errors name: a file, or words for a stretch of the tar. */
export type BlockContent = ArchiveFile | string;

/** Gives the blocks of a seekable bundle, inflated and checked. */
export interface BlockReader {
  /** The parts may be views of `options.into`. */
  read(block: Block, content: BlockContent, options: SpanReadOptions): Promise<Bytes[]>;
  /** Joins the reads of these blocks into few requests, where requests are costly. */
  plan(blocks: readonly Block[]): Promise<ReadPlan | undefined>;
}

/** What a block is checked against besides its CRC: nothing, its SHA-256, or a SHA-256 that `integrity` vouches for. */
export type BlockCheck = "crc" | "hash" | "integrity";

/** Reads blocks from the bundle's own bytes. */
export class SourceBlocks implements BlockReader {
  readonly spans: SpanReader;
  readonly #source: Source;
  readonly #index: Index;
  readonly #check: BlockCheck;

  constructor(source: Source, index: Index, check: BlockCheck) {
    this.spans = new SpanReader(source, () => index.blocks.map(({ span }) => span));
    this.#source = source;
    this.#index = index;
    this.#check = check;
  }

  async read(block: Block, content: BlockContent, options: SpanReadOptions): Promise<Bytes[]> {
    return this.unpack(block, content, await this.spans.read(block.span, options));
  }

  async plan(blocks: readonly Block[]): Promise<ReadPlan | undefined> {
    return this.spans.plan(blocks.map(({ span }) => span));
  }

  /** Inflates and checks a block's deflated bytes, wherever they came from. */
  async unpack(block: Block, content: BlockContent, deflated: Bytes): Promise<Bytes[]> {
    const source = this.#source;
    try {
      if (this.#check === "crc") return await inflateParts(deflated, block);
      const bytes = await inflate(deflated, block);
      if ((await hashOf(bytes)) === this.#index.hashOf(block)) return [bytes];
      throw untrusted(source.label, "wrong SHA-256");
    } catch (error) {
      const name = typeof content === "string" ? content : quote(content.path);
      if (source.changed) throw replaced(source.label);
      if (deflated.length < block.span.length) throw cutShort(source.label, `it ends before ${name}`);
      const what = `the block that holds ${name} fails its check`;
      if (error instanceof LoadoutError || this.#check === "integrity") throw untrusted(source.label, what);
      throw damaged(source.label, `${what}, or the file was replaced while it was open`, error);
    }
  }
}
