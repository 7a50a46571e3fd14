import type { ConflictReport, ResourceKey } from "@loadout/manager";
import { element } from "@loadout/ui";
import { cell, formatCount } from "./cells.ts";
import type { ViewContext } from "./view.ts";
import { VirtualList } from "./virtual-list.ts";

interface Row {
  readonly kind: "warning" | "override" | "intended";
  readonly subject: string;
  readonly outcome: string;
  readonly resource?: ResourceKey;
}

/** What is probably a mistake comes first. */
function rowsOf({ bundles, keys }: ConflictReport): Row[] {
  const warnings = bundles.flatMap(({ name, hidden, overridesNothing, nearMisses }) =>
    [
      ...(hidden ? ["is wholly hidden"] : []),
      ...(overridesNothing ? ["overrides nothing"] : []),
      ...nearMisses.map(({ has, meant }) => `has ${has}. Did you mean ${meant}?`),
    ].map((outcome): Row => ({ kind: "warning", subject: name, outcome })),
  );
  const settings = keys.map((key): Row => {
    const subject = `${key.name} at ${key.key || "its root"}`;
    return {
      kind: key.intended ? "intended" : "warning",
      subject,
      outcome: key.bundles.join(" over "),
      resource: key,
    };
  });
  const overrides = bundles.flatMap(({ wins }) =>
    wins.map((win): Row => {
      const [subject, outcome] = [`${win.type} ${win.name}`, `${win.winner} over ${win.loser}`];
      return { kind: win.intended ? "intended" : "override", subject, outcome, resource: win };
    }),
  );
  return warnings.concat(settings, overrides);
}

/** Which bundle hides which, and the packs that have no effect. */
export class ConflictView {
  readonly root: HTMLElement;
  readonly #summary = element("div", { class: "tools dim" });
  readonly #list: VirtualList<Row>;
  readonly #context: ViewContext;

  constructor(context: ViewContext) {
    this.#context = context;
    this.#list = new VirtualList<Row>({
      label: "Conflicts",
      render: async (rows) =>
        rows.map(({ kind, subject, outcome }) => [
          cell(kind, kind),
          cell("name", subject),
          cell("dim", outcome),
        ]),
      isSame: (a, b) => a.subject === b.subject && a.outcome === b.outcome,
      onSelect: ({ resource }) => resource && context.select(resource),
      onError: context.onError,
    });
    const attributes = { class: "conflicts", role: "tabpanel", "aria-label": "Conflicts" };
    this.root = element("div", attributes, this.#summary, this.#list.root);
  }

  async refresh(): Promise<void> {
    const rows = rowsOf(await this.#context.source.conflicts());
    const warnings = rows.filter(({ kind }) => kind === "warning").length;
    this.#summary.textContent =
      rows.length === 0
        ? "No bundle hides another."
        : `Warnings: ${formatCount(warnings)} · Overrides: ${formatCount(rows.length - warnings)}`;
    this.#list.show(rows);
  }
}
