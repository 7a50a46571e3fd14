import { type Codec, isList, mustBe, toList, viewless, within } from "./codec.ts";
import type { Containers } from "./loops.ts";

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });
// Up to this length, a loop over ASCII takes less than a call to the decoder or the encoder.
const SHORT = 24;
const asciiByLength = /* @__PURE__ */ new Array<ReturnType<Containers["ascii"]>>(SHORT + 1);

/** The codec of an array of `char` or `uint8_t`. Either can be written from a string, bytes or a list. */
export function byteArrayCodec(
  decodesTo: "text" | "bytes",
  length: number,
  element: Codec,
  containers: Containers,
): Codec {
  return {
    ...(decodesTo === "text"
      ? viewless((bytes, at) => readText(bytes, at, at + length, containers))
      : { read: (_, bytes, at) => bytes.slice(at, at + length) }),
    write(view, bytes, at, value) {
      if (typeof value === "string") return writeText(bytes, at, length, value, decodesTo === "text");
      if (value === undefined || value === null) return;
      if (!isList(value)) throw mustBe(decodesTo === "text" ? "a string" : "a Uint8Array", value);
      const list = toList(value, length);
      if (list instanceof Uint8Array) return bytes.set(list, at);
      for (let i = 0; i < list.length; i++) {
        try {
          element.write(view, bytes, at + i, list[i]);
        } catch (thrown) {
          throw within(thrown, i);
        }
      }
    },
  };
}

function readText(bytes: Uint8Array, start: number, limit: number, containers: Containers): string {
  let end = start;
  let allBits = 0;
  while (end < limit && bytes[end] !== 0) allBits |= bytes[end++]!;
  // A copy, because browsers do not decode shared memory.
  if (allBits > 127 || end - start > SHORT) return decoder.decode(bytes.slice(start, end));
  asciiByLength[end - start] ??= containers.ascii(end - start);
  return asciiByLength[end - start]!(bytes, start);
}

function writeText(bytes: Uint8Array, at: number, length: number, text: string, endsAtNul: boolean): void {
  if (text.length <= Math.min(length, SHORT)) {
    let i = 0;
    for (let code = 0; i < text.length; bytes[at + i++] = code) {
      code = text.charCodeAt(i);
      if (code > 127 || code === 0) break;
    }
    if (i === text.length) return;
  }
  if (endsAtNul && text.includes("\0"))
    throw mustBe("a string without a NUL, which would end it early", text);
  if (encoder.encodeInto(text, bytes.subarray(at, at + length)).read < text.length) {
    throw mustBe(`at most ${length} bytes of UTF-8`, text);
  }
}
