import { LoadoutError } from "@loadout/common";
import { element, styledShadow } from "@loadout/ui";
import type { ModLibrary } from "../library.ts";
import { acceptDrops } from "./intake.ts";
import { Menu } from "./menu.ts";
import { type MenuStrings, menuStrings } from "./strings.ts";
import { STYLES } from "./styles.ts";

/** Options of `mountModMenu`. */
export interface ModMenuOptions {
  /** Replaces any of the English strings. */
  readonly strings?: Partial<MenuStrings>;
  /** With this, the menu offers a restart while the mods in use are not those that the game started with. */
  readonly onRestart?: () => void;
}

/** A mounted menu. */
export interface ModMenu {
  /** Removes the menu and its listeners. The library stays open. */
  unmount(): void;
}

/**
 * Shows a library in `parent`, for the player to install, switch, order and remove mods.
 *
 * @example
 * mountModMenu(await openMods(manager, { game: "lamplighter" }), document.querySelector("#mods"));
 */
export function mountModMenu(
  library: ModLibrary,
  parent: Element | null,
  options: ModMenuOptions = {},
): ModMenu {
  if (!parent)
    throw new LoadoutError("bad-argument", "mountModMenu needs an element for the menu, and got none.");
  const { strings, onRestart } = options;
  const menu = new Menu(library, { ...menuStrings, ...strings }, onRestart && (() => onRestart()));
  const host = element("loadout-mods" as "div");
  styledShadow(host, STYLES).append(menu.root);
  parent.append(host);

  const listening = new AbortController();
  acceptDrops(menu.root, menu.install, listening.signal);
  library.on("change", menu.refresh);
  menu.refresh();
  return {
    unmount() {
      listening.abort();
      library.off("change", menu.refresh);
      host.remove();
    },
  };
}
