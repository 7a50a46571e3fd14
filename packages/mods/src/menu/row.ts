import { element, problemList } from "@loadout/ui";
import type { ListedMod } from "../arrangement.ts";
import { iconButton, label } from "./controls.ts";
import type { MenuStrings } from "./strings.ts";

export interface RowActions {
  onSwitch(row: Row, enabled: boolean): void;
  onRemove(row: Row): void;
}

let rowCount = 0;

/** One mod in the menu. Its controls last as long as the mod does, so a change loses no click and no focus. */
export class Row {
  readonly root = element("li", { class: "mod" });
  readonly #strings: MenuStrings;
  readonly #id = `mod-${++rowCount}`;
  readonly #switch = element("input", { type: "checkbox", role: "switch", "aria-describedby": this.#id });
  readonly #title = element("span", { class: "title", dir: "auto" });
  readonly #version = element("span", { class: "version" });
  readonly #details = element("div", { class: "details", id: this.#id });
  readonly #grip = iconButton("grip", { "data-move": "grip", "aria-describedby": "move-hint" });
  // For a pointer that cannot drag, and for a screen reader on a phone. A keyboard has the grip.
  readonly #up = iconButton("up", { "data-move": "up", tabindex: "-1" });
  readonly #down = iconButton("down", { "data-move": "down", tabindex: "-1" });
  readonly #remove = iconButton("remove");
  #shown = "";
  mod!: ListedMod;

  constructor(strings: MenuStrings, { onSwitch, onRemove }: RowActions) {
    this.#strings = strings;
    this.#switch.onchange = () => onSwitch(this, this.#switch.checked);
    this.#remove.onclick = () => onRemove(this);
    this.root.append(
      this.#grip,
      element("label", {}, element("span", {}, this.#title, " ", this.#version), this.#switch),
      this.#details,
      element("div", { class: "actions" }, this.#up, this.#down, this.#remove),
    );
  }

  get searchText(): string {
    const { name, title, description = "" } = this.mod;
    return `${name} ${title} ${description}`.normalize().toLowerCase();
  }

  focus(): void {
    this.#grip.focus();
  }

  /** Draws the eye to a mod that has just arrived. An update may look no different otherwise. */
  flash(): void {
    this.root.scrollIntoView({ block: "nearest" });
    const { outlineColor } = getComputedStyle(this.root);
    this.root.animate({ outline: [`3px solid ${outlineColor}`, "3px solid transparent"] }, 1500);
  }

  /** `overridden` has the titles of the mods that it overrides. */
  show(mod: ListedMod, overridden: readonly string[]): void {
    this.mod = mod;
    this.#switch.checked = mod.enabled;
    const shown = JSON.stringify([mod, overridden]);
    if (shown === this.#shown) return;
    this.#shown = shown;

    const strings = this.#strings;
    this.root.classList.toggle("active", mod.active);
    this.root.classList.toggle("left-out", mod.enabled && !mod.active);
    this.#title.textContent = mod.title;
    this.#version.textContent = mod.version ?? "";
    this.#remove.hidden = mod.builtIn;
    label(this.#grip, strings.move(mod.title));
    label(this.#up, strings.moveUp(mod.title));
    label(this.#down, strings.moveDown(mod.title));
    label(this.#remove, strings.remove(mod.title));

    const tag = (text: string | false, kind = ""): (HTMLElement | string)[] =>
      text ? [element("span", { class: `tag ${kind}` }, text), " "] : [];
    const note = (text: string | false | undefined, kind: string): HTMLElement[] =>
      text ? [element("p", { class: kind, dir: "auto" }, text)] : [];
    const messages = mod.problems.map(({ message }) => message);
    // The list gets no label, which a screen reader would read in place of the messages as the switch's description.
    this.#details.replaceChildren(
      ...note(mod.description, "description"),
      ...note(mod.active && overridden.length > 0 && strings.overrides(overridden), "overrides"),
      problemList(undefined, messages),
      element(
        "p",
        { class: "tags" },
        ...tag(mod.enabled && !mod.active && strings.notActive, "warning"),
        ...tag(mod.builtIn && strings.builtIn),
        ...tag(mod.replaces > 0 && strings.replaces(mod.replaces)),
        ...tag(mod.patches > 0 && strings.patches(mod.patches)),
        ...tag(mod.adds > 0 && strings.adds(mod.adds)),
      ),
    );
  }
}
