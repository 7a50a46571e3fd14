import { element } from "@loadout/ui";
import type { Preview } from "../source/preview.ts";
import { note, refill } from "./cells.ts";
import { messageOf } from "./view.ts";
import { audio, font, hex, picture, type Shown, sheet, text, type Viewer } from "./viewers.ts";

/** For each kind of content, the viewers to try in turn. */
const VIEWERS = {
  picture: [picture],
  audio: [audio],
  font: [font],
  unknown: [text, picture, audio, font, hex],
  raw: [text, hex],
} satisfies Record<string, Viewer[]>;

interface Options {
  readonly caption?: string;
  /** Show it as text or as bytes, whatever it is. */
  readonly isRaw?: boolean;
}

/** Shows one preview at a time. */
export class PreviewView {
  readonly root = element("div", { class: "preview" });
  #cleared = new AbortController();

  /** Stops any sound, and lets go of the file. */
  clear(): void {
    this.#cleared.abort();
    this.#cleared = new AbortController();
    refill(this.root, []);
  }

  show(name: string, coming: Promise<Preview>, { caption, isRaw = false }: Options = {}): void {
    this.clear();
    const { signal } = this.#cleared;
    void coming
      .then((preview) => view(preview, name, isRaw, signal))
      .catch((error: unknown): Shown => ({ nodes: [note(messageOf(error))] }))
      .then((shown) => {
        const captions = [shown.caption, caption].filter(Boolean).join(", ");
        if (!signal.aborted) this.root.append(...shown.nodes, note(captions));
      });
  }
}

async function view(preview: Preview, name: string, isRaw: boolean, cleared: AbortSignal): Promise<Shown> {
  if (preview.kind === "sheet") return sheet(preview.pages, preview.pageCount, name);
  const onClear = (undo: () => void): void =>
    cleared.aborted ? undo() : cleared.addEventListener("abort", undo);
  for (const viewer of VIEWERS[isRaw ? "raw" : preview.kind]) {
    cleared.throwIfAborted();
    const shown = await viewer(preview.bytes, name, onClear).catch(() => undefined);
    if (shown) return shown;
  }
  throw new Error("The browser cannot decode this file.");
}
