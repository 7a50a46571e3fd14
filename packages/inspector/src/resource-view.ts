import type { CachedResource, ResourceKey } from "@loadout/manager";
import { element, matcher } from "@loadout/ui";
import { cell, formatBytes, formatCount } from "./cells.ts";
import { inSlices, nextTask } from "./slices.ts";
import { isSameResource, keyOf, type ViewContext } from "./view.ts";
import { VirtualList } from "./virtual-list.ts";

interface Row extends ResourceKey {
  /** What a search looks in. */
  readonly text: string;
}

const rowOf = (resource: ResourceKey & { readonly bundle: string }): Row => {
  const { type, name, bundle } = resource;
  return { type, name, text: `${type} ${name} ${bundle}`.normalize().toLowerCase() };
};

/** Every resource, with a search. */
export class ResourceView {
  readonly root: HTMLElement;
  readonly search = element("input", {
    type: "search",
    placeholder: "Search names, types and bundles",
    "aria-label": "Search resources",
    spellcheck: false,
  });
  readonly #onlyCached = element("input", { type: "checkbox", role: "switch" });
  readonly #count = element("span", { class: "number dim count" });
  readonly #list: VirtualList<Row>;
  readonly #context: ViewContext;
  #listed: Row[] = [];
  #listedTypes = new Set<string>();
  /** What is loaded as a type that no manifest names, such as an engine's texture. */
  #unlisted: Row[] = [];
  #cached = new Map<string, CachedResource>();

  constructor(context: ViewContext) {
    this.#context = context;
    this.#list = new VirtualList<Row>({
      label: "Resources",
      render: (rows) => this.#render(rows),
      isSame: isSameResource,
      onSelect: context.select,
      onError: context.onError,
    });
    this.search.oninput = this.#onlyCached.onchange = () => {
      this.#list.root.scrollTop = 0;
      this.#filter();
    };
    this.search.onkeydown = (event) => {
      if (event.key !== "ArrowDown" && event.key !== "Enter") return;
      event.preventDefault();
      this.#list.root.focus();
      this.#list.select(0);
    };
    const titles = ["Type", "Name", "Winner", "Size", "Held by"].map((title) => cell("", title));
    this.root = element(
      "div",
      { class: "resources", role: "tabpanel", "aria-label": "Resources" },
      element(
        "div",
        { class: "tools" },
        this.search,
        element("label", {}, this.#onlyCached, "In memory"),
        this.#count,
      ),
      element("div", { class: "row titles", "aria-hidden": true }, ...titles),
      this.#list.root,
    );
  }

  cachedAs(resource: ResourceKey): CachedResource | undefined {
    return this.#cached.get(keyOf(resource));
  }

  async refreshList(): Promise<void> {
    const rows: Row[] = [];
    await inSlices(await this.#context.source.list(), (resource) => rows.push(rowOf(resource)));
    await nextTask();
    this.#listed = rows.sort((a, b) => (a.text < b.text ? -1 : 1));
    this.#listedTypes = new Set();
    for (const { type } of rows) this.#listedTypes.add(type);
    await nextTask();
    this.#filter();
  }

  async refreshCached(): Promise<void> {
    const cached = await this.#context.source.cached();
    await nextTask();
    const hadUnlisted = this.#unlisted.length > 0;
    const byKey = new Map<string, CachedResource>();
    await inSlices(cached, (resource) => byKey.set(keyOf(resource), resource));
    this.#cached = byKey;
    this.#unlisted = cached.filter(({ type }) => !this.#listedTypes.has(type)).map(rowOf);
    if (this.#onlyCached.checked || hadUnlisted || this.#unlisted.length > 0) this.#filter();
    else this.#list.draw();
  }

  #filter(): void {
    const all = this.#onlyCached.checked
      ? [...this.#cached.values()].sort((a, b) => b.size - a.size).map(rowOf)
      : this.#unlisted.concat(this.#listed);
    const matches = matcher(this.search.value);
    const rows = all.filter(({ text }) => matches(text));
    // Rows are laid out one by one, so the column is told how long an engine's type names are.
    const longest = this.#unlisted.reduce((most, { type }) => Math.max(most, type.length), 0);
    this.root.style.setProperty("--type-width", `clamp(56px, ${longest * 7}px, 25%)`);
    this.#count.textContent = formatCount(rows.length);
    this.#list.show(rows);
  }

  async #render(rows: readonly Row[]): Promise<Node[][]> {
    const layers = await this.#context.source.layers(rows.map(({ type, name }) => ({ type, name })));
    return rows.map((row, i) => {
      const [winner, ...hidden] = layers[i]!;
      const cached = this.cachedAs(row);
      const size = cached?.size ?? winner?.file?.size;
      const title = `Hides ${hidden.map(({ bundle }) => bundle).join(", ")}`;
      const badge = hidden.length > 0 ? element("span", { class: "badge", title }, `+${hidden.length}`) : "";
      return [
        cell("dim", row.type),
        cell("name", row.name),
        element("span", { class: "winner" }, cell(badge ? "override" : "dim", winner?.bundle ?? ""), badge),
        cell(cached ? "number loaded" : "number dim", size === undefined ? "" : formatBytes(size)),
        cell("holder", cached?.holders.join(", ") ?? ""),
      ];
    });
  }
}
