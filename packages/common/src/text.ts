const utf8 = /* @__PURE__ */ new TextDecoder("utf-8", { fatal: true });

const NO_MARK = "it is not UTF-8 text, but binary or UTF-16 with no byte order mark; save it as UTF-8";
const CODE_PAGE = "it is not UTF-8 text, but probably Windows-1252 (ANSI) or Shift JIS; save it as UTF-8";

function decoderFor(bytes: Uint8Array): typeof utf8 {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le", { fatal: true });
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be", { fatal: true });
  return utf8;
}

/**
 * Decodes a file that a person saved: UTF-8, or UTF-16 with a byte order mark. The mark is dropped.
 * Anything else throws an `Error` whose message is meant to follow the file's name.
 */
export function decodeText(bytes: Uint8Array): string {
  const decoder = decoderFor(bytes);
  let text: string;
  try {
    text = decoder.decode(bytes);
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause;
    if (decoder !== utf8) throw new Error("its UTF-16 text is cut short or damaged", { cause });
    throw new Error(bytes.includes(0) ? NO_MARK : CODE_PAGE, { cause });
  }
  // English in UTF-16 is also valid UTF-8, with a NUL beside each letter.
  if (text.includes("\0")) throw new Error(NO_MARK);
  return text;
}
