import { checkLimit, decodeText, type Limits, onDemand, quote } from "@loadout/common";
import { measureJson } from "./json-size.ts";
import type { LoadContext, Loader } from "./loader.ts";
import { Resource } from "./resource.ts";

/** Parsed JSON. It is read-only because all callers share it. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** Whether a value is a JSON object, and not an array or null. */
export const isObject = (value: unknown): value is { readonly [key: string]: Json } =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A parsed JSON file. */
export class JsonResource extends Resource<Json> {}

/** What bounds a parse. A loader passes its `LoadContext`. */
export interface JsonBounds {
  readonly limits: Limits;
  /** The default compares the size with `limits.resourceBytes`. */
  checkSize?(bytes: number): void;
}

const loadLenient = onDemand(() => import("./json-lenient.ts"));

function checkCost(json: Uint8Array | string, bounds: JsonBounds | undefined): number {
  const { size, depth } = measureJson(typeof json === "string" ? new TextEncoder().encode(json) : json);
  if (!bounds) return size;
  checkLimit(bounds.limits, "jsonDepth", depth, "its JSON");
  if (bounds.checkSize) bounds.checkSize(size);
  else checkLimit(bounds.limits, "resourceBytes", size, "its JSON");
  return size;
}

export interface ParsedJson {
  readonly data: Json;
  /** The bytes of heap that the data takes. */
  readonly size: number;
  /** The text without comments and trailing commas, and otherwise as it was written. */
  readonly strictText: string;
}

/** Like `readJson`, with what else the parse found out. */
export async function parseJson(source: Uint8Array | string, bounds?: JsonBounds): Promise<ParsedJson> {
  // UTF-8 is measured as it is, before even its text is made. 0xFE and 0xFF begin the marks of UTF-16.
  const json = typeof source !== "string" && source[0]! >= 0xfe ? decodeText(source) : source;
  const size = checkCost(json, bounds);
  const text = typeof json === "string" ? json : decodeText(json);
  try {
    return { data: JSON.parse(text), size, strictText: text };
  } catch {
    const { parseLeniently } = await loadLenient();
    return parseLeniently(text, (strict) => checkCost(strict, bounds));
  }
}

/**
 * Parses JSON as people save it, with comments and trailing commas. A mistake is given with its line and
 * column. What is too deep or too large is refused before it is parsed.
 */
export async function readJson(source: Uint8Array | string, bounds?: JsonBounds): Promise<Json> {
  return (await parseJson(source, bounds)).data;
}

async function load(file: LoadContext): Promise<JsonResource> {
  // The manager applies "merge" before this runs. Ignoring a mistyped one would take a patch for the whole file.
  if (file.params.length > 0)
    throw new Error(`only "merge" can follow "json", not ${quote(file.params.join(" "))}`);
  const { data, size } = await parseJson(file.bytes, file);
  return new JsonResource(file, data, size);
}

export const jsonLoader: Loader<JsonResource> = { extensions: ["json", "tmj", "tsj", "ldtk"], load };
