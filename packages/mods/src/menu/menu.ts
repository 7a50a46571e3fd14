import { describe } from "@loadout/common";
import { element, makeSortable, matcher, setRows } from "@loadout/ui";
import type { ModLibrary } from "../library.ts";
import { guardPresses, textButton } from "./controls.ts";
import { isLoneAsset, picker, type Receive } from "./intake.ts";
import { Notices } from "./notices.ts";
import { Row } from "./row.ts";
import type { MenuStrings } from "./strings.ts";

/** A shorter list is quicker to read than to search. */
const SEARCH_FROM = 9;

/** Shows a library, and turns what the player does into calls on it. */
export class Menu {
  readonly root: HTMLElement;
  readonly #library: ModLibrary;
  readonly #strings: MenuStrings;
  readonly #onRestart: (() => void) | undefined;
  readonly #rows = new Map<string, Row>();
  readonly #list: HTMLElement;
  readonly #search: HTMLInputElement;
  readonly #count = element("span", { class: "count" });
  readonly #hint = element("p", { class: "hint" });
  readonly #notices: Notices;
  /** The row that the focus goes back to from a notice. */
  #lastRow: Row | undefined;
  /** Switches and moves that the rows show already, and that the library has not finished. */
  #unsettled = 0;
  #closeRestartNotice: (() => void) | undefined;

  constructor(library: ModLibrary, strings: MenuStrings, onRestart: (() => void) | undefined) {
    this.#library = library;
    this.#strings = strings;
    this.#onRestart = onRestart;
    this.#list = element("ol", { "aria-label": strings.title });
    this.#search = element("input", {
      type: "search",
      placeholder: strings.search,
      "aria-label": strings.search,
    });
    this.#search.oninput = this.refresh;
    const pickers = [
      ...picker("files", strings.addFiles, this.install),
      ...picker("folder", strings.addFolder, this.install),
    ];
    this.#notices = new Notices(strings.dismiss, () =>
      (this.#lastRow?.root.offsetParent ? this.#lastRow : pickers[0]!).focus(),
    );
    this.root = element(
      "section",
      { class: "menu", "aria-label": strings.title, "data-drop": strings.dropHere },
      element("header", {}, element("h2", {}, strings.title), this.#count),
      element("div", { class: "add" }, ...pickers, element("span", { class: "drop-hint" }, strings.dropHint)),
      this.#search,
      this.#hint,
      this.#list,
      this.#notices.root,
      element("p", { id: "move-hint", hidden: "" }, strings.moveHint),
    );
    guardPresses(this.root);
    makeSortable(this.#list, (moved, index) => {
      void this.#move([...this.#rows.values()].find(({ root }) => root === moved)!, index);
    });
  }

  /** Brings the rows in line with the library. */
  readonly refresh = (): void => {
    if (this.#unsettled > 0) return;
    const strings = this.#strings;
    const mods = this.#library.list();
    const titles = new Map(mods.map(({ name, title }) => [name, title]));
    for (const name of this.#rows.keys()) if (!titles.has(name)) this.#rows.delete(name);
    this.#search.hidden = mods.length < SEARCH_FROM && this.#search.value === "";
    const matches = matcher(this.#search.value);
    const rows = mods.map((mod) => {
      const row =
        this.#rows.get(mod.name) ?? new Row(strings, { onSwitch: this.#switch, onRemove: this.#remove });
      this.#rows.set(mod.name, row);
      row.show(
        mod,
        mod.overrides.map((name) => titles.get(name) ?? name),
      );
      row.root.hidden = !matches(row.searchText);
      return row.root;
    });
    setRows(this.#list, rows);
    const active = mods.filter((mod) => mod.active).length;
    this.#count.textContent = mods.length > 0 ? strings.activeCount(active, mods.length) : "";
    const nothing = mods.length > 0 ? strings.noMatch : strings.empty;
    this.#hint.textContent = rows.some(({ hidden }) => !hidden) ? strings.orderHint : nothing;
    this.#offerRestart();
  };

  #offerRestart(): void {
    if (this.#onRestart && this.#library.changed) {
      const { restart, restartNeeded } = this.#strings;
      this.#closeRestartNotice ??= this.#notices.show(
        "lasting",
        restartNeeded,
        textButton(restart, this.#onRestart, "primary"),
      );
    } else {
      this.#closeRestartNotice?.();
      this.#closeRestartNotice = undefined;
    }
  }

  /** Waits for a change, and gives its result. If it fails, the player is told and the rows go back. */
  async #settle<T>(change: Promise<T>): Promise<{ readonly result: T } | undefined> {
    this.#unsettled++;
    try {
      return { result: await change };
    } catch (error) {
      this.#notices.show("error", this.#strings.failed(describe(error)));
      return undefined;
    } finally {
      this.#unsettled--;
      this.refresh();
    }
  }

  readonly #switch = async (row: Row, enabled: boolean): Promise<void> => {
    await this.#settle(this.#library.setEnabled(row.mod.name, enabled));
    if (enabled) this.#notices.announce(row.mod.problems.map(({ message }) => message).join(" "));
  };

  async #move({ mod: { name, title } }: Row, index: number): Promise<void> {
    if (!(await this.#settle(this.#library.move(name, index))) || this.#unsettled > 0) return;
    const mods = this.#library.list();
    if (mods[index]?.name === name)
      this.#notices.announce(this.#strings.moved(title, index + 1, mods.length));
    else this.#notices.show("note", this.#strings.keptInOrder(title));
  }

  readonly #remove = async (row: Row): Promise<void> => {
    const { name, title } = row.mod;
    const neighbour = row.root.nextElementSibling ?? row.root.previousElementSibling;
    this.#lastRow = [...this.#rows.values()].find(({ root }) => root === neighbour);
    row.root.inert = true;
    const removal = await this.#settle(this.#library.remove(name));
    row.root.inert = false;
    if (!removal) return row.focus();
    const undo = textButton(this.#strings.undo, async () => {
      close();
      if (!(await this.#settle(removal.result.undo()))) return;
      this.#notices.announce(this.#strings.restored(title));
      this.#rows.get(name)?.focus();
    });
    const close = this.#notices.show("note", this.#strings.removed(title), undo);
    undo.focus();
  };

  readonly install: Receive = async (source, label) => {
    const strings = this.#strings;
    const close = this.#notices.show("lasting", strings.installing(label));
    try {
      const mods = await this.#library.install(source);
      this.#search.value = "";
      this.refresh();
      const said = mods.flatMap(({ title, problems }) => [
        strings.installed(title),
        ...problems.map(({ message }) => message),
      ]);
      this.#notices.announce(said.join(" "));
      for (const { name } of mods) this.#rows.get(name)?.flash();
    } catch (error) {
      const reason = isLoneAsset(source) ? strings.notPacked : describe(error);
      this.#notices.show("error", strings.notInstalled(label, reason));
    } finally {
      close();
    }
  };
}
