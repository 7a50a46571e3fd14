// One thing to a line; docs/resource-types.md has the rules.
//   @image tiles.png
//   @grid 16 16 margin 1 spacing 2
//   hero: 0 0 32 48 [milliseconds]
//   grass: 3
//   @animation walk: 0 1 2 hero
import { quote } from "@loadout/common";
import { splitLines } from "../text.ts";
import { at, type SheetBuilder, type SheetData } from "./frames.ts";

type Step = (sheet: SheetBuilder) => void;

const unquote = (text: string): string => text.trim().replace(/^["“](.*)["”]$/s, "$1");
const wordsOf = (text: string): string[] => (text.match(/["“][^"“”]*["”]|[^\s,]+/g) ?? []).map(unquote);
const isWhole = (word: string): boolean => /^\d{1,9}$/.test(word);

/** Parses Loadout's own sheet data. */
export function parseSheetText(text: string): SheetData {
  if (text.includes("\0")) throw new Error("it is not UTF-8 text; save it as UTF-8");
  let image: string | undefined;
  // Grids are cut first and animations last, so the order of the lines does not matter.
  const grids: Step[] = [];
  const frames: Step[] = [];
  const animations: Step[] = [];

  for (const [index, typed] of splitLines(text).entries()) {
    const line = withoutComment(typed).trim();
    if (!line) continue;
    const where = `line ${index + 1}`;
    const add = (steps: Step[], step: Step): void => {
      steps.push((sheet) => at(where, () => step(sheet)));
    };
    at(where, () => {
      const [, directive, rest = ""] = /^@(\w*):?(.*)$/s.exec(line) ?? [];
      switch (directive?.toLowerCase()) {
        case undefined:
          return add(frames, parseFrame(line));
        case "animation":
          return add(animations, parseAnimation(rest));
        case "grid":
          if (grids.length > 0) throw new Error("a sheet has only one @grid");
          return add(grids, parseGrid(rest));
        case "image":
          if (image) throw new Error("a sheet has only one @image");
          image = unquote(rest);
          return;
        default:
          throw new Error(`${quote(`@${directive}`)} is not @image, @grid or @animation`);
      }
    });
  }
  return {
    image,
    cut(sheet) {
      for (const step of [...grids, ...frames, ...animations]) step(sheet);
    },
  };
}

function withoutComment(line: string): string {
  if (line.trimStart().startsWith("#")) return "";
  for (const { 0: token, index } of line.matchAll(/"[^"]*"|(?<!\S)\/\//g)) {
    if (token === "//") return line.slice(0, index);
  }
  return line;
}

/** Splits "name: words", or, where the colon was left out, takes the first word as the name. */
function splitName(line: string): [name: string, words: string[]] {
  const colon = /^\s*(["“][^"“”]*["”]\s*|[^:"“]*):/.exec(line);
  if (colon) return [unquote(colon[1]!), wordsOf(line.slice(colon[0].length))];
  const [name = "", ...words] = wordsOf(line);
  return [name, words];
}

function parseFrame(line: string): Step {
  const [name, words] = splitName(line);
  if (!name || ![1, 2, 4, 5].includes(words.length) || !words.every(isWhole)) {
    throw new Error(
      `expected "name: x y width height" in whole pixels, or "name: cell", but found ${quote(line)}`,
    );
  }
  const numbers = words.map(Number);
  const timing = numbers.length === 2 || numbers.length === 5 ? { duration: numbers.pop() } : {};
  if (numbers.length === 1) {
    return (sheet) => sheet.addFrame({ ...sheet.frame(String(numbers[0])), name, ...timing });
  }
  const [x, y, width, height] = numbers as [number, number, number, number];
  if (!width || !height) throw new Error(`frame ${quote(name)} has no width or no height`);
  return (sheet) => sheet.addFrame({ name, x, y, width, height, ...timing });
}

function parseAnimation(rest: string): Step {
  const [name, frames] = splitName(rest);
  if (!name || frames.length === 0) throw new Error('expected "@animation name: frame frame ..."');
  return (sheet) => {
    if (sheet.animations.has(name)) throw new Error(`two animations are named ${quote(name)}`);
    sheet.addAnimation(name, frames);
  };
}

/** Parses what follows "grid", in a data file or on a manifest line. */
export function parseGrid(rest: string): Step {
  const text = wordsOf(rest.toLowerCase().replace(/[x×=]/g, " ")).join(" ");
  const [, across, down = across] =
    /^(\d{1,9})(?: (\d{1,9}))?(?: (?:margin|spacing) \d{1,9}){0,2}$/.exec(text) ?? [];
  const [width, height] = [Number(across), Number(down)];
  if (!width || !height) {
    throw new Error(
      `a grid is "width height [margin n] [spacing n]" in whole pixels, not ${quote(rest.trim())}`,
    );
  }
  const margin = Number(/margin (\d+)/.exec(text)?.[1] ?? 0);
  const spacing = Number(/spacing (\d+)/.exec(text)?.[1] ?? 0);
  return (sheet) => {
    const columns = Math.floor((sheet.width - margin + spacing) / (width + spacing));
    const rows = Math.floor((sheet.height - margin + spacing) / (height + spacing));
    if (columns < 1 || rows < 1) {
      throw new Error(`no ${width} x ${height} cell fits in the ${sheet.width} x ${sheet.height} image`);
    }
    sheet.expect(columns * rows);
    for (let cell = 0; cell < columns * rows; cell++) {
      const x = margin + (cell % columns) * (width + spacing);
      const y = margin + Math.floor(cell / columns) * (height + spacing);
      sheet.addFrame({ name: String(cell), x, y, width, height });
    }
  };
}
