import { element, makeSortable, setRows } from "@loadout/ui";
import type { StackedBundle } from "../source/source.ts";
import { span } from "./cells.ts";
import { oneAtATime, type ViewContext } from "./view.ts";

/** One bundle's row. It lasts as long as the bundle, and so does the focus in it. */
class BundleRow {
  readonly root: HTMLElement;
  readonly #toggle: HTMLInputElement;
  readonly #note = span("dim", "");
  readonly #priority = element("span", { class: "number dim", title: "Priority" });

  constructor(name: string, { source, follow }: ViewContext) {
    this.#toggle = element("input", { type: "checkbox", role: "switch", "aria-label": `Use ${name}` });
    this.#toggle.onchange = () => follow(source.setEnabled(name, this.#toggle.checked));
    const mover = (way: string, arrow: string): HTMLElement =>
      element("button", { "data-move": way, "aria-label": `Move ${name} ${way}` }, arrow);
    this.root = element(
      "li",
      { "data-name": name },
      this.#toggle,
      element("span", { class: "label", "data-move": "grip" }, element("b", {}, name), " ", this.#note),
      this.#priority,
      mover("up", "↑"),
      mover("down", "↓"),
    );
  }

  show({ name, priority, enabled, location, metadata }: StackedBundle): void {
    this.#toggle.checked = enabled;
    this.root.classList.toggle("off", !enabled);
    this.#note.textContent =
      [metadata.title, metadata.version].filter(Boolean).join(" ") || (location === name ? "" : location);
    this.#priority.textContent = String(Number(priority.toPrecision(8)));
  }
}

/** The bundles, winner first, each with a switch and ways to move it. */
export class StackView {
  readonly #list = element("ol", { "aria-label": "Bundles, winner first" });
  readonly root = element("section", { class: "stack" }, element("h2", {}, "Bundles"), this.#list);
  readonly refresh: () => void;
  #rows = new Map<string, BundleRow>();

  constructor(context: ViewContext) {
    const { source, follow, onError } = context;
    makeSortable(this.#list, (row, place) => follow(source.move(row.dataset.name!, place)));
    this.refresh = oneAtATime(async () => {
      const bundles = await source.bundles();
      const before = this.#rows;
      this.#rows = new Map(
        bundles.map(({ name }) => [name, before.get(name) ?? new BundleRow(name, context)]),
      );
      for (const bundle of bundles) this.#rows.get(bundle.name)!.show(bundle);
      const rows = Array.from(this.#rows.values(), ({ root }) => root);
      const focused = this.#list.querySelector<HTMLElement>("li:focus-within");
      if (focused && !rows.includes(focused)) this.root.closest<HTMLElement>("[tabindex]")?.focus();
      setRows(this.#list, rows);
    }, onError);
  }
}
