import { element } from "@loadout/ui";
import { ConflictView } from "./conflict-view.ts";
import { DetailView } from "./detail-view.ts";
import { MemoryView } from "./memory-view.ts";
import { ResourceView } from "./resource-view.ts";
import type { InspectorSource } from "./source.ts";
import { StackView } from "./stack-view.ts";
import type { ViewContext } from "./view.ts";

const PULSE_MS = 250;
/** Holders change without an event, so the cache is also read again after this long. */
const HOLDERS_MS = 1000;
/** After reading the cache, the panel rests this many times as long as that took. */
const REST_FACTOR = 30;

/** Lays out the views and keeps them up to date. While hidden, it only samples the memory. */
export class Panel {
  readonly root: HTMLElement;
  readonly header = element("header", {}, element("h1", {}, "Loadout"));
  readonly #source: InspectorSource;
  readonly #memory = new MemoryView();
  readonly #stack: StackView;
  readonly #resources: ResourceView;
  readonly #conflicts: ConflictView;
  readonly #detail: DetailView;
  readonly #alert = element("p", { class: "alert", role: "alert" });
  readonly #timer: ReturnType<typeof setInterval>;
  /** The counters as of what each view shows. */
  readonly #seen = { stack: -1, conflicts: -1, cache: -1 };
  #cacheRead = { at: 0, took: 0 };
  #updating = false;

  constructor(source: InspectorSource) {
    this.#source = source;
    const context: ViewContext = {
      source,
      select: (resource) => {
        this.#detail.show(resource).catch(context.onError);
        this.#detail.showState(this.#resources.cachedAs(resource));
      },
      follow: (change) => {
        this.#alert.textContent = "";
        change
          .catch(context.onError)
          .then(() => this.#stack.refresh())
          .then(() => this.update(), context.onError);
      },
      onError: (error) => this.#showError(error),
    };
    this.#stack = new StackView(context);
    this.#resources = new ResourceView(context);
    this.#conflicts = new ConflictView(context);
    this.#detail = new DetailView(source);
    const [resources, conflicts] = [this.#resources.root, this.#conflicts.root];
    this.root = element(
      "aside",
      { class: "panel", "aria-label": "Loadout inspector" },
      element("div", { class: "side" }, this.header, this.#alert, this.#memory.root, this.#stack.root),
      element(
        "div",
        { class: "main" },
        this.#tabs([resources, conflicts]),
        resources,
        conflicts,
        this.#detail.root,
      ),
    );
    this.#timer = setInterval(() => void this.#sample(), PULSE_MS);
  }

  #tabs(pages: readonly HTMLElement[]): HTMLElement {
    const tabs = pages.map((page) => element("button", { role: "tab" }, page.getAttribute("aria-label")!));
    const choose = (chosen: number): void => {
      for (const [i, tab] of tabs.entries()) {
        tab.setAttribute("aria-selected", String(i === chosen));
        tab.tabIndex = i === chosen ? 0 : -1;
        pages[i]!.hidden = i !== chosen;
      }
    };
    for (const [i, tab] of tabs.entries()) {
      tab.onfocus = tab.onclick = () => {
        choose(i);
        void this.update();
      };
      tab.onkeydown = ({ key }) => {
        if (key === "ArrowLeft" || key === "ArrowRight") tabs[(i + 1) % tabs.length]!.focus();
      };
    }
    choose(0);
    return element("div", { role: "tablist" }, ...tabs);
  }

  #showError(error: unknown): void {
    this.#alert.textContent = error instanceof Error ? error.message : String(error);
  }

  async #sample(): Promise<void> {
    try {
      const { stats } = await this.#source.pulse();
      this.#memory.record(stats);
      if (this.root.hidden) return;
      this.#memory.draw(stats);
      await this.update();
    } catch (error) {
      this.#showError(error);
    }
  }

  /** Reads again whatever is in view and out of date. */
  async update(): Promise<void> {
    if (this.#updating || this.root.hidden) return;
    this.#updating = true;
    try {
      const { stack, cache } = await this.#source.pulse();
      const restacked = stack !== this.#seen.stack;
      if (restacked) {
        await this.#stack.refresh();
        if (this.#detail.resource) await this.#detail.show(this.#detail.resource);
        await this.#resources.refreshList();
        this.#seen.stack = stack;
      }
      if (!this.#conflicts.root.hidden && stack !== this.#seen.conflicts) {
        this.#seen.conflicts = stack;
        await this.#conflicts.refresh();
      }
      const rest = Math.max(cache === this.#seen.cache ? HOLDERS_MS : 0, this.#cacheRead.took * REST_FACTOR);
      if (restacked || performance.now() - this.#cacheRead.at > rest) await this.#readCache(cache);
    } catch (error) {
      this.#showError(error);
    } finally {
      this.#updating = false;
    }
  }

  async #readCache(counter: number): Promise<void> {
    const at = performance.now();
    await this.#resources.refreshCached();
    this.#seen.cache = counter;
    this.#cacheRead = { at, took: performance.now() - at };
    const { resource } = this.#detail;
    if (resource) this.#detail.showState(this.#resources.cachedAs(resource));
  }

  focus(): void {
    const { search, root } = this.#resources;
    (root.hidden
      ? this.root.querySelector<HTMLElement>('[role="tab"][aria-selected="true"]')!
      : search
    ).focus();
  }

  setVisible(visible: boolean): void {
    this.root.hidden = !visible;
    const { resource } = this.#detail;
    if (!visible) this.#detail.clearPreview();
    else if (resource) this.#detail.show(resource).catch((error: unknown) => this.#showError(error));
    if (visible) void this.#sample();
  }

  close(): void {
    clearInterval(this.#timer);
    this.setVisible(false);
  }
}
