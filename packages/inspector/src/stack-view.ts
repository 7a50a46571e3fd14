import { element } from "@loadout/ui";
import { cell } from "./cells.ts";
import type { StackedBundle } from "./source.ts";
import type { ViewContext } from "./view.ts";

/** The bundles, winner first, each with a switch and ways to move it. */
export class StackView {
  readonly #list = element("ol", { "aria-label": "Bundles, winner first" });
  readonly root = element("section", { class: "stack" }, element("h2", {}, "Bundles"), this.#list);
  readonly #context: ViewContext;
  #dragged: string | undefined;

  constructor(context: ViewContext) {
    this.#context = context;
  }

  async refresh(): Promise<void> {
    const bundles = await this.#context.source.bundles();
    const focused = this.#list.querySelector(":focus")?.getAttribute("aria-label");
    this.#list.replaceChildren(...bundles.map((bundle, place) => this.#row(bundle, place, bundles.length)));
    for (const control of this.#list.querySelectorAll<HTMLElement>("input, button"))
      if (control.getAttribute("aria-label") === focused) control.focus();
  }

  #row(
    { name, priority, enabled, location, metadata }: StackedBundle,
    place: number,
    count: number,
  ): HTMLElement {
    const { source, follow } = this.#context;
    const toggle = element("input", { type: "checkbox", role: "switch", "aria-label": `Use ${name}` });
    toggle.checked = enabled;
    toggle.onchange = () => follow(source.setEnabled(name, toggle.checked));
    const mover = (word: string, arrow: string, to: number): HTMLElement => {
      // Not `disabled`, which would drop the focus when the bundle reaches an end.
      const attributes = { "aria-label": `Move ${name} ${word}`, "aria-disabled": to < 0 || to >= count };
      const button = element("button", attributes, arrow);
      button.onclick = () => follow(source.move(name, to));
      return button;
    };
    const note =
      [metadata.title, metadata.version].filter(Boolean).join(" ") || (location === name ? "" : location);
    const row = element(
      "li",
      { class: enabled ? "" : "off", draggable: true },
      toggle,
      cell("name", name),
      cell("dim note", note),
      element("span", { class: "number dim", title: "Priority" }, String(Number(priority.toPrecision(8)))),
      mover("up", "↑", place - 1),
      mover("down", "↓", place + 1),
    );
    row.ondragstart = () => (this.#dragged = name);
    row.ondragend = () => (this.#dragged = undefined);
    row.addEventListener("dragover", (event) => this.#dragged !== undefined && event.preventDefault());
    row.ondrop = (event) => {
      if (this.#dragged === undefined) return;
      event.stopPropagation();
      follow(source.move(this.#dragged, place));
    };
    return row;
  }
}
