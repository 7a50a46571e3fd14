import { createSinglebyteDecoder, createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { utf8fromString, utf8toString } from "@exodus/bytes/utf8.js";
import { LoadoutError, quote } from "@loadout/common";
import { badValue, damaged } from "../problems.ts";

/** Turns text into bytes and back, and refuses what it cannot hold. */
export interface Encoding {
  decode(bytes: Uint8Array): string;
  encode(text: string): Uint8Array;
}

// Node 20's TextDecoder reads windows-1252 as Latin-1, and no TextEncoder writes a code page.
function converters(name: string): Encoding {
  if (name === "utf-8") return { decode: utf8toString, encode: (text) => utf8fromString(text) };
  try {
    return { decode: createSinglebyteDecoder(name), encode: createSinglebyteEncoder(name) };
  } catch (cause) {
    const advice = 'Use "utf-8" or a single-byte code page such as "windows-1251".';
    throw new LoadoutError("bad-argument", `there is no encoding ${quote(name)}. ${advice}`, { cause });
  }
}

/** UTF-8 or a single-byte code page, by its WHATWG name. */
export function encodingNamed(name: string): Encoding {
  const { decode, encode } = converters(name.toLowerCase());
  return {
    decode(bytes) {
      try {
        return decode(bytes);
      } catch {
        throw damaged(`the text is not ${name}. Name the file's encoding with the encoding option.`);
      }
    },
    encode(text) {
      if (typeof text !== "string") throw badValue(`expected text, not ${typeof text}`);
      try {
        return encode(text);
      } catch {
        throw badValue(`${name} cannot hold ${quote(text)}. Choose another with the encoding option.`);
      }
    },
  };
}

/** The text before the first NUL. */
export function decodeTerminated(bytes: Uint8Array, encoding: Encoding): string {
  const end = bytes.indexOf(0);
  return encoding.decode(end < 0 ? bytes : bytes.subarray(0, end));
}

/** The text and a closing NUL. */
export function encodeTerminated(text: string, encoding: Encoding): Uint8Array {
  const body = encoding.encode(text);
  if (body.includes(0)) throw badValue(`${quote(text)} holds a NUL, which would end it early`);
  const bytes = new Uint8Array(body.length + 1);
  bytes.set(body);
  return bytes;
}
