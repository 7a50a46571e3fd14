// TexturePacker's JSON, as AssetPack, Aseprite and others write it too.
//   { "frames": { "name": entry } or [entry with "filename"], "animations"?, "meta": { "image", "scale", ... } }
//   { "textures": [{ "image", "scale", "frames" }] }   is Phaser's export, with one item for each page
import { quote } from "@loadout/common";
import { isObject, type Json, readJson } from "../../json.ts";
import { type Frame, isTrimmed, makeFrame } from "../frames.ts";
import {
  type CutPage,
  type JsonObject,
  listed,
  type PageData,
  type SheetData,
  type SheetFormat,
  type Tally,
} from "./format.ts";

type Keyed = readonly [key: string, entry: Json];

const field = (value: Json | undefined, key: string): Json | undefined =>
  isObject(value) ? value[key] : undefined;
const listOf = (value: Json | undefined): readonly Json[] => (Array.isArray(value) ? value : []);
const textOf = (value: Json | undefined): string => (typeof value === "object" ? "" : String(value ?? ""));

export const jsonFormat: SheetFormat = { matches: (text) => /^[ \t]*\{/m.test(text), parse };

async function parse(text: string, tally: Tally): Promise<SheetData> {
  const json = (await readJson(text, tally.file)) as JsonObject;
  const textures = listOf(field(json, "textures"));
  const holders = textures.length > 0 ? textures : [json];
  const keyed = holders.map((holder) => keyedFrames(field(holder, "frames")));
  const isHash = isObject(field(json, "frames"));
  if (isHash && mayHaveLostKeys(keyed[0]!, text)) keyed[0] = await framesAsWritten(text, tally);

  const frames = keyed.map((page) => {
    tally.addFrames(page.length);
    return page.map(([key, entry]) => readFrame(tally.uniqueName(key), entry));
  });
  const pages = holders.map((holder, index): PageData => {
    const meta = holder === json ? json.meta : holder;
    const scale = Number.parseFloat(textOf(field(meta, "scale")));
    return {
      image: textOf(field(meta, "image")) || undefined,
      scale: scale > 0 && scale < Infinity ? scale : undefined,
      json: { page: holder as JsonObject, entries: keyed[index]!.map(([, entry]) => entry as JsonObject) },
      ...listed(frames[index]!),
    };
  });
  return {
    pages,
    animations: readAnimations(json, frames.flat(), tally),
    related: listOf(field(json.meta, "related_multi_packs")).filter((name) => typeof name === "string"),
    // Only PixiJS minds the scale, and it reads only the hash form.
    hasScale: isHash,
    rewrite(cut) {
      const written = pages.map((page, index) => rewritePage(page, keyed[index]!, cut[index]));
      return JSON.stringify(textures.length > 0 ? { ...json, textures: written } : written[0]);
    },
  };
}

function keyedFrames(frames: Json | undefined): Keyed[] {
  if (isObject(frames)) return Object.entries(frames);
  if (!Array.isArray(frames))
    throw new Error('it has no "frames", so it is not TexturePacker or Aseprite JSON');
  return frames.map((entry, index) => [textOf(field(entry, "filename")) || String(index), entry]);
}

/** A JavaScript object puts keys such as "10" first, and keeps one value of a key that Aseprite repeated. */
function mayHaveLostKeys(parsed: readonly Keyed[], text: string): boolean {
  return /^\d+$/.test(parsed[0]?.[0] ?? "") || (text.match(/"frame"\s*:/g)?.length ?? 0) > parsed.length;
}

const TOKENS = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]|\/\/.*|\/\*[\s\S]*?\*\//g;

/** Parses the file again, with a running number in front of each key of "frames". */
async function framesAsWritten(text: string, tally: Tally): Promise<Keyed[]> {
  let depth = 0;
  let section = "";
  const numbered = text.replace(TOKENS, (token: string, key: string, colon: string, offset: number) => {
    if (token === "{") depth++;
    else if (token === "}") depth--;
    else if (colon && depth === 1) section = key;
    else if (colon && depth === 2 && section === '"frames"') return `"${offset} ${token.slice(1)}`;
    return token;
  });
  const frames = keyedFrames(field(await readJson(numbered, tally.file), "frames"));
  return frames.map(([key, entry]) => [key.slice(key.indexOf(" ") + 1), entry]);
}

