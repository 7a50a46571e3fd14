import { element, setRows } from "@loadout/ui";
import { oneAtATime } from "./view.ts";

const SPARE_ROWS = 4;

interface Options<Item> {
  readonly label: string;
  /** Gives a stretch of the items, and how many there are. */
  fetch(first: number, count: number): Promise<{ readonly total: number; readonly rows: readonly Item[] }>;
  cellsOf(item: Item): Node[];
  idOf(item: Item): string;
  onSelect(item: Item): void;
  onError(error: unknown): void;
}

/** A list box that has only the items in view. Its rows are as high as the CSS variable `--row-height`. */
export class VirtualList<Item> {
  readonly root: HTMLElement;
  /** Fetches the items in view again. */
  readonly refresh: () => void;
  readonly #options: Options<Item>;
  readonly #spacer = element("div", { class: "spacer", role: "presentation" });
  #shown = { first: 0, total: 0, rows: [] as readonly Item[] };
  #selectedId: string | undefined;
  #selectedIndex = -1;
  /** Counts the selections. One is pending from when its index is known until its item has been fetched. */
  #selections = { made: 0, fetched: 0 };

  constructor(options: Options<Item>) {
    this.#options = options;
    this.refresh = oneAtATime(() => this.#fetch(), options.onError);
    const attributes = { class: "list", role: "listbox", tabindex: 0, "aria-label": options.label };
    this.root = element("div", attributes, this.#spacer);
    this.root.addEventListener("scroll", this.refresh);
    this.root.addEventListener("keydown", (event) => this.#onKey(event));
    // Not on click: a row may be drawn again between the press and the release.
    this.root.addEventListener("pointerdown", ({ target }) => {
      const row = (target as Element).closest("[aria-posinset]");
      if (row) this.select(Number(row.getAttribute("aria-posinset")) - 1);
    });
    let height = 0;
    new ResizeObserver(() => {
      // The details have opened, and may cover the row that was chosen.
      if (this.root.clientHeight < height) this.#scrollToSelected();
      height = this.root.clientHeight;
      this.refresh();
    }).observe(this.root);
  }

  get #rowHeight(): number {
    return Number.parseFloat(getComputedStyle(this.root).getPropertyValue("--row-height"));
  }

  /** Goes to the top, for a list with other items. */
  restart(): void {
    this.root.scrollTop = 0;
    this.#selectedIndex = -1;
    this.refresh();
  }

  select(index: number): void {
    this.#selectedIndex = Math.max(0, Math.min(this.#shown.total - 1, index));
    this.#selections.made++;
    this.#scrollToSelected();
    this.refresh();
  }

  #scrollToSelected(): void {
    if (this.#selectedIndex < 0) return;
    const top = this.#selectedIndex * this.#rowHeight;
    const { scrollTop, clientHeight } = this.root;
    this.root.scrollTop = Math.min(top, Math.max(scrollTop, top + this.#rowHeight - clientHeight));
  }

  #onKey(event: KeyboardEvent): void {
    const page = Math.max(1, Math.floor(this.root.clientHeight / this.#rowHeight) - 1);
    const all = this.#shown.total;
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: all, Home: -all };
    const step = steps[event.key as keyof typeof steps];
    if (step === undefined) return;
    event.preventDefault();
    this.select(this.#selectedIndex + step);
  }

  async #fetch(): Promise<void> {
    const { scrollTop, clientHeight } = this.root;
    if (clientHeight === 0) return;
    const { fetch, idOf, onSelect } = this.#options;
    const { made } = this.#selections;
    const first = Math.max(0, Math.floor(scrollTop / this.#rowHeight) - SPARE_ROWS);
    const { total, rows } = await fetch(
      first,
      Math.ceil(clientHeight / this.#rowHeight) + 2 * SPARE_ROWS + 1,
    );
    this.#shown = { first, total, rows };
    // After a newer selection, the next run has its item.
    if (made === this.#selections.made) {
      const chosen = made > this.#selections.fetched && rows[this.#selectedIndex - first];
      this.#selections.fetched = made;
      if (chosen) {
        this.#selectedId = idOf(chosen);
        onSelect(chosen);
      }
      const place = rows.findIndex((item) => idOf(item) === this.#selectedId);
      if (place >= 0) this.#selectedIndex = first + place;
    }
    this.draw();
  }

  draw(): void {
    const { first, total, rows: items } = this.#shown;
    const { label, cellsOf, idOf } = this.#options;
    const rowHeight = this.#rowHeight;
    const before = new Map(Array.from(this.#spacer.children, (row) => [row.id, row]));
    this.root.removeAttribute("aria-activedescendant");
    const rows = items.map((item, i) => {
      const [id, isSelected] = [`${label}-${first + i}`, idOf(item) === this.#selectedId];
      const position = { "aria-posinset": first + i + 1, "aria-setsize": total };
      const attributes = { id, class: "row", role: "option", "aria-selected": isSelected, ...position };
      const row = element("div", attributes, ...cellsOf(item));
      row.style.top = `${(first + i) * rowHeight}px`;
      if (isSelected) this.root.setAttribute("aria-activedescendant", id);
      // A row that stays keeps its tooltip, and a screen reader's place.
      return before.get(id)?.isEqualNode(row) ? before.get(id)! : row;
    });
    this.#spacer.style.height = `${total * rowHeight}px`;
    setRows(this.#spacer, rows);
  }
}
