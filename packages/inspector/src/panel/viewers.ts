// Each viewer makes the elements for one kind of content. It rejects if the browser cannot decode that.
import { type Bytes, decodeText } from "@loadout/common";
import { element } from "@loadout/ui";
import type { PagePreview } from "../source/preview.ts";
import { counted, formatBytes } from "./cells.ts";

export interface Shown {
  readonly nodes: readonly HTMLElement[];
  readonly caption?: string;
}

/** `onClear` takes what has to be undone when the preview goes. */
export type Viewer = (bytes: Bytes, name: string, onClear: (undo: () => void) => void) => Promise<Shown>;

const MOST_TEXT_BYTES = 16 * 1024;
const LONGEST_CHARACTER_BYTES = 4;
const HEX_BYTES = 256;
const LARGEST_PIXEL_ART = 256;
const PAGE_SIDE = 512;
let fonts = 0;

function urlOf(bytes: Bytes, onClear: Parameters<Viewer>[2]): string {
  // Without a type, the URL could be opened as a page of the game's origin.
  const url = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  onClear(() => URL.revokeObjectURL(url));
  return url;
}

export const picture: Viewer = async (bytes, name, onClear) => {
  const image = element("img", { src: urlOf(bytes, onClear), alt: name });
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  image.classList.toggle("pixels", Math.max(width, height) <= LARGEST_PIXEL_ART);
  return { nodes: [image], caption: `${width} × ${height}` };
};

export const audio: Viewer = async (bytes, name, onClear) => {
  const player = element("audio", { src: urlOf(bytes, onClear), controls: true, "aria-label": name });
  await new Promise((resolve, reject) =>
    Object.assign(player, { onloadedmetadata: resolve, onerror: reject }),
  );
  return { nodes: [player] };
};

export const font: Viewer = async (bytes, _name, onClear) => {
  const face = await new FontFace(`loadout-preview-${fonts++}`, bytes).load();
  document.fonts.add(face);
  onClear(() => document.fonts.delete(face));
  const sample = element(
    "div",
    { class: "font" },
    "ABCDEFG abcdefg 0123456789 Quick foxes vex the lazy wizard.",
  );
  sample.style.fontFamily = face.family;
  return { nodes: [sample] };
};

function excerpt(content: string, shownBytes: number, bytes: Bytes): Shown {
  const caption = shownBytes < bytes.length ? `Cut after the first ${formatBytes(shownBytes)}` : undefined;
  return { nodes: [element("pre", { tabindex: 0 }, content)], caption };
}

export const text: Viewer = async (bytes) => {
  for (let end = MOST_TEXT_BYTES; ; end++) {
    try {
      return excerpt(decodeText(bytes.subarray(0, end)), end, bytes);
    } catch (error) {
      // The cut may have gone through a character.
      if (end >= Math.min(bytes.length, MOST_TEXT_BYTES + LONGEST_CHARACTER_BYTES)) throw error;
    }
  }
};

export const hex: Viewer = async (bytes) => {
  const pairs = Array.from(bytes.subarray(0, HEX_BYTES), (byte) => byte.toString(16).padStart(2, "0"));
  return excerpt(pairs.join(" "), HEX_BYTES, bytes);
};

async function drawPage({ picture, boxes }: PagePreview, name: string): Promise<HTMLElement> {
  const { width, height } = picture;
  const bitmap =
    "data" in picture
      ? await createImageBitmap(
          new ImageData(new Uint8ClampedArray(picture.data as Uint8Array), width, height),
        )
      : picture;
  const scale = PAGE_SIDE / Math.max(width, height);
  const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
  const canvas = element("canvas", { ...size, role: "img", "aria-label": name });
  const pen = canvas.getContext("2d")!;
  pen.scale(scale, scale);
  pen.imageSmoothingEnabled = scale < 1;
  pen.drawImage(bitmap, 0, 0);
  bitmap.close();
  pen.lineWidth = 2 / scale;
  pen.strokeStyle = "#86b4ffb0";
  for (const box of boxes) pen.strokeRect(...box);
  return canvas;
}

/** The pages of a sheet, with their frames outlined. */
export async function sheet(pages: readonly PagePreview[], pageCount: number, name: string): Promise<Shown> {
  const { width, height } = pages[0]!.picture;
  const frames = counted(
    pages.reduce((sum, { boxes }) => sum + boxes.length, 0),
    "frame",
  );
  const canvases = await Promise.all(pages.map((page) => drawPage(page, name)));
  return {
    nodes: [element("div", { class: "pages" }, ...canvases)],
    caption:
      pageCount > 1 ? `${pages.length} of ${pageCount} pages, ${frames}` : `${width} × ${height}, ${frames}`,
  };
}
