import { Manager, Resource } from "@loadout/manager";
import { onTestFinished } from "vitest";

/** Lets all pending work that needs no gate finish. */
export async function settle() {
  for (let i = 0; i < 4; i++) await new Promise((resolve) => setImmediate(resolve));
}

export function gate() {
  let [open, arrive] = [];
  const opened = new Promise((resolve) => (open = resolve));
  const reached = new Promise((resolve) => (arrive = resolve));
  return { open, reached, pass: () => arrive() ?? opened };
}

/** A folder in memory. `gates` holds back its listing (under "list") or the read of a path. */
export function folder(name, files, gates = {}) {
  const reads = [];
  const state = { reads, signals: [], closed: 0, failNext: new Set(), emit: undefined };
  const bytesOf = (path) => new Uint8Array(Buffer.from(files[path]));
  return Object.assign(state, {
    name,
    async list() {
      await gates.list?.pass();
      return Object.keys(files).map((path) => ({ path, size: bytesOf(path).length }));
    },
    async read(path, { signal }) {
      if (!path.startsWith("manifest")) reads.push(path);
      state.signals.push(signal);
      await gates[path]?.pass();
      if (state.closed) throw new Error("read after close");
      if (state.failNext.delete(path)) throw new Error("the disk hiccuped");
      return bytesOf(path);
    },
    watch(listener) {
      state.emit = listener;
      return () => state.closed++;
    },
  });
}

/**
 * A manager with the type "thing" (.thing), whose file is a small script: `size:N` sets its size,
 * `get:NAME`, `file:PATH` and `below` depend on things, `read:PATH` and `maybe:PATH` read files,
 * `ask:NAME` awaits the manager itself, `gate` waits, and `bad` fails.
 */
export function setUp(options = {}, { decodeGate, ...loaderOptions } = {}) {
  const log = { loaded: [], made: [], asked: [], disposed: [], evicted: [], changed: [], warnings: [] };
  const text = (bytes) => new TextDecoder().decode(bytes);
  const manager = new Manager(options).define("thing", {
    extensions: ["thing"],
    async load(file) {
      const data = { text: text(file.bytes), parts: [], disposals: 0 };
      let size = 10;
      for (const [verb, value] of data.text.split(" ").map((word) => word.split(":"))) {
        if (verb === "size") size = Number(value);
        if (verb === "get") data.parts.push(await file.get("thing", value));
        if (verb === "file" && file.exists(value)) data.parts.push(await file.getFile("thing", value));
        if (verb === "below") data.parts.push((await file.getBelow()) ?? "");
        if (verb === "ask")
          await manager.get("thing", value).then(
            (it) => log.asked.push(it),
            () => {},
          );
        if (verb === "read" || (verb === "maybe" && file.exists(value)))
          data.parts.push(text(await file.read(value)));
        if (verb === "gate") await decodeGate.pass();
        if (verb === "bad" || data.parts.at(-1) === "bad") throw new Error("it is bad");
      }
      log.loaded.push(file.name);
      log.made.push(data);
      return Object.assign(new Resource(file, data, size), { retain: file.retain });
    },
    dispose(resource) {
      resource.data.disposals++;
      log.disposed.push(resource.name);
    },
    ...loaderOptions,
  });
  manager.on("evict", ({ name }) => log.evicted.push(name));
  manager.on("change", ({ type, name }) => log.changed.push(`${type} ${name}`));
  manager.on("warning", (warning) => log.warnings.push(warning));
  onTestFinished(() => manager.close());
  return { manager, log };
}

/** A loose pack of things, from their scripts by name. */
export const things = (name, scripts, gates) =>
  folder(
    name,
    Object.fromEntries(Object.entries(scripts).map(([key, script]) => [`${key}.thing`, script])),
    gates,
  );
