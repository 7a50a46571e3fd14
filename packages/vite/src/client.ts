import type { Folder, FolderChange, FolderFile } from "@loadout/manager";

/** A folder's files, and the count of its changes so far. */
export interface Listing {
  readonly version: number;
  readonly files: readonly FolderFile[];
}

/** What the server tells the page when files have changed. */
export interface Changes {
  readonly name: string;
  readonly changes: readonly FolderChange[];
}

/** The part of `import.meta.hot` that is needed here. */
interface Hot {
  on(event: string, listener: (data: Changes) => void): void;
  off(event: string, listener: (data: Changes) => void): void;
  send(event: string, data: unknown): void;
}

/**
 * Makes the folders of `virtual:loadout` in a page or a worker.
 * It is sent there as source text, so it can use nothing else of this file.
 */
export function connect(
  names: readonly string[],
  endpoint: URL,
  hot: Hot | undefined,
): Record<string, Folder> {
  // Vite's own way to clear its overlay is an update, and the first of those reloads the page.
  hot?.on("loadout:fixed", () => {
    for (const overlay of globalThis.document?.querySelectorAll("vite-error-overlay") ?? []) {
      if (overlay.shadowRoot?.querySelector(".plugin")?.textContent?.includes("loadout"))
        (overlay as Element & { close(): void }).close();
    }
  });
  // Code that an uncaught error of Loadout's cut short will not run again, so only a reload shows the repair.
  const reloadAtNextSave = (error: unknown): void => {
    if (globalThis.document && (error as Error | null)?.name === "LoadoutError")
      hot?.on("loadout:changes", () => location.reload());
  };
  addEventListener("error", ({ error }) => reloadAtNextSave(error));
  addEventListener("unhandledrejection", ({ reason }) => reloadAtNextSave(reason));
  const ask = async (query: Record<string, string>, signal?: AbortSignal): Promise<Response> => {
    const response = await fetch(`${endpoint}?${new URLSearchParams(query)}`, { signal });
    if (!response.ok) throw new Error(await response.text());
    return response;
  };
  const folderOf = (name: string): Folder => ({
    name,
    async list() {
      const { version, files }: Listing = await (await ask({ name })).json();
      // The socket may still be connecting, and would then miss a save.
      hot?.send("loadout:catch-up", { name, version });
      return files;
    },
    read: async (path, { signal }) => new Uint8Array(await (await ask({ name, path }, signal)).arrayBuffer()),
    watch(listener) {
      const hear = (message: Changes): void => {
        if (message.name === name) listener(message.changes);
      };
      hot?.on("loadout:changes", hear);
      return () => hot?.off("loadout:changes", hear);
    },
  });
  return Object.fromEntries(names.map((name) => [name, folderOf(name)]));
}
