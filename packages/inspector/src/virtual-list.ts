import { element } from "@loadout/ui";

export const ROW_HEIGHT = 26;
const SPARE_ROWS = 8;

interface Options<Item> {
  readonly label: string;
  /** Makes the cells of each row that is in view. */
  render(items: readonly Item[]): Promise<Node[][]>;
  isSame(a: Item, b: Item): boolean;
  onSelect(item: Item): void;
  onError(error: unknown): void;
}

/** A list box that has elements only for the rows in view. */
export class VirtualList<Item> {
  readonly root: HTMLElement;
  readonly #options: Options<Item>;
  readonly #spacer = element("div", { class: "spacer", role: "presentation" });
  #items: readonly Item[] = [];
  #selected: Item | undefined;
  #index = -1;
  #draws = 0;
  #shown = 0;

  constructor(options: Options<Item>) {
    this.#options = options;
    const attributes = { class: "list", role: "listbox", tabindex: 0, "aria-label": options.label };
    this.root = element("div", attributes, this.#spacer);
    this.root.addEventListener("scroll", () => this.draw());
    this.root.addEventListener("keydown", (event) => this.#onKey(event));
    // Not on click: a row may be drawn again between the press and the release.
    this.root.addEventListener("pointerdown", ({ target }) => {
      const row = (target as Element).closest("[aria-posinset]");
      if (row) this.select(Number(row.getAttribute("aria-posinset")) - 1);
    });
    new ResizeObserver(() => this.draw()).observe(this.root);
  }

  show(items: readonly Item[]): void {
    const selected = this.#selected;
    this.#items = items;
    this.#index = selected ? items.findIndex((item) => this.#options.isSame(item, selected)) : -1;
    this.#spacer.style.height = `${items.length * ROW_HEIGHT}px`;
    this.draw();
  }

  select(wanted: number): void {
    if (this.#items.length === 0) return;
    this.#index = Math.max(0, Math.min(this.#items.length - 1, wanted));
    this.#selected = this.#items[this.#index]!;
    // First, since showing the details can make the list shorter.
    this.#options.onSelect(this.#selected);
    const top = this.#index * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.root;
    this.root.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - clientHeight));
    this.draw();
  }

  #onKey(event: KeyboardEvent): void {
    const page = Math.max(1, Math.floor(this.root.clientHeight / ROW_HEIGHT) - 1);
    const all = this.#items.length;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: all, Home: -all }[
      event.key
    ];
    if (step === undefined) return;
    event.preventDefault();
    this.select(this.#index + step);
  }

  draw(): void {
    this.#draw().catch(this.#options.onError);
  }

  async #draw(): Promise<void> {
    const draw = ++this.#draws;
    const { scrollTop, clientHeight } = this.root;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const last = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    const cells = await this.#options.render(this.#items.slice(first, last));
    if (draw < this.#shown) return;
    this.#shown = draw;
    this.root.removeAttribute("aria-activedescendant");
    const rows = cells.map((children, i) => {
      const index = first + i;
      const selected = index === this.#index;
      const id = `${this.#options.label}-${index}`;
      const position = { "aria-posinset": index + 1, "aria-setsize": this.#items.length };
      const row = element("div", {
        id,
        class: "row",
        role: "option",
        "aria-selected": selected,
        ...position,
      });
      row.append(...children);
      row.style.top = `${index * ROW_HEIGHT}px`;
      if (selected) this.root.setAttribute("aria-activedescendant", id);
      return row;
    });
    this.#spacer.replaceChildren(...rows);
  }
}
