import { element, problemList } from "@loadout/ui";
import type { Contest } from "../source/findings.ts";
import { counted, note, paged, refill, span } from "./cells.ts";
import { oneAtATime, type ViewContext } from "./view.ts";

/** What is probably a mistake, and which bundle hides which. All of it wraps, so that it can be read whole. */
export class ConflictView {
  readonly root = element("div", {
    class: "conflicts",
    role: "tabpanel",
    "aria-label": "Conflicts",
    tabindex: 0,
  });
  readonly refresh: () => void;
  readonly #context: ViewContext;
  /** Whether each group was left open, which outlasts a change of the stack. */
  readonly #isOpen = new Map<string, boolean>();

  constructor(context: ViewContext) {
    this.#context = context;
    this.refresh = oneAtATime(() => this.#show(), context.onError);
    this.root.append(note("Comparing the bundles…"));
  }

  async #show(): Promise<void> {
    const { problems, notes, contests } = await this.#context.source.findings();
    refill(this.root, [
      element("h2", {}, "Problems"),
      ...(problems.length > 0
        ? paged(problems, (page) => [problemList("Problems", page)])
        : [note("None in names and paths. A file that does not load is marked under Resources.")]),
      element("h2", {}, "Overrides"),
      ...(contests.length > 0 ? [note("By names and paths. Select one to see whether its file loads.")] : []),
      ...paged(notes, (page) => page.map(note)),
      ...(contests.length > 0
        ? paged(contests, (page) => page.map((contest) => this.#group(contest, contests.length === 1)))
        : [note("No bundle hides another.")]),
    ]);
  }

  #group({ title, kind, intended, items }: Contest, isAlone: boolean): HTMLElement {
    const isClash = kind === "keys" && !intended;
    const count = counted(items.length, kind === "keys" ? "key" : "override");
    const summary = element(
      "summary",
      {},
      span(isClash ? "warning" : "override", title),
      span("dim", ` ${count}${intended ? ", intended" : ""}`),
    );
    const buttonOf = ({ type, name, key }: Contest["items"][number]): HTMLElement => {
      const where = key === undefined ? "" : ` at ${key || "its root"}`;
      const button = element("button", {}, span("dim", type), ` ${name}${where}`);
      // A frame is no resource, and has no details.
      if (type !== "frame") button.onclick = () => this.#context.select({ type, name });
      return button;
    };
    const group = element("details", {}, summary);
    const id = `${kind} ${title}`;
    group.open = this.#isOpen.get(id) ?? (isAlone || isClash);
    const fill = (): void => {
      if (group.open && group.children.length === 1)
        group.append(...paged(items, (page) => page.map(buttonOf)));
    };
    group.ontoggle = () => {
      this.#isOpen.set(id, group.open);
      fill();
    };
    fill();
    return group;
  }
}
