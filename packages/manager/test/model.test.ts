import fc from "fast-check";
import { expect, test } from "vitest";
import { folder, settle, setUp } from "./support.ts";

const BUDGET = 35;
const NAMES = ["a", "b", "c", "d"];
const SCRIPTS = ["plain", "plain", "maybe:part", "file:part", "get:", "ask:", "below", "bad", "size:40"];
const name = fc.constantFrom(...NAMES);
const bundleName = fc.constantFrom("one", "two", "three");
const priority = fc.integer({ min: 0, max: 2 });
const scope = fc.nat(1);
const contents = fc.record({
  loose: fc.boolean(),
  part: fc.constantFrom(undefined, "good", "good", "bad"),
  scripts: fc.dictionary(name, fc.constantFrom(...SCRIPTS), {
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
        fallback: fc.boolean(),
        delay: fc.nat(20),
      }),
    },
    { weight: 1, arbitrary: step("unregister", { bundle: bundleName }) },
    { weight: 1, arbitrary: step("setPriority", { bundle: bundleName, priority }) },
    { weight: 1, arbitrary: step("setEnabled", { bundle: bundleName, enabled: fc.boolean() }) },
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

/** Each file says which registration it is from. A thing may name only the next, so there is no cycle. */
function filesOf({ loose, part, scripts }, id) {
  const files = part ? { part: part === "bad" ? "bad" : `part${id}` } : {};
  const lines = [];
  for (const [key, script] of Object.entries(scripts)) {
    const next = NAMES[NAMES.indexOf(key) + 1];
    const isUsable = script.endsWith(":") ? next : !loose || script !== "below";
    const path = loose ? `${key}.thing` : `listed-${key}.thing`;
    files[path] = `id${id} ${isUsable ? script.replace(/:$/, `:${next}`) : "plain"}`;
    lines.push(`${key}: ${path} thing`);
  }
  return loose ? files : { ...files, manifest: lines.join("\n") };
}

const scriptOf = ({ files }, key) => files[`${key}.thing`] ?? files[`listed-${key}.thing`];

/** One run of a loader: `{ text }`, or `{ failed }` with the bundle at fault, and `final` if no mod can be left out. */
function runLoader(stack, owner, key, leftOut) {
  const script = scriptOf(owner, key);
  const at = stack.indexOf(owner);
  let part = "";
  if (script.endsWith("bad")) return { failed: owner };
  if (script.endsWith(":part")) {
    const supplier = stack.find(
      (it, i) => it.files.part && !leftOut.has(it) && (i >= at || !it.files.manifest),
    );
    if (supplier?.files.part === "bad") return { failed: supplier.fallback ? supplier : owner };
    if (supplier) part = script.includes("file:") ? `${supplier.files.part} ()` : supplier.files.part;
  } else if (script.includes("get:")) {
    const { text, failed } = loadFrom(stack, script.at(-1));
    if (!text) return { failed: owner.fallback ? owner : (failed ?? owner), final: !owner.fallback };
    part = text;
  } else if (script.endsWith("below")) {
    const { text = "", failed } = loadFrom(stack, key, at + 1);
    if (failed && !failed.fallback) return { failed, final: true };
    part = text;
  }
  return { text: `${script} (${part})` };
}

/** The rules, with no cache and no time. */
function loadFrom(stack, key, from = 0) {
  const leftOut = new Set();
  let result = {};
  for (const owner of stack.slice(from).filter((it) => scriptOf(it, key))) {
    const forThisEntry = new Set(leftOut);
    do {
      result = runLoader(stack, owner, key, forThisEntry);
      if (result.text || result.final || !result.failed.fallback) return result;
    } while (result.failed !== owner && forThisEntry.add(result.failed));
    leftOut.add(owner);
  }
  return result;
}

/** Gives what `describe` gives for the right resource. */
function expected(bundles, key) {
  const stack = [...bundles.values()].filter(({ enabled }) => enabled);
  stack.sort((x, y) => y.priority - x.priority || x.id - y.id);
  return loadFrom(stack, key).text ?? "error";
}

/** Nothing here waits for a timer or a disk, so what has not ended after many turns never will. */
async function allEnd(promises) {
  let ended = false;
  const all = Promise.all(promises).finally(() => (ended = true));
  all.catch(() => {});
  for (let i = 0; i < 100 && !ended; i++) await settle();
  expect(ended, "every call ends").toBe(true);
  await all;
}

const describe = ({ data }) =>
  `${data.text} (${data.parts.map((part) => (part.data ? describe(part) : part))})`;
const disposals = ({ data }) =>
  data.parts.reduce((sum, part) => sum + (part.data ? disposals(part) : 0), data.disposals);

async function play(script) {
  const { manager, log } = setUp({ budget: BUDGET });
  const model = new Map();
  const scopes = [0, 1].map(() => ({ scope: manager.scope(), handles: [] }));
  const [pending, sources, handedOut] = [[], [], []];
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
  const theGames = () => {
    const all = new Set([...handedOut, ...log.asked].map(({ data }) => data));
    for (const { parts } of all) for (const { data } of parts) if (data) all.add(data);
    return all;
  };
  const check = async () => {
    await allEnd(pending.splice(0));
    await settle();
    const handles = scopes.flatMap(({ handles }) => handles);
    for (const { name, current } of handles) {
      if (expected(model, name) !== "error") expect(describe(current)).toBe(expected(model, name));
      expect(disposals(current)).toBe(0);
    }
    for (const resource of [...handedOut, ...log.asked]) expect(disposals(resource)).toBe(0);
    // Counted here and not by the manager: what is neither freed nor the game's has to fit the budget.
    const inMemory = log.made.filter((data) => data.disposals === 0 && !theGames().has(data));
    const size = inMemory.reduce((sum, { text }) => sum + (text.endsWith("size:40") ? 40 : 10), 0);
    expect(size).toBeLessThanOrEqual(manager.stats().used);
    if (handles.length === 0) expect(manager.stats().used).toBeLessThanOrEqual(BUDGET);
    expect(sources.filter(({ closed }) => !closed).length).toBe(model.size);
  };

  for (const [id, it] of script.entries()) {
    if (it.kind === "register") {
      const files = filesOf(it.contents, id);
      const delay = { pass: () => ticks(it.delay) };
      sources.push(
        folder(it.bundle, files, { list: delay, part: delay, "a.thing": delay, "listed-c.thing": delay }),
      );
      const { priority, replace, fallback } = it;
      const promise = manager.register(sources.at(-1), { priority, replace, fallback });
      change(promise, it.replace || !model.has(it.bundle), () =>
        model.set(it.bundle, { id, files, priority, fallback, enabled: true }),
      );
    } else if (it.kind === "unregister") {
      change(manager.unregister(it.bundle), model.has(it.bundle), () => model.delete(it.bundle));
    } else if (it.kind === "setPriority") {
      const moved = { ...model.get(it.bundle), priority: it.priority };
      change(manager.setPriority(it.bundle, it.priority), model.has(it.bundle), () =>
        model.set(it.bundle, moved),
      );
    } else if (it.kind === "setEnabled") {
      const switched = { ...model.get(it.bundle), enabled: it.enabled };
      change(manager.setEnabled(it.bundle, it.enabled), model.has(it.bundle), () =>
        model.set(it.bundle, switched),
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
    const given = manager.get("thing", key).then(
      (it) => handedOut.push(it) && describe(it),
      () => "error",
    );
    await allEnd([given]);
    expect(await given).toBe(expected(model, key));
  }
  await manager.close();
  await settle();
  const given = theGames();
  for (const data of log.made) expect(given.has(data) ? [0, 1] : [1]).toContain(data.disposals);
  expect([manager.stats().used, sources.every(({ closed }) => closed === 1)]).toEqual([0, true]);
}

test("random changes, gets, scopes and cancellations agree with a simple model", async () => {
  // Loads the code for folders, which takes real time.
  await setUp().manager.register(folder("first", {}));
  await fc.assert(fc.asyncProperty(steps, play), { seed: 1, numRuns: Number(process.env.MODEL_RUNS ?? 500) });
});
