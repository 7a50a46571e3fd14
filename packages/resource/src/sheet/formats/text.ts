// Loadout's own format. One thing to a line; docs/sheets.md has the rules.
//   @image tiles.png
//   @grid 16 16 margin 1 spacing 2
//   hero: 0 0 32 48 [milliseconds]
//   grass: 3
//   @animation walk: 0 1 2 hero
import { quote } from "@loadout/common";
import { type Frame, makeFrame, type Size } from "../frames.ts";
import { at, checkInside, linesOf, type SheetData, type SheetFormat, type Tally } from "./format.ts";

/** What one line adds to the frames, once the picture's size is known. */
type Step = (frames: Map<string, Frame>, picture: Size) => void;

const unquote = (text: string): string => text.trim().replace(/^["“](.*)["”]$/s, "$1");
const wordsOf = (text: string): string[] => (text.match(/["“][^"“”]*["”]|[^\s,]+/g) ?? []).map(unquote);
const isWhole = (word: string): boolean => /^\d{1,9}$/.test(word);

export const textFormat: SheetFormat = { matches: () => true, parse };

function parse(text: string, tally: Tally): SheetData {
  let image: string | undefined;
  const animations = new Map<string, string[]>();
  // Grids are cut first and animations checked last, so the order of the lines does not matter.
  const grids: Step[] = [];
  const frames: Step[] = [];
  const checks: Step[] = [];

  for (const { text: typed, number } of linesOf(text)) {
    const line = withoutComment(typed).trim();
    if (!line) continue;
    const where = `line ${number}`;
    const add = (steps: Step[], step: Step): void => {
      steps.push((made, picture) => at(where, () => step(made, picture)));
    };
    at(where, () => {
      const [, directive, rest = ""] = /^@(\w*):?(.*)$/s.exec(line) ?? [];
      switch (directive?.toLowerCase()) {
        case undefined:
          tally.addFrames(1);
          return add(frames, parseFrame(line));
        case "animation":
          return add(checks, parseAnimation(rest, animations, tally));
        case "grid":
          if (grids.length > 0) throw new Error("a sheet has only one @grid");
          return add(grids, parseGrid(rest, tally));
        case "image":
          if (image) throw new Error("a sheet has only one @image");
          image = unquote(rest);
          return;
        default:
          throw new Error(`${quote(`@${directive}`)} is not @image, @grid or @animation`);
      }
    });
  }
  return { pages: [{ image, cut: cutBy([...grids, ...frames, ...checks]) }], animations };
}

/** The data of a sheet whose manifest line has a grid. `rest` is what follows "grid". */
export function gridData(rest: string, tally: Tally): SheetData {
  return { pages: [{ cut: cutBy([parseGrid(rest, tally)]) }], animations: new Map() };
}

function cutBy(steps: readonly Step[]): (picture: Size) => Frame[] {
  return (picture) => {
    const frames = new Map<string, Frame>();
    for (const step of steps) step(frames, picture);
    return [...frames.values()];
  };
}

function addFrame(frames: Map<string, Frame>, frame: Frame): void {
  if (frames.has(frame.name)) throw new Error(`two frames are named ${quote(frame.name)}`);
  frames.set(frame.name, frame);
}

function frameNamed(frames: Map<string, Frame>, name: string): Frame {
  const frame = frames.get(name);
  if (!frame) throw new Error(`there is no frame ${quote(name)}`);
  return frame;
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
    return (frames) => addFrame(frames, { ...frameNamed(frames, String(numbers[0])), name, ...timing });
  }
  const [x, y, width, height] = numbers as [number, number, number, number];
  if (!width || !height) throw new Error(`frame ${quote(name)} has no width or no height`);
  const frame = makeFrame({ name, x, y, width, height, ...timing });
  return (frames, picture) => addFrame(frames, checkInside(frame, picture));
}

function parseAnimation(rest: string, animations: Map<string, string[]>, tally: Tally): Step {
  const [name, steps] = splitName(rest);
  if (!name || steps.length === 0) throw new Error('expected "@animation name: frame frame ..."');
  if (animations.has(name)) throw new Error(`two animations are named ${quote(name)}`);
  tally.addSteps(steps.length);
  animations.set(name, steps);
  return (frames) => {
    for (const step of steps) frameNamed(frames, step);
  };
}

function parseGrid(rest: string, tally: Tally): Step {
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
  return (frames, picture) => {
    const columns = Math.floor((picture.width - margin + spacing) / (width + spacing));
    const rows = Math.floor((picture.height - margin + spacing) / (height + spacing));
    if (columns < 1 || rows < 1) {
      throw new Error(`no ${width} x ${height} cell fits in the ${picture.width} x ${picture.height} image`);
    }
    tally.addFrames(columns * rows);
    for (let cell = 0; cell < columns * rows; cell++) {
      const x = margin + (cell % columns) * (width + spacing);
      const y = margin + Math.floor(cell / columns) * (height + spacing);
      addFrame(frames, makeFrame({ name: String(cell), x, y, width, height }));
    }
  };
}
