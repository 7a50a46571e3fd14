import type { LoadContext, Loader } from "./loader.ts";
import { Resource } from "./resource.ts";
import { decodeText } from "./text.ts";

/** Parsed JSON. It is read-only because all callers share it. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** Whether a value is a JSON object, and not an array or null. */
export const isObject = (value: unknown): value is { readonly [key: string]: Json } =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A parsed JSON file. */
export class JsonResource extends Resource<Json> {}

/** Parses a JSON file, with or without a byte order mark. */
export function parseJson(bytes: Uint8Array): unknown {
  return JSON.parse(decodeText(bytes));
}

/** Like `parseJson`, with the line and column of a mistake, which not every engine gives. */
export async function readJson(bytes: Uint8Array): Promise<Json> {
  const text = decodeText(bytes);
  try {
    return JSON.parse(text);
  } catch (cause) {
    const { findJsonMistake } = await import("./json-mistake.ts");
    throw new Error(findJsonMistake(text) ?? String(cause), { cause });
  }
}

/** Estimates the heap that parsing will take, from the sizes of V8's values. */
export function parsedSize(bytes: Uint8Array): number {
  let size = 8;
  for (let i = 0; i < bytes.length; i++) {
    const char = bytes[i];
    if (char === 0x22 /* " */) {
      const start = i++;
      while (i < bytes.length && bytes[i] !== 0x22) i += bytes[i] === 0x5c /* \ */ ? 2 : 1;
      // Objects mostly share their keys.
      size += bytes[i + 1] === 0x3a /* : */ ? 8 : 16 + i - start;
    } else if (char === 0x2c /* , */) size += 8;
    else if (char === 0x5b /* [ */ || char === 0x7b /* { */) size += 48;
  }
  return size;
}

async function load(file: LoadContext): Promise<JsonResource> {
  const size = parsedSize(file.bytes);
  file.checkSize(size);
  const data = await readJson(file.bytes);
  if (file.params.length === 0) return new JsonResource(file, data, size);
  const { mergeOverBelow } = await import("./json-merge.ts");
  const merged = await mergeOverBelow(file, data);
  return new JsonResource(file, merged.data, size + merged.copiedSize);
}

export const jsonLoader: Loader<JsonResource> = { extensions: ["json", "tmj", "tsj", "ldtk"], load };
