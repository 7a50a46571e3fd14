import { decodeText } from "@loadout/common";
import type { Loader } from "./loader.ts";
import { Resource } from "./resource.ts";

/** A text file as a string, without its byte order mark. */
export class TextResource extends Resource<string> {
  /** Its lines: the same whichever line endings it was saved with, and with or without a last one. */
  lines(): string[] {
    const lines = this.data.split(/\r\n?|\n/);
    if (!lines.at(-1)) lines.pop();
    return lines;
  }
}

export const textLoader: Loader<TextResource> = {
  extensions: "txt md csv tsv xml html css svg ini yaml yml toml glsl vert frag wgsl".split(" "),
  load(file) {
    file.checkSize(file.bytes.length);
    const text = decodeText(file.bytes);
    // JavaScript engines keep ASCII in one byte a character, and most other text in two.
    const isAscii = text.length === file.bytes.length;
    return new TextResource(file, text, text.length * (isAscii ? 1 : 2));
  },
};
