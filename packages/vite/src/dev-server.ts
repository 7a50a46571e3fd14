import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { describe, printable } from "@loadout/common";
import type { Entry } from "@loadout/manager";
import type { HotPayload, ViteDevServer } from "vite";
import { type Changes, connect } from "./client.ts";
import { writeTypes } from "./declarations.ts";
import { LiveFolder } from "./live-folder.ts";
import type { BundleFolder } from "./options.ts";

/** Checking a large bundle takes a while, so it waits until the game has had its files. */
const CHECK_AFTER_MS = 250;

/** Serves the folders to the game, tells it of saves, and keeps the types and the overlay up to date. */
export class DevServer {
  readonly #vite: ViteDevServer;
  readonly #typesPath: string | undefined;
  readonly #folders: LiveFolder[];
  /** Vite 6 runs plugins before it checks the Host header. Only the virtual module, behind that check, has this path. */
  readonly #endpoint = `__loadout/${randomUUID()}`;
  readonly #entries = new Map<LiveFolder, Entry[]>();
  readonly #problems = new Map<LiveFolder, string>();
  readonly #unchecked: Set<LiveFolder>;
  #checked: Promise<void>;
  #timer: NodeJS.Timeout | undefined;
  /** A game was given a broken bundle to register, so there is nothing running to swap it into. */
  #needsReload = false;

  constructor(vite: ViteDevServer, folders: readonly BundleFolder[], typesPath: string | undefined) {
    this.#vite = vite;
    this.#typesPath = typesPath;
    this.#folders = folders.map((folder) => new LiveFolder(folder));
    this.#unchecked = new Set(this.#folders);
    this.#checked = Promise.all(this.#folders.map((folder) => this.#watch(folder))).then(() => this.#check());

    vite.middlewares.use((request, response, next) => {
      const [path, query] = request.url!.split("?");
      if (path!.endsWith(this.#endpoint)) void this.#answer(new URLSearchParams(query), response);
      else next();
    });
    vite.ws.on("connection", () => this.#showProblems());
    vite.ws.on("loadout:catch-up", (asked: { name?: string; version: number } | undefined, client) => {
      const changes = this.#folderNamed(asked?.name)?.changesSince(asked!.version);
      if (changes?.length) client.send("loadout:changes", { name: asked!.name!, changes } satisfies Changes);
    });
  }

  /** Resolves once the folders have been read and the types written. */
  ready(): Promise<void> {
    return this.#checked;
  }

  /** The source of `virtual:loadout`. */
  moduleCode(): string {
    const names = JSON.stringify(this.#folders.map(({ name }) => name));
    const path = JSON.stringify(this.#vite.config.base + this.#endpoint);
    // Through a variable, so that Vite does not take the URL for that of an asset.
    return `const here = import.meta.url;\nexport const bundles = (${connect})(${names}, new URL(${path}, here), import.meta.hot);`;
  }

  #folderNamed(name: unknown): LiveFolder | undefined {
    return this.#folders.find((folder) => folder.name === name);
  }

  #watch(folder: LiveFolder): Promise<void> {
    return folder.start(
      (changes, reshaped) => {
        this.#vite.ws.send("loadout:changes", { name: folder.name, changes } satisfies Changes);
        if (!reshaped) return;
        this.#unchecked.add(folder);
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#checkInTurn(), CHECK_AFTER_MS);
      },
      (warning) => this.#vite.config.logger.warn(String(warning)),
    );
  }

  async #answer(query: URLSearchParams, response: ServerResponse): Promise<void> {
    response.setHeader("Cache-Control", "no-store").setHeader("X-Content-Type-Options", "nosniff");
    try {
      const [folder, path] = [this.#folderNamed(query.get("name")), query.get("path")];
      if (!folder) throw new Error("there is no such bundle");
      const body = path === null ? await this.#list(folder) : await folder.read(path);
      response.setHeader("Content-Type", "application/octet-stream").end(body);
    } catch (error) {
      response.writeHead(404, { "Content-Type": "text/plain; charset=utf-8" }).end(describe(error));
    }
  }

  async #list(folder: LiveFolder): Promise<string> {
    await this.#checkInTurn();
    this.#needsReload ||= this.#problems.has(folder);
    return JSON.stringify(folder.listing());
  }

  #checkInTurn(): Promise<void> {
    this.#checked = this.#checked.then(() => this.#check());
    return this.#checked;
  }

  async #check(): Promise<void> {
    if (this.#unchecked.size === 0) return;
    const { logger } = this.#vite.config;
    const wasBroken = this.#problems.size > 0;
    for (const folder of this.#unchecked) {
      this.#unchecked.delete(folder);
      try {
        this.#entries.set(folder, await folder.entries());
        this.#problems.delete(folder);
      } catch (error) {
        if (this.#problems.get(folder) !== describe(error)) logger.error(String(error), { timestamp: true });
        this.#problems.set(folder, describe(error));
      }
    }
    if (this.#problems.size > 0) return this.#showProblems();
    if (wasBroken)
      this.#tell(this.#needsReload ? { type: "full-reload" } : { type: "custom", event: "loadout:fixed" });
    this.#needsReload = false;
    if (!this.#typesPath) return;
    const names = this.#folders.map(({ name }) => name);
    await writeTypes(this.#typesPath, [...this.#entries.values()].flat(), names).catch((error: unknown) =>
      logger.error(printable(String(error))),
    );
  }

  #showProblems(): void {
    const message = [...this.#problems.values()].join("\n");
    if (message) this.#tell({ type: "error", err: { message, stack: "", plugin: "loadout" } });
  }

  /** With no page open, `ws.send` would keep an error for the next one, even after it is fixed. */
  #tell(payload: HotPayload): void {
    for (const client of this.#vite.ws.clients) client.send(payload);
  }

  async close(): Promise<void> {
    await this.#checked.catch(() => {});
    clearTimeout(this.#timer);
    await Promise.all(this.#folders.map((folder) => folder.close()));
  }
}