function readFrame(name: string, entry: Json): Frame {
  const number = (part: string, key: string): number => {
    const value = field(field(entry, part), key);
    if (typeof value === "number" && Number.isFinite(value)) return value;
    throw new Error(`frame ${quote(name)}: "${part}.${key}" is not a number`);
  };
  const hasTrim = (part: string): boolean =>
    field(entry, "trimmed") !== false && isObject(field(entry, part));
  const pivot = ["pivot", "anchor"].find((key) => field(entry, key));
  const duration = field(entry, "duration");
  return makeFrame({
    name,
    x: number("frame", "x"),
    y: number("frame", "y"),
    width: number("frame", "w"),
    height: number("frame", "h"),
    rotated: field(entry, "rotated") === true,
    ...(hasTrim("spriteSourceSize") && {
      offsetX: number("spriteSourceSize", "x"),
      offsetY: number("spriteSourceSize", "y"),
    }),
    ...(hasTrim("sourceSize") && {
      sourceWidth: number("sourceSize", "w"),
      sourceHeight: number("sourceSize", "h"),
    }),
    ...(pivot && { pivot: { x: number(pivot, "x"), y: number(pivot, "y") } }),
    ...(typeof duration === "number" && { duration }),
  });
}

function readAnimations(json: JsonObject, frames: readonly Frame[], tally: Tally): Map<string, string[]> {
  const animations = new Map<string, string[]>();
  const add = (name: string, steps: string[]): void => {
    tally.addSteps(steps.length);
    animations.set(name, steps);
  };
  for (const [name, steps] of Object.entries(isObject(json.animations) ? json.animations : {}))
    add(name, listOf(steps).map(textOf));

  // Aseprite keeps a tag's numbers when it is told to leave frames out of the export.
  const pastEnd: string[] = [];
  for (const tag of listOf(field(json.meta, "frameTags"))) {
    const [name, steps] = [textOf(field(tag, "name")), framesOfTag(tag, frames)];
    if (steps) add(name, steps);
    else pastEnd.push(name);
  }
  if (pastEnd.length > 0) {
    const tags = pastEnd.slice(0, 20).map(quote).join(", ");
    tally.file.warn(
      `these tags are left out, because they are not within its ${frames.length} frames: ${tags}.`,
    );
  }
  return animations;
}

// A ping-pong goes there and back without repeating either end, so that it loops evenly.
function framesOfTag(tag: Json, frames: readonly Frame[]): string[] | undefined {
  const [from, to] = [field(tag, "from"), field(tag, "to")];
  if (typeof from !== "number" || typeof to !== "number" || !(from in frames && to in frames && from <= to))
    return undefined;
  const direction = textOf(field(tag, "direction")).toLowerCase();
  const names = frames.slice(from, to + 1).map(({ name }) => name);
  if (direction.endsWith("reverse")) names.reverse();
  return direction.startsWith("pingpong") ? names.concat(names.slice(1, -1).reverse()) : names;
}

/** A frame as this format has it, with whatever else its `entry` says. */
export function writeFrame(frame: Frame, entry?: JsonObject, zoom = 1): JsonObject {
  const size = { w: frame.width / zoom, h: frame.height / zoom };
  return {
    ...entry,
    frame: { x: frame.x / zoom, y: frame.y / zoom, ...size },
    rotated: frame.rotated,
    trimmed: entry?.trimmed === true || isTrimmed(frame),
    spriteSourceSize: { x: frame.offsetX / zoom, y: frame.offsetY / zoom, ...size },
    sourceSize: { w: frame.sourceWidth / zoom, h: frame.sourceHeight / zoom },
    ...(frame.duration !== undefined && { duration: frame.duration }),
  };
}

function rewritePage(
  { json, scale = 1 }: PageData,
  keyed: readonly Keyed[],
  cut: CutPage | undefined,
): JsonObject {
  const { page, entries } = json!;
  if (!cut) return page;
  const written = cut.frames.map((frame, index) => writeFrame(frame, entries[index]));
  const frames = isObject(page.frames)
    ? Object.fromEntries(keyed.map(([key], index) => [key, written[index]!]))
    : written;
  const facts = { size: { w: cut.width, h: cut.height }, ...(cut.zoom !== 1 && { scale: scale * cut.zoom }) };
  if ("image" in page) return { ...page, frames, ...facts };
  return { ...page, frames, meta: { ...(isObject(page.meta) && page.meta), ...facts } };
}
