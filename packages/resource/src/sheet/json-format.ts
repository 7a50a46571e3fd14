// TexturePacker's "JSON (Hash)" and "JSON (Array)", with what its PixiJS and Phaser exports and Aseprite add.
import { quote } from "@loadout/common";
import type { Json } from "../json.ts";
import { isObject } from "../json.ts";
import { at, type SheetBuilder, type SheetData } from "./frames.ts";

const field = (value: Json | undefined, key: string): Json | undefined =>
  isObject(value) ? value[key] : undefined;
const listOf = (value: Json | undefined): readonly Json[] => (Array.isArray(value) ? value : []);

function numberIn(parent: Json | undefined, part: string, key: string): number {
  const value = field(field(parent, part), key);
  if (typeof value !== "number" || !Number.isFinite(value))
    throw new Error(`"${part}.${key}" is not a number`);
  return value;
}

/** Parses the JSON of TexturePacker and Aseprite. */
export function parseSheetJson(json: Json): SheetData {
  // Phaser's export lists pages, each with the fields that the others keep at the top and in "meta".
  const pages = listOf(field(json, "textures"));
  if (pages.length > 1) throw new Error(`it has ${pages.length} images; export one sheet for each`);
  const meta = pages[0] ?? field(json, "meta");
  const frames = field(pages[0] ?? json, "frames");
  if (typeof frames !== "object" || !frames) {
    throw new Error('it has no "frames", so it is not TexturePacker or Aseprite JSON');
  }
  const named: [string, Json][] = isObject(frames)
    ? Object.entries(frames)
    : frames.map((frame, index) => [nameOf(field(frame, "filename")) || String(index), frame]);
  const image = field(meta, "image");
  const scale = Number(nameOf(field(meta, "scale")));

  return {
    image: typeof image === "string" ? image : undefined,
    scale: scale > 0 && scale < Infinity ? scale : 1,
    cut(sheet) {
      for (const [name, frame] of named) addFrame(sheet, name, frame);
      const animations = field(json, "animations");
      for (const [name, list] of Object.entries(isObject(animations) ? animations : {})) {
        at(`animation ${quote(name)}`, () => sheet.addAnimation(name, listOf(list).map(nameOf)));
      }
      const names = named.map(([name]) => name);
      for (const tag of listOf(field(meta, "frameTags"))) {
        const name = nameOf(field(tag, "name"));
        at(`tag ${quote(name)}`, () => sheet.addAnimation(name, framesOfTag(tag, names)));
      }
    },
  };
}

const nameOf = (value: Json | undefined): string => (typeof value === "object" ? "" : String(value ?? ""));

function addFrame(sheet: SheetBuilder, name: string, entry: Json): void {
  const number = (part: string, key: string): number =>
    at(`frame ${quote(name)}`, () => numberIn(entry, part, key));
  const pivot = ["pivot", "anchor"].find((key) => field(entry, key));
  const duration = field(entry, "duration");
  sheet.addFrame({
    name,
    x: number("frame", "x"),
    y: number("frame", "y"),
    width: number("frame", "w"),
    height: number("frame", "h"),
    rotated: field(entry, "rotated") === true,
    ...(isObject(field(entry, "spriteSourceSize")) && {
      offsetX: number("spriteSourceSize", "x"),
      offsetY: number("spriteSourceSize", "y"),
    }),
    ...(isObject(field(entry, "sourceSize")) && {
      sourceWidth: number("sourceSize", "w"),
      sourceHeight: number("sourceSize", "h"),
    }),
    ...(pivot && { pivot: { x: number(pivot, "x"), y: number(pivot, "y") } }),
    ...(typeof duration === "number" && { duration }),
  });
}

// A ping-pong goes there and back without repeating either end, so that it loops evenly.
function framesOfTag(tag: Json, names: readonly string[]): string[] {
  const [from, to] = [field(tag, "from"), field(tag, "to")];
  if (typeof from !== "number" || typeof to !== "number" || !(from in names && to in names && from <= to)) {
    throw new Error(`"from" and "to" must be frames from 0 to ${names.length - 1}`);
  }
  const direction = nameOf(field(tag, "direction")).toLowerCase();
  const frames = names.slice(from, to + 1);
  if (direction.endsWith("reverse")) frames.reverse();
  return direction.startsWith("pingpong") ? frames.concat(frames.slice(1, -1).reverse()) : frames;
}
