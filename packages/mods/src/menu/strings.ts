const count = (amount: number): string => amount.toLocaleString("en");

/** Every string of the menu, in English. Pass others as the `strings` option. */
export const menuStrings = {
  title: "Mods",
  addFiles: "Add mods",
  addFolder: "Add a folder",
  dropHint: "or drop a zip or a folder on the page",
  dropHere: "Drop to install",
  search: "Search mods",
  empty: "No mods are installed yet.",
  noMatch: "No mod matches.",
  orderHint: "Where mods overlap, the lower one wins.",
  moveHint: "Drag, or press the up and down arrows, Home or End.",
  builtIn: "Built in",
  notActive: "Not in use",
  undo: "Undo",
  dismiss: "Dismiss",
  restartNeeded: "Restart the game to see all changes.",
  restart: "Restart",
  activeCount: (active: number, all: number): string => `${count(active)} of ${count(all)} in use`,
  replaces: (amount: number): string => `Replaces ${count(amount)}`,
  patches: (amount: number): string => `Patches ${count(amount)}`,
  adds: (amount: number): string => `Adds ${count(amount)}`,
  overrides: (titles: readonly string[]): string =>
    titles.length > 4
      ? `Overrides ${titles.slice(0, 3).join(", ")} and ${count(titles.length - 3)} more`
      : `Overrides ${titles.join(", ")}`,
  move: (title: string): string => `Move ${title}`,
  moveUp: (title: string): string => `Move ${title} up`,
  moveDown: (title: string): string => `Move ${title} down`,
  moved: (title: string, place: number, all: number): string => `${title} is now ${place} of ${all}.`,
  keptInOrder: (title: string): string =>
    `${title} cannot go there: a mod comes after those that it builds on.`,
  remove: (title: string): string => `Remove ${title}`,
  removed: (title: string): string => `${title} was removed.`,
  restored: (title: string): string => `${title} is back.`,
  installing: (file: string): string => `Installing ${file}…`,
  installed: (title: string): string => `${title} is installed.`,
  notInstalled: (file: string, reason: string): string => `${file} was not installed: ${reason}`,
  notPacked: "a mod is a zip or a folder. Put the file in one, and add that.",
  failed: (reason: string): string => `Nothing was changed: ${reason}`,
};

/** The table of the menu's strings. */
export type MenuStrings = typeof menuStrings;
