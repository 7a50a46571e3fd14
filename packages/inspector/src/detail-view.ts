import type { CachedResource, ResourceKey } from "@loadout/manager";
import { element } from "@loadout/ui";
import { cell, formatBytes } from "./cells.ts";
import type { InspectorSource, Layer } from "./source.ts";

const IMAGE = /\.(png|jpe?g|webp|gif|bmp|avif)$/i;
const AUDIO = /\.(wav|og[ga]|opus|mp3|flac|m4a|aac|web[am])$/i;
const MOST_PREVIEW_BYTES = 64 * 2 ** 20;
const MOST_TEXT_BYTES = 4096;
/** Someone who holds an arrow key down should not read every file on the way. */
const SETTLE_MS = 80;

/** The selected resource: its holders, its layers and a preview of any of them. */
export class DetailView {
  readonly #title = element("div", { class: "title" });
  readonly #state = element("p", { class: "dim" });
  readonly #layers = element("div", { class: "layers", role: "group", "aria-label": "Layers, winner first" });
  readonly #preview = element("div", { class: "preview" });
  readonly root = element(
    "section",
    { class: "detail", "aria-label": "Details", hidden: true },
    element("div", { class: "facts" }, this.#title, this.#state, this.#layers),
    this.#preview,
  );
  readonly #source: InspectorSource;
  resource: ResourceKey | undefined;
  #url = "";
  #requests = 0;

  constructor(source: InspectorSource) {
    this.#source = source;
  }

  async show({ type, name }: ResourceKey): Promise<void> {
    const resource = { type, name };
    this.resource = resource;
    this.root.hidden = false;
    const [layers] = await this.#source.layers([resource]);
    if (this.resource !== resource) return;
    this.#title.replaceChildren(element("span", { class: "dim" }, type), cell("name", name));
    const buttons = layers!.map((layer, i) => {
      const button = element(
        "button",
        { "aria-pressed": i === 0 },
        cell(i === 0 ? "loaded" : "dim", i === 0 ? "wins" : "hidden"),
        cell("name", layer.bundle),
        cell("dim", layer.file?.path ?? ""),
      );
      button.onclick = () => {
        for (const other of buttons) other.setAttribute("aria-pressed", String(other === button));
        void this.#showPreview(resource, layer);
      };
      return button;
    });
    this.#layers.replaceChildren(...buttons);
    void this.#showPreview(resource, layers![0]);
  }

  showState(cached: CachedResource | undefined): void {
    const holders = cached?.holders.length ? `held by ${cached.holders.join(", ")}` : "held by nothing";
    const text = cached ? `${formatBytes(cached.size)} in memory, ${holders}` : "Not in memory";
    if (this.resource && this.#state.textContent !== text) this.#state.textContent = text;
  }

  /** Stops any sound, and lets go of the file. */
  clearPreview(): void {
    this.#requests++;
    this.#preview.replaceChildren();
    URL.revokeObjectURL(this.#url);
  }

  async #showPreview(resource: ResourceKey, layer: Layer | undefined): Promise<void> {
    this.clearPreview();
    const request = this.#requests;
    const note = (text: string): HTMLElement => element("p", { class: "dim" }, text);
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    if (request !== this.#requests || !layer?.file) return;
    const { path, size } = layer.file;
    const caption = note(`${formatBytes(size)} file`);
    try {
      if (size > MOST_PREVIEW_BYTES) throw new Error(`${formatBytes(size)} is too large to preview.`);
      const bytes = await this.#source.preview(resource, layer.bundle);
      if (request !== this.#requests) return;
      const isAudio = resource.type === "xmsong" || AUDIO.test(path);
      if (!isAudio && !IMAGE.test(path)) {
        const text = new TextDecoder().decode(bytes.subarray(0, MOST_TEXT_BYTES));
        this.#preview.append(
          text.includes("\0") ? note("Binary data") : element("pre", { tabindex: 0 }, text),
          caption,
        );
        return;
      }
      // Without a type, the URL could be opened as a page of the game's origin.
      this.#url = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
      const media = isAudio
        ? element("audio", { src: this.#url, controls: true, "aria-label": resource.name })
        : element("img", { src: this.#url, alt: resource.name });
      media.onerror = () => media.replaceWith(note("The browser cannot decode this file."));
      media.onload = () => {
        const { naturalWidth, naturalHeight } = media as HTMLImageElement;
        media.classList.toggle("pixels", Math.max(naturalWidth, naturalHeight) <= 256);
        caption.prepend(`${naturalWidth} × ${naturalHeight}, `);
      };
      this.#preview.append(media, caption);
    } catch (error) {
      if (request === this.#requests) this.#preview.append(note((error as Error).message));
    }
  }
}
