import type { Manager } from "@loadout/manager";
import { hookElements } from "./elements.ts";
import { hookFetch } from "./fetch.ts";
import { hookFonts } from "./fonts.ts";
import { restoreAll } from "./override.ts";
import { addSite, sites } from "./sites.ts";
import { hookObjectUrls } from "./urls.ts";
import { hookWorkers } from "./workers.ts";
import { hookXhr } from "./xhr.ts";

/** Options of `serve`. */
export interface ServeOptions {
  /** The URL of the folder that the bundles' root stands for, such as `"assets/"`. Default: the page's folder. */
  readonly prefix?: string;
}

/**
 * Answers the page's own requests from the manager's bundles: `fetch`, `XMLHttpRequest`, the `src` of images,
 * audio and video, and `FontFace`. A request for a file that no bundle has goes on to the server untouched.
 * It gives a function that stops it.
 *
 * @example
 * await manager.registerMods(mods);
 * serve(manager, { prefix: "assets/" });
 */
export function serve<Defined>(manager: Manager<Defined>, { prefix = "" }: ServeOptions = {}): () => void {
  const site = addSite(manager, prefix);
  // All sites share one set of hooks, so that they can stop in any order.
  if (sites.size === 1) {
    hookFetch();
    if (globalThis.XMLHttpRequest) hookXhr();
    if (globalThis.document) {
      hookElements();
      hookFonts();
      hookObjectUrls();
      hookWorkers();
    }
  }
  return () => {
    if (sites.delete(site) && !sites.size) restoreAll();
  };
}
