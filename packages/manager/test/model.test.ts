import fc from "fast-check";
import { expect, test } from "vitest";
import { folder, settle, setUp } from "./support.ts";

const BUDGET = 35;
const NAMES = ["a", "b", "c", "d"];
const name = fc.constantFrom(...NAMES);
const bundleName = fc.constantFrom("one", "two", "three");
const priority = fc.integer({ min: 0, max: 2 });
const scope = fc.nat(1);
const contents = fc.record({
  loose: fc.boolean(),
  part: fc.boolean(),
  scripts: fc.dictionary(name, fc.constantFrom("plain", "plain", "maybe:part", "next", "bad", "size:40"), {
    minKeys: 1,
  }),
});
const step = (kind, fields) => fc.record({ kind: fc.constant(kind), ...fields, ticks: fc.nat(12) });
const steps = fc.array(
  fc.oneof(
    {
      weight: 3,
      arbitrary: step("register", {
        bundle: bundleName,
        priority,
        contents,
        replace: fc.boolean(),
        delay: fc.nat(20),
      }),
    },
    { weight: 1, arbitrary: step("unregister", { bundle: bundleName }) },
    { weight: 1, arbitrary: step("setPriority", { bundle: bundleName, priority }) },
    { weight: 4, arbitrary: step("get", { name, cancel: fc.option(fc.nat(10), { freq: 2 }) }) },
    { weight: 2, arbitrary: step("hold", { name, scope }) },
    { weight: 1, arbitrary: step("release", { scope }) },
    { weight: 1, arbitrary: step("settle", {}) },
  ),
  { minLength: 10, maxLength: 50 },
);

async function ticks(count) {
  for (let i = 0; i < count; i++) await null;
}

/** Each file says which registration it is from. A thing may depend on the next by name, so there is no cycle. */
function filesOf({ loose, part, scripts }, id) {
  const files = part ? { part: `part${id}` } : {};
  for (const [key, script] of Object.entries(scripts)) {
    const next = NAMES[NAMES.indexOf(key) + 1];
    files[`${key}.thing`] = `id${id} ${script === "next" && next ? `get:${next}` : script}`;
  }
  if (!loose)
    files.manifest = Object.keys(scripts)
      .map((key) => `${key}: ${key}.thing thing`)
      .join("\n");
  return files;
}

/** The rules, with no cache and no time. Gives what `describe` gives for the right resource. */
function expected(bundles, key) {
  const stack = [...bundles.values()].sort((x, y) => y.priority - x.priority || x.id - y.id);
  const at = stack.findIndex(({ files }) => `${key}.thing` in files);
  const text = stack[at]?.files[`${key}.thing`];
  if (!text || text.endsWith("bad")) return "error";
  const part = stack.find(({ files }, i) => files.part && (i >= at || !files.manifest))?.files.part;
  if (text.includes("maybe:") && part) return `${text} (${part})`;
  const dependency = text.includes("get:") && expected(bundles, text.at(-1));
  return dependency === "error" ? "error" : `${text} (${dependency || ""})`;
}

const describe = ({ data }) =>
  `${data.text} (${data.parts.map((part) => (part.data ? describe(part) : part))})`;
const disposals = ({ data }) =>
  data.parts.reduce((sum, part) => sum + (part.data ? disposals(part) : 0), data.disposals);

async function play(script) {
  const { manager, log } = setUp({ budget: BUDGET });
  const model = new Map();
  const scopes = [0, 1].map(() => ({ scope: manager.scope(), handles: [] }));
  const [pending, sources, handedOut, everHeld] = [[], [], [], new Set()];
  const change = (promise, allowed, apply) => {
    if (allowed) apply();
    pending.push(
      promise
        .then(
          () => true,
          () => false,
        )
        .then((done) => expect(done).toBe(allowed)),
    );
  };
  const check = async () => {
    await Promise.all(pending.splice(0));
    await settle();
    const handles = scopes.flatMap(({ handles }) => handles);
    for (const { name, current } of handles) {
      if (expected(model, name) !== "error") expect(describe(current)).toBe(expected(model, name));
      expect(disposals(current)).toBe(0);
      everHeld.add(current);
    }
    for (const resource of handedOut) expect(disposals(resource)).toBe(0);
    if (handles.length === 0) expect(manager.stats().used).toBeLessThanOrEqual(BUDGET);
    expect(sources.filter(({ closed }) => !closed).length).toBe(model.size);
  };

  for (const [id, it] of script.entries()) {
    if (it.kind === "register") {
      const files = filesOf(it.contents, id);
      const delay = { pass: () => ticks(it.delay) };
      sources.push(
        folder(it.bundle, files, { list: delay, part: delay, "a.thing": delay, "c.thing": delay }),
      );
      const promise = manager.register(sources.at(-1), { priority: it.priority, replace: it.replace });
      change(promise, it.replace || !model.has(it.bundle), () =>
        model.set(it.bundle, { id, files, priority: it.priority }),
      );
    } else if (it.kind === "unregister") {
      change(manager.unregister(it.bundle), model.has(it.bundle), () => model.delete(it.bundle));
    } else if (it.kind === "setPriority") {
      const moved = { ...model.get(it.bundle), priority: it.priority };
      change(manager.setPriority(it.bundle, it.priority), model.has(it.bundle), () =>
        model.set(it.bundle, moved),
      );
    } else if (it.kind === "get") {
      const stop = new AbortController();
      const right = expected(model, it.name);
      const answer = manager.get("thing", it.name, stop).then(
        (resource) => handedOut.push(resource) && describe(resource),
        (error) =>
          error.name === "AbortError"
            ? right
            : ["not-found", "bad-resource"].includes(error.code)
              ? "error"
              : error,
      );
      pending.push(answer.then((given) => expect(given).toBe(right)));
      if (it.cancel !== null) pending.push(ticks(it.cancel).then(() => stop.abort()));
    } else if (it.kind === "hold") {
      const { scope, handles } = scopes[it.scope];
      pending.push(
        scope.hold("thing", it.name).then(
          (handle) => handles.push(handle),
          () => {},
        ),
      );
    } else if (it.kind === "release") {
      scopes[it.scope].scope.release();
      scopes[it.scope] = { scope: manager.scope(), handles: [] };
    } else await check();
    pending.at(-1)?.catch(() => {});
    await ticks(it.ticks);
  }
  await check();
  for (const key of NAMES) {
    expect(await manager.get("thing", key).then(describe, () => "error")).toBe(expected(model, key));
  }
  await manager.close();
  for (const resource of everHeld) expect(resource.data.disposals).toBeLessThanOrEqual(1);
  expect(log.disposed.length).toBeLessThanOrEqual(log.loaded.length);
  expect([manager.stats().used, sources.every(({ closed }) => closed === 1)]).toEqual([0, true]);
}

test("random changes, gets, scopes and cancellations agree with a simple model", async () => {
  await fc.assert(fc.asyncProperty(steps, play), { seed: 1, numRuns: Number(process.env.MODEL_RUNS ?? 500) });
});
