// The ".atlas" of libGDX and Spine. A line with no colon starts a page or a region, and a blank line ends a page.
//   ui.png
//   size: 256, 256          [pma: true] [scale: 0.5]
//   run
//   bounds: 2, 2, 8, 9      or, in older files, "xy" and "size"
//   offsets: 1, 2, 12, 12   or "offset" and "orig". The offset is from the bottom left
//   rotate: true            or 90: counterclockwise
//   index: 1                the region came from "run_1.png"
import { quote } from "@loadout/common";
import { type Frame, makeFrame } from "../frames.ts";
import {
  at,
  type CutPage,
  linesOf,
  listed,
  numberedAnimations,
  type SheetData,
  type SheetFormat,
  type Tally,
} from "./format.ts";

interface Section {
  readonly name: string;
  readonly line: number;
  readonly fields: Map<string, string>;
}

interface Page extends Section {
  readonly regions: Section[];
}

export const libgdxFormat: SheetFormat = {
  // Loadout's own text could have a frame named "bounds", but has no picture's name alone on a line.
  matches: (text) =>
    /^[^:@#\r\n]+\.[a-z]\w{1,4}[ \t]*$/im.test(text) && /^[ \t]*(xy|bounds)[ \t]*:/m.test(text),
  parse,
};

function parse(text: string, tally: Tally): SheetData {
  const sections = readSections(text, tally);
  const numbered: { name: string; animation: string; index: number }[] = [];
  const pages = sections.map(({ name: image, fields, regions }) => {
    const frames = regions.map((region) => {
      const index = Number(region.fields.get("index") ?? -1);
      const name = tally.uniqueName(index >= 0 ? `${region.name}_${index}` : region.name);
      if (index >= 0) numbered.push({ name, animation: region.name, index });
      return at(`line ${region.line}, region ${quote(region.name)}`, () => readFrame(name, region.fields));
    });
    const scale = Number(fields.get("scale"));
    return {
      image,
      scale: scale > 0 && scale < Infinity ? scale : undefined,
      premultiplied: fields.get("pma") === "true",
      counterclockwise: frames.some(({ rotated }) => rotated),
      ...listed(frames),
    };
  });
  return {
    pages,
    animations: numberedAnimations(numbered),
    rewrite: (cut) => sections.map((page, index) => writePage(page, cut[index])).join("\n"),
  };
}

function readSections(text: string, tally: Tally): Page[] {
  const pages: Page[] = [];
  let section: Section | undefined;
  let lastLine = 0;
  for (const { text: line, number } of linesOf(text)) {
    const colon = line.indexOf(":");
    if (colon >= 0) section?.fields.set(line.slice(0, colon).trim(), line.slice(colon + 1).trim());
    else {
      tally.addFrames(1);
      // Hand-edited files have blank lines between regions too, but only a page is named as a file.
      const startsPage = !section || (number > lastLine + 1 && /\.\w+$/.test(line));
      section = { name: line, line: number, fields: new Map() };
      if (startsPage) pages.push({ ...section, regions: [] });
      else pages.at(-1)!.regions.push(section);
    }
    lastLine = number;
  }
  return pages;
}

function readFrame(name: string, fields: Section["fields"]): Frame {
  const numbers = (key: string, count: number): number[] | undefined => {
    const values = fields.get(key)?.split(",", count + 1);
    if (values && (values.length !== count || !values.every((value) => /^-?\d{1,9}$/.test(value.trim()))))
      throw new Error(`"${key}" must be ${count} whole numbers with commas between them`);
    return values?.map(Number);
  };
  const [x, y] = numbers("bounds", 4) ?? numbers("xy", 2) ?? [];
  const [width, height] = numbers("bounds", 4)?.slice(2) ?? numbers("size", 2) ?? [];
  if (x === undefined || y === undefined || width === undefined || height === undefined)
    throw new Error('it needs "bounds", or "xy" and "size"');
  const [offsetX = 0, fromBottom = 0] = numbers("offsets", 4) ?? numbers("offset", 2) ?? [];
  const [fullWidth, fullHeight] = numbers("offsets", 4)?.slice(2) ?? numbers("orig", 2) ?? [];
  const [sourceWidth, sourceHeight] = [fullWidth || width, fullHeight || height];
  const rotate = fields.get("rotate")?.toLowerCase() ?? "false";
  const rotated = rotate === "true" || rotate === "90";
  if (!rotated && rotate !== "false" && rotate !== "0")
    throw new Error(`"rotate" is ${quote(rotate)}; only 90 degrees can be read, so pack it as rectangles`);
  const offsetY = sourceHeight - height - fromBottom;
  return makeFrame({ name, x, y, width, height, rotated, offsetX, offsetY, sourceWidth, sourceHeight });
}

function writePage(page: Page, cut: CutPage | undefined): string {
  const regions = page.regions.map((region, index) => {
    if (!cut) return writeSection(region, undefined, "  ");
    const { x, y, width, height, rotated, offsetX, offsetY, sourceWidth, sourceHeight } = cut.frames[index]!;
    const [xy, size, orig] = [`${x}, ${y}`, `${width}, ${height}`, `${sourceWidth}, ${sourceHeight}`];
    const offset = `${offsetX}, ${sourceHeight - height - offsetY}`;
    // Old readers go by the order of the fields, so each file keeps its own fields in their places.
    const place = region.fields.has("bounds")
      ? { bounds: `${xy}, ${size}`, offsets: `${offset}, ${orig}` }
      : { xy, size, orig, offset };
    return writeSection(region, { ...place, rotate: String(rotated) }, "  ");
  });
  const size = cut && page.fields.has("size") ? { size: `${cut.width}, ${cut.height}` } : undefined;
  return writeSection(page, size, "") + regions.join("");
}

function writeSection({ name, fields }: Section, changes: object | undefined, indent: string): string {
  const all = new Map([...fields, ...Object.entries(changes ?? {})]);
  return `${name}\n${Array.from(all, ([key, value]) => `${indent}${key}: ${value}\n`).join("")}`;
}
