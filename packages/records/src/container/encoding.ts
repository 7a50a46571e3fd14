import { LoadoutError, quote } from "@loadout/common";
import { badValue, damaged } from "../problems.ts";

/** Turns text into bytes and back, and refuses what it cannot hold. */
export interface Encoding {
  decode(bytes: Uint8Array): string;
  encode(text: string): Uint8Array;
}

const SINGLE_BYTE = /^(windows-|iso-8859-|koi8-|ibm866|macintosh|x-mac-)/;

const encodings = new Map<string, Encoding>();

/** UTF-8 or a single-byte code page, by its WHATWG name. */
export function encodingNamed(name: string): Encoding {
  if (!encodings.has(name)) encodings.set(name, createEncoding(name));
  return encodings.get(name)!;
}

function createEncoding(name: string): Encoding {
  const decoder = decoderOf(name);
  const isUtf8 = decoder.encoding === "utf-8";
  // Unless it streams, Node 20 reads windows-1252 as Latin-1. A code page keeps nothing between calls.
  const options = { stream: !isUtf8 };
  const toBytes = isUtf8 ? toUtf8 : codePageWriter(name);
  return {
    decode(bytes) {
      try {
        return decoder.decode(bytes, options);
      } catch {
        throw damaged(`the text is not ${name}. Name the file's encoding with the encoding option.`);
      }
    },
    encode(text) {
      if (typeof text !== "string") throw badValue(`expected text, not ${typeof text}`);
      const bytes = toBytes(text);
      if (bytes) return bytes;
      throw badValue(`${name} cannot hold ${quote(text)}. Choose another with the encoding option.`);
    },
  };
}

function decoderOf(name: string): InstanceType<typeof TextDecoder> {
  try {
    const decoder = new TextDecoder(name, { fatal: true, ignoreBOM: true });
    if (decoder.encoding === "utf-8" || SINGLE_BYTE.test(decoder.encoding)) return decoder;
  } catch {
    // An unknown name gets the same advice as a multi-byte code page.
  }
  const advice = 'Use "utf-8" or a single-byte code page such as "windows-1251".';
  throw new LoadoutError("bad-argument", `there is no encoding ${quote(name)}. ${advice}`);
}

const utf8Encoder = /* @__PURE__ */ new TextEncoder();

function toUtf8(text: string): Uint8Array | undefined {
  return /\p{Surrogate}/u.test(text) ? undefined : utf8Encoder.encode(text);
}

/** No `TextEncoder` writes a code page, so this turns its decoder round. */
function codePageWriter(name: string): (text: string) => Uint8Array | undefined {
  const allBytes = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  const characters = new TextDecoder(name).decode(allBytes, { stream: true });
  const byteOf = new Map(Array.from(allBytes, (byte) => [characters.charCodeAt(byte), byte]));
  // The replacement character stands for the bytes that the code page does not use.
  byteOf.delete(0xfffd);
  return (text) => {
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) {
      const byte = byteOf.get(text.charCodeAt(i));
      if (byte === undefined) return undefined;
      bytes[i] = byte;
    }
    return bytes;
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
