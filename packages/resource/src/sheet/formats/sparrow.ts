// The XML of Sparrow and Starling, which Adobe Animate and TexturePacker write too.
//   <TextureAtlas imagePath="ui.png">
//     <SubTexture name="run0001" x="0" y="0" width="8" height="9" [rotated="true"]
//       [frameX="-1" frameY="-2" frameWidth="12" frameHeight="12"] [pivotX="6" pivotY="12"]/>
// "width" and "height" are as the frame lies in the picture. "frameX" and "frameY" are the trim, negated.
import { quote } from "@loadout/common";
import { boxOf, type Frame, isTrimmed, makeFrame } from "../frames.ts";
import { listed, numberedAnimations, type SheetData, type SheetFormat, type Tally } from "./format.ts";

/** A tag's attributes, with their values still escaped. */
type Attributes = Map<string, string>;

const TAGS = /<!--[\s\S]*?(?:-->|$)|<(TextureAtlas|SubTexture)\b((?:"[^"<]*"|'[^'<]*'|[^"'<>])*)(>?)/g;
const ATTRIBUTES = /(?<![\w:.-])([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

export const sparrowFormat: SheetFormat = { matches: (text) => /^\s*</.test(text), parse };

function parse(text: string, tally: Tally): SheetData {
  let atlas: Attributes | undefined;
  const frames: Frame[] = [];
  const numbered = [];
  // Adobe Animate writes a pivot only for the frames at which it changes.
  const pivots = new Map<string, Frame["pivot"]>();
  for (const [, tag, inside = "", end] of text.matchAll(TAGS)) {
    if (tag && !end) throw new Error(`this tag is not closed: ${quote(`<${tag}${inside.trimEnd()}`)}`);
    if (tag === "TextureAtlas") atlas ??= attributesOf(inside);
    if (tag !== "SubTexture") continue;
    tally.addFrames(1);
    const attributes = attributesOf(inside);
    const written = withoutEscapes(attributes.get("name") ?? "");
    const frame = readFrame(tally.uniqueName(written), attributes);
    const digits = /\d{1,4}$/.exec(written)?.[0] ?? "";
    const animation = written.slice(0, written.length - digits.length);
    if (digits && animation) numbered.push({ name: frame.name, animation, index: Number(digits) });
    const pivot = frame.pivot ?? pivots.get(animation);
    if (digits) pivots.set(animation, pivot);
    frames.push(pivot ? { ...frame, pivot } : frame);
  }
  if (!atlas) throw new Error("it has no <TextureAtlas>, so it is not Sparrow or Starling XML");
  if (frames.length > 0 && !text.includes("</TextureAtlas"))
    throw new Error("it ends before </TextureAtlas>");
  return {
    pages: [{ image: withoutEscapes(atlas.get("imagePath") ?? "") || undefined, ...listed(frames) }],
    animations: numberedAnimations(numbered),
    rewrite([page]) {
      let index = 0;
      return text.replace(TAGS, (whole: string, tag: string, inside: string) =>
        tag === "SubTexture" ? writeTag(page!.frames[index++]!, inside) : whole,
      );
    },
  };
}

function attributesOf(inside: string): Attributes {
  const [stray] = /[^\s/].*/.exec(inside.replace(ATTRIBUTES, "")) ?? [];
  if (stray) throw new Error(`write ${quote(stray)} as name="value", with straight quotes`);
  return new Map(
    Array.from(inside.matchAll(ATTRIBUTES), ([, key, double, single]) => [key!, double ?? single!]),
  );
}

function withoutEscapes(value: string): string {
  return value.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,6}|x[\da-fA-F]{1,5}));/g, (_, name, code) =>
    name ? ENTITIES[name]! : String.fromCodePoint(Number(`0${code}`)),
  );
}

function readFrame(name: string, attributes: Attributes): Frame {
  const number = (key: string, usual?: number): number => {
    const value = attributes.get(key)?.trim() ? Number(attributes.get(key)) : usual;
    if (value !== undefined && Number.isFinite(value)) return value;
    throw new Error(`frame ${quote(name)}: "${key}" is not a number`);
  };
  const rotated = /^(true|1)$/i.test(attributes.get("rotated") ?? "");
  const [width, height] = rotated ? [number("height"), number("width")] : [number("width"), number("height")];
  const sourceWidth = number("frameWidth", 0) || width;
  const sourceHeight = number("frameHeight", 0) || height;
  return makeFrame({
    ...{ name, x: number("x"), y: number("y"), width, height, rotated, sourceWidth, sourceHeight },
    offsetX: 0 - number("frameX", 0),
    offsetY: 0 - number("frameY", 0),
    ...((attributes.has("pivotX") || attributes.has("pivotY")) && {
      pivot: { x: number("pivotX", 0) / sourceWidth, y: number("pivotY", 0) / sourceHeight },
    }),
  });
}

function writeTag(frame: Frame, inside: string): string {
  const attributes = attributesOf(inside);
  const { offsetX, offsetY, sourceWidth: frameWidth, sourceHeight: frameHeight } = frame;
  const values = {
    ...boxOf(frame),
    ...(attributes.has("rotated") && { rotated: frame.rotated }),
    ...((isTrimmed(frame) || attributes.has("frameX")) && {
      ...{ frameX: -offsetX, frameY: -offsetY, frameWidth, frameHeight },
    }),
  };
  for (const [key, value] of Object.entries(values)) attributes.set(key, String(value));
  const written = Array.from(attributes, ([key, value]) => `${key}="${value.replaceAll('"', "&quot;")}"`);
  return `<SubTexture ${written.join(" ")}${inside.endsWith("/") ? "/" : ""}>`;
}
