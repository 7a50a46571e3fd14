import { element } from "@loadout/ui";
import type { InspectorSource } from "../source/source.ts";
import { ConflictView } from "./conflict-view.ts";
import { DetailView } from "./detail-view.ts";
import { MemoryView } from "./memory-view.ts";
import { ResourceView } from "./resource-view.ts";
import { StackView } from "./stack-view.ts";
import { messageOf, oneAtATime, type ViewContext } from "./view.ts";

const PULSE_MS = 250;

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
  readonly #update: () => void;
  /** The stack that the views show. The conflicts are only looked for while their tab is in front. */
  #shown: { stack?: string; conflicts?: string } = {};

  constructor(source: InspectorSource) {
    this.#source = source;
    const onError = (error: unknown): void => {
      const message = messageOf(error);
      if (this.#alert.textContent !== message) this.#alert.textContent = message;
    };
    this.#update = oneAtATime(() => this.#pulse(), onError);
    const context: ViewContext = {
      source,
      select: (resource) => this.#detail.show(resource),
      follow: (change) => {
        this.#alert.textContent = "";
        // A change that failed leaves its switch or its row in the wrong state.
        void change.catch(onError).then(this.#stack.refresh).then(this.#update);
      },
      onError,
    };
    this.#stack = new StackView(context);
    this.#resources = new ResourceView(context);
    this.#conflicts = new ConflictView(context);
    this.#detail = new DetailView(source, this.#resources.accounts, () => this.focus());
    const pages = [this.#resources.root, this.#conflicts.root];
    this.root = element(
      "aside",
      // It takes the focus on a click between its controls. Otherwise the keys would go to the game.
      { class: "panel", "aria-label": "Loadout inspector", tabindex: -1 },
      element("div", { class: "side" }, this.header, this.#alert, this.#memory.root, this.#stack.root),
      element("div", { class: "main" }, this.#tabs(pages), ...pages, this.#detail.root),
    );
    this.#timer = setInterval(this.#update, PULSE_MS);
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
        this.#update();
      };
      tab.onkeydown = ({ key }) => {
        if (key === "ArrowLeft" || key === "ArrowRight") tabs[(i + 1) % tabs.length]!.focus();
      };
    }
    choose(0);
    return element("div", { role: "tablist" }, ...tabs);
  }

  /** Asks each view that is out of date to read again. It waits for none, so a slow one holds up no other. */
  async #pulse(): Promise<void> {
    const { stats, stack } = await this.#source.pulse().catch((error: unknown) => {
      // Whatever answers next time, all is read again.
      this.#shown = {};
      throw error;
    });
    this.#memory.record(stats);
    if (this.root.hidden) return;
    this.#memory.draw(stats);
    if (stack !== this.#shown.stack) {
      // What failed was about another stack, or about a command that has since been started again.
      this.#alert.textContent = "";
      this.#shown.stack = stack;
      this.#resources.accounts.forget();
      this.#stack.refresh();
      this.#detail.refresh();
    }
    if (!this.#conflicts.root.hidden && stack !== this.#shown.conflicts) {
      this.#shown.conflicts = stack;
      this.#conflicts.refresh();
    }
    this.#resources.list.refresh();
    await this.#detail.refreshState();
  }

  focus(): void {
    const { search, root } = this.#resources;
    (root.hidden ? this.#conflicts.root : search).focus();
  }

  setVisible(visible: boolean): void {
    this.root.hidden = !visible;
    if (visible) {
      this.#detail.refresh();
      this.#update();
    } else {
      this.#detail.stop();
      this.#resources.accounts.want([]);
    }
  }

  close(): void {
    clearInterval(this.#timer);
    this.setVisible(false);
  }
}
