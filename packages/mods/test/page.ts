import { join } from "node:path";
import { buildSite, launchChromium, openPage, tempFolder } from "@loadout/testing";
import { expect, onTestFinished } from "vitest";
import { BASE, mod, zip } from "./mods.ts";

/** A game that is nothing but the menu. The query may name another `game`, or ask for `restart` or `german`. */
const MAIN = `
  import { Manager } from "loadout";
  import { mountModMenu, openMods } from "loadout/mods";
  const query = new URLSearchParams(location.search);
  const manager = new Manager();
  const warnings = [];
  manager.on("warning", ({ message }) => warnings.push(message));
  globalThis.started = (async () => {
    await manager.register(query.get("base") ?? "base.zip").catch(() => {});
    const mods = await openMods(manager, { game: query.get("game") ?? "test", builtIn: query.getAll("builtIn") });
    const menu = mountModMenu(mods, document.querySelector("#mods"), {
      onRestart: query.has("restart") ? () => location.reload() : undefined,
      strings: query.has("german") ? { addFiles: "Mods hinzufügen", remove: (title) => title + " entfernen" } : {},
    });
    Object.assign(globalThis, { manager, mods, menu, warnings, openMods });
  })();`;
const HTML = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
  <link rel="icon" href="data:,"><body style="margin: 0"><div id="mods"></div><script type="module" src="/main.js"></script>`;

export const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });

/** Builds the page, and gives a function that opens it with storage of its own. */
export async function startSite() {
  const folders = [tempFolder({ "base.zip": zip(BASE), "winter.zip": mod("winter") })];
  const [site, browser] = await Promise.all([
    buildSite({ files: { "main.js": MAIN, "index.html": HTML }, folders }),
    launchChromium(),
  ]);
  return async (query = "", contextOptions = {}) => {
    const context = await browser.newContext(contextOptions);
    onTestFinished(() => context.close());
    return openTab(context, `${site.url}/?${query}`);
  };
}

async function openTab(context, url) {
  const page = await openPage(context, url);
  onTestFinished(() => expect(page.errors).toEqual([]));
  await page.evaluate(() => started);
  const protocol = () => context.newCDPSession(page);
  return {
    page,
    protocol,
    another: (query) => openTab(context, query === undefined ? url : new URL(`?${query}`, url).href),
    reload: () => page.reload().then(() => page.evaluate(() => started)),
    install: (...zips) =>
      page.evaluate(
        (zips) =>
          Promise.all(zips.map((zip) => mods.install(Uint8Array.from(atob(zip), (it) => it.charCodeAt(0))))),
        zips.map((bytes) => Buffer.from(bytes).toString("base64")),
      ),
    /** Drops files and folders from the disk, as the system does. */
    async drop(files) {
      const folder = tempFolder(files);
      const paths = new Set(Object.keys(files).map((path) => join(folder, path.split("/")[0])));
      const data = { items: [], files: [...paths], dragOperationsMask: 1 };
      const session = await protocol();
      for (const type of ["dragEnter", "dragOver", "drop"])
        await session.send("Input.dispatchDragEvent", { type, x: 200, y: 500, data });
    },
    greeting: () => page.evaluate(async () => (await manager.get("text", "greeting")).data),
    warnings: () => page.evaluate(() => warnings),
    /** What the library has. A mod that is off has "-" before its name, and one that is left out has "!". */
    state: () =>
      page.evaluate(() => mods.list().map((it) => (it.active ? "" : it.enabled ? "!" : "-") + it.name)),
    titles: () => page.locator(".mod:visible .title").allTextContents(),
    button: (name) => page.getByRole("button", { name, exact: true }),
    toggle: (name) => page.getByRole("switch", { name }),
  };
}
