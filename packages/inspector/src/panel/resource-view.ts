import { element } from "@loadout/ui";
import type { Account } from "../source/account.ts";
import type { Query, Row } from "../source/search.ts";
import { Accounts } from "./accounts.ts";
import { cell, formatBytes, formatCount, span } from "./cells.ts";
import { idOf, type ViewContext } from "./view.ts";
import { VirtualList } from "./virtual-list.ts";

const LISTS: Record<Query["among"], string> = { resources: "All", loaded: "In memory", files: "By path" };

/** The bundles that a resource is made from, with badges for what was left out. */
function originOf({ offeredBy }: Row, account: Account | undefined): Node[] {
  if (!account) return [cell("dim unchecked", offeredBy.length > 1 ? "…" : (offeredBy[0] ?? ""))];
  const { parts, error, warnings } = account;
  const bundlesWith = (...roles: string[]): string[] => [
    ...new Set(parts.filter(({ role }) => roles.includes(role)).map(({ bundle }) => bundle)),
  ];
  const [used, hidden, refused] = [
    bundlesWith("used", "patch", "frame"),
    bundlesWith("hidden"),
    bundlesWith("refused"),
  ];
  const badge = (kind: string, text: string, title: string): Node =>
    element("span", { class: `badge ${kind}`, title }, text);
  // A game may define a type later, and `loadout inspect` knows none of a game's own.
  if (error && error.code !== "unknown-type") return [badge("refused", "fails", error.message)];
  return [
    cell(used.length + hidden.length > 1 ? "override" : "dim", used.join(" + ")),
    ...(hidden.length > 0 ? [badge("override", `+${hidden.length}`, `Hides ${hidden.join(", ")}`)] : []),
    ...(refused.length > 0 ? [badge("refused", "refused", `Refused: ${refused.join(", ")}`)] : []),
    ...(warnings.length > 0 ? [badge("warning", "warning", warnings[0]!)] : []),
  ];
}

function cellsOf(row: Row, account: Account | undefined): Node[] {
  const { type, name, loaded, fileSize } = row;
  const size = loaded?.size ?? account?.parts.find(({ role }) => role === "used")?.size ?? fileSize;
  return [
    cell("dim", type),
    cell("name", name),
    element("span", { class: "origin" }, ...originOf(row, account)),
    cell(loaded ? "number loaded" : "number dim", size === undefined ? "" : formatBytes(size)),
    cell("holder", loaded?.holders.join(", ") ?? ""),
  ];
}

/** Every resource, with a search. */
export class ResourceView {
  readonly root: HTMLElement;
  readonly search = element("input", {
    type: "search",
    placeholder: "Name, path, type or bundle",
    "aria-label": "Search resources",
    spellcheck: false,
  });
  readonly accounts: Accounts;
  readonly list: VirtualList<Row>;
  readonly #among = element(
    "select",
    { "aria-label": "Show" },
    ...Object.entries(LISTS).map(([value, text]) => element("option", { value }, text)),
  );
  readonly #count = span("number dim count", "");
  #isDrawDue = false;

  constructor({ source, select, onError }: ViewContext) {
    this.accounts = new Accounts(source, () => this.#drawSoon());
    this.list = new VirtualList<Row>({
      label: "Resources",
      fetch: async (first, count) => {
        const among = this.#among.value as Query["among"];
        const found = await source.find({ words: this.search.value, among, first, count });
        this.#showCount(found.total, found.rows);
        this.accounts.want(this.root.clientHeight > 0 ? found.rows : []);
        return found;
      },
      cellsOf: (row) => cellsOf(row, this.accounts.of(row)),
      idOf,
      onSelect: select,
      onError,
    });
    this.search.oninput = this.#among.onchange = () => this.list.restart();
    this.search.onkeydown = (event) => {
      if (event.key !== "ArrowDown" && event.key !== "Enter") return;
      event.preventDefault();
      this.list.root.focus();
      this.list.select(0);
    };
    const titles = ["Type", "Name", "From", "Size", "Held by"].map((title) => cell("", title));
    this.root = element(
      "div",
      { class: "resources", role: "tabpanel", "aria-label": "Resources" },
      element("div", { class: "tools" }, this.search, this.#among, this.#count),
      element("div", { class: "row titles", "aria-hidden": true }, ...titles),
      this.list.root,
    );
  }

  #showCount(total: number, rows: readonly Row[]): void {
    this.#count.textContent = formatCount(total);
    // Rows are laid out one by one, so the column is told how long an engine's type names are.
    const longest = Math.max(0, ...rows.map(({ type }) => type.length));
    this.root.style.setProperty("--type-width", `clamp(52px, ${longest * 7}px, 25%)`);
  }

  #drawSoon(): void {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      this.list.draw();
    });
  }
}
