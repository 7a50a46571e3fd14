import { type Bytes, LoadoutError, printWarning } from "@loadout/common";
import type { Manager } from "@loadout/manager";
import { mimeTypeOf, SHEET_DATA } from "@loadout/resource";

/** One call of `serve`: a manager, and the decoded URL of the folder that it answers for. */
export interface Site {
  readonly manager: Manager;
  readonly root: string;
}

/** A file as the stack makes it. */
export interface ServedFile {
  readonly bytes: Bytes;
  readonly type: string;
}

/** A URL that the stack has, or may have once a registration ends. */
export interface Claim {
  readonly url: string;
  /** Never rejects. Without a file, the request is to go on to the server. `init` is for asking the server. */
  read(signal?: AbortSignal, init?: RequestInit): Promise<ServedFile | undefined>;
  /** Warns that a request for this URL, made in a way that cannot be answered, misses the mods. */
  missed(how: string): void;
}

export const sites = new Set<Site>();

/** Engines run what they load under these extensions, so it never comes from a mod. */
const CODE = /\.([cm]?js|wasm|x?html?)$/i;

const resolve = (url: string): URL =>
  new URL(url, globalThis.document?.baseURI ?? globalThis.location?.href ?? "file:///");

const withoutQuery = (url: string): string => url.slice(0, url.search(/[?#]|$/));

function decoded(url: URL): string {
  const address = withoutQuery(url.href);
  try {
    return address.includes("%") ? decodeURIComponent(address) : address;
  } catch {
    // A name such as "100% sure.png" has a percent sign that is no escape.
    return unescape(address);
  }
}

export function addSite<Defined>(manager: Manager<Defined>, prefix: string): Site {
  const root = decoded(resolve(prefix || ".")).replace(/\/?$/, "/");
  const site = { manager: manager as Manager, root };
  sites.add(site);
  return site;
}

/** Every request of the page passes here, so one that is not ours must cost next to nothing. */
export function claim(asked: unknown): Claim | undefined {
  let url: URL;
  try {
    // A data URL can be megabytes long.
    if (/^(data:|blob:|$)/.test(`${asked}`)) return;
    url = resolve(`${asked}`);
  } catch {
    return;
  }
  const address = decoded(url);
  for (const { manager, root } of sites) {
    const path = address.slice(root.length);
    if (address.startsWith(root) && (manager.ready() || manager.hasFile(path)))
      return claimOf(manager, path, url.href.split("#")[0]!);
  }
}

/** Whether the answer to a request is worth `noteFromServer`. */
export const mayBeAtlas = (asked: unknown): boolean => SHEET_DATA.test(withoutQuery(`${asked}`));

/** Looks at what the server has sent, to warn if it is an atlas that a mod has frames for. */
export function noteFromServer(url: string, body: () => Blob | Promise<Blob>): void {
  const address = url && decoded(resolve(url));
  for (const { manager, root } of sites) {
    if (!address.startsWith(root) || manager.bundles().length === 0) continue;
    const check = async (): Promise<void> => {
      const data = await body();
      const { missedFrames } = await import("./missed-frames.ts");
      for (const warning of await missedFrames(manager, address.slice(root.length), data))
        warn(manager, warning);
    };
    // Most such files are no atlas, and the game hears for itself of a download that fails.
    check().catch(() => {});
  }
}

function warn(manager: Manager, warning: LoadoutError): void {
  if (!manager.emit("warning", warning)) printWarning(warning);
}

function claimOf(manager: Manager, path: string, url: string): Claim {
  return {
    url,
    async read(signal, init) {
      let isOnServer = false;
      const original = async (): Promise<Bytes> => {
        isOnServer = true;
        const response = await fetch(url, { ...init, signal, fromLoadout: true } as RequestInit);
        if (!response.ok) throw new LoadoutError("not-found", `${path}: the server says ${response.status}.`);
        return new Uint8Array(await response.arrayBuffer());
      };
      try {
        const bytes = await manager.read(path, { signal, original, mods: !CODE.test(path) });
        return { bytes, type: mimeTypeOf(path, bytes) };
      } catch (thrown) {
        if (signal?.aborted) return;
        const error = thrown as LoadoutError;
        // The manager has warned of a mod's file that it refused, and the server will speak for itself.
        const isExplained = error.code === "bad-resource" || isOnServer;
        const isAbsent = error.code === "not-found" && !error.path;
        if (!isExplained && !isAbsent) warn(manager, error);
      }
    },
    async missed(how) {
      await manager.ready();
      if (manager.hasFile(path))
        warn(
          manager,
          new LoadoutError("unsupported", `${path} is loaded ${how}, past serve. Use the "file" type.`),
        );
    },
  };
}
