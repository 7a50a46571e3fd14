import { Manager, Priority } from "@loadout/manager";
import fc from "fast-check";
import { expect, test } from "vitest";

/** A mod whose manifest has these lines, separated by semicolons. It opens once `gate` has. */
function mod(name, lines = "", gate = undefined) {
  const files = { manifest: lines.replaceAll(";", "\n"), "who.txt": name };
  return {
    name,
    list: () =>
      Promise.resolve(gate).then(() =>
        Object.entries(files).map(([path, text]) => ({ path, size: text.length })),
      ),
    read: async (path) => new TextEncoder().encode(files[path]),
  };
}

async function order(mods, base = "@version 1.4.0") {
  const manager = new Manager();
  await manager.register(mod("base", base));
  const given = Array.isArray(mods) ? mods : Object.entries(mods).map(([name, lines]) => mod(name, lines));
  const { loaded, skipped } = await manager.registerMods(given);
  const names = loaded.map(({ name }) => name);
  expect(manager.which("text", "who")).toEqual(["base", ...names].reverse());
  const reasons = Object.fromEntries(skipped.map(({ name, reason }) => [name, reason]));
  return { names, reasons, messages: skipped.map(({ message }) => message).join("\n"), loaded, manager };
}

test("mods follow what they require and come after, and then their names", async () => {
  const { names } = await order({
    d: "",
    C: "",
    a: "@requires Z ^2; @requires base >=1.2",
    b: "@after d; @after absent",
    z: "@version v2.1",
  });
  expect(names).toEqual(["C", "d", "b", "z", "a"]);
});

test("each mod that is left out has a reason, and the rest load", async () => {
  const { names, reasons, messages } = await order({
    good: "",
    broken: "nonsense",
    lonely: "@requires goood",
    chained: "@requires lonely",
    old: "@requires base ^2",
    vague: "@requires good 1.x",
    typo: "@requires base >=banana",
    hen: "@after egg",
    egg: "@requires hen",
    behind: "@after hen",
    rival: "@conflicts good",
  });
  expect(names).toEqual(["behind", "good"]);
  expect(reasons).toEqual({
    broken: "damaged",
    typo: "damaged",
    lonely: "missing-dependency",
    chained: "missing-dependency",
    old: "wrong-version",
    vague: "wrong-version",
    hen: "cycle",
    egg: "cycle",
    rival: "conflict",
  });
  for (const part of ['Did you mean "good"?', "^2, and that is 1.4.0", '"hen" after "egg" after "hen"'])
    expect(messages).toContain(part);
});

test.each([
  [{ a: "@conflicts b", b: "@conflicts a" }, ["a"]],
  [{ a: "@conflicts b", b: "@conflicts c", c: "" }, ["a", "c"]],
  [{ a: "", b: "@conflicts a", c: "@conflicts b" }, ["a", "c"]],
  [{ a: "@conflicts b", b: "@requires c", c: "@conflicts base" }, ["a"]],
  [{ a: "@conflicts b", b: "@requires absent" }, ["a"]],
])("no mod gives way to one that is left out itself: %j", async (mods, names) => {
  expect((await order(mods)).names).toEqual(names);
});

test("the game's own manifest can refuse a mod", async () => {
  expect((await order({ cheat: "" }, "@conflicts cheat")).reasons).toEqual({ cheat: "conflict" });
});

test("of two mods with one name the newer loads, and none takes the base's name", async () => {
  const { loaded, reasons } = await order({
    one: "@name hd; @version 1.10",
    two: "@name HD; @version 1.9",
    three: "@name Base",
  });
  expect(loaded.map(({ location }) => location)).toEqual(["one"]);
  expect(reasons).toEqual({ HD: "conflict", Base: "conflict" });
});

test("no mod can raise itself, however many there are and however they are added", async () => {
  const { manager, names } = await order(
    Array.from({ length: 300 }, (_, i) => mod(`m${i}`, `@priority ${1000 - i}`)),
  );
  expect(names).toEqual(Array.from({ length: 300 }, (_, i) => `m${i}`));
  for (let i = 0; i < 100; i++) await manager.registerMods([mod(`late${i}`, "@priority 999")]);
  const priorities = manager.bundles().map(({ priority }) => priority);
  expect(new Set(priorities).size).toBe(401);
  expect([priorities[0] < Priority.Server, priorities.at(-2)]).toEqual([true, Priority.User]);
  expect((await manager.get("text", "who")).data).toBe("late99");
});

test("mods without names, and twins, keep the order in which they were given, however they arrive", async () => {
  for (const lines of ["", "@name twin"]) {
    const gates = [];
    const mods = Array.from({ length: 12 }, (_, i) => ({
      ...mod(`${i}`, lines, new Promise((open) => gates.unshift(open))),
      name: "",
    }));
    const ordering = order(mods);
    for (const open of gates) await new Promise(setImmediate).then(open);
    const { loaded } = await ordering;
    const given = await Promise.all(
      loaded.map(async (bundle) => Number(Buffer.from(await bundle.read("who.txt")))),
    );
    expect(given).toEqual(lines ? [0] : [...mods.keys()]);
  }
});

test("any set of manifests gives one result in any order, and it honours them all", async () => {
  const names = ["a", "b", "c", "d", "e"];
  const name = fc.constantFrom(...names, "base", "absent");
  const version = fc.constantFrom("1", "2.0", "1.0.0-01", "v01.2", "1.2.3.4", "9".repeat(30), "new");
  const line = fc.oneof(
    fc.tuple(fc.constantFrom("@requires", "@after", "@conflicts"), name),
    fc.tuple(fc.constant("@requires"), name, version),
  );
  const manifest = fc
    .tuple(version, fc.array(line, { maxLength: 2 }))
    .map(([number, lines]) => [`@version ${number}`, ...lines.map((words) => words.join(" "))].join(";"));
  const check = async (manifests, shuffled) => {
    const made = (list) =>
      [...list, "twin"].map((it) =>
        it === "twin" ? mod(it, `@name a;${manifests[5]}`) : mod(it, manifests[names.indexOf(it)]),
      );
    const [first, second] = [await order(made(names)), await order(made(shuffled).reverse())];
    expect([second.names, second.messages]).toEqual([first.names, first.messages]);
    const stack = ["base", ...first.names];
    for (const { name, metadata } of first.loaded) {
      const below = stack.slice(0, stack.indexOf(name));
      for (const needed of metadata.requires) expect(below).toContain(needed.name);
      for (const other of metadata.after) if (stack.includes(other)) expect(below).toContain(other);
      for (const other of metadata.conflicts) if (other !== name) expect(stack).not.toContain(other);
    }
  };
  const shuffled = fc.shuffledSubarray(names, { minLength: 5 });
  await fc.assert(fc.asyncProperty(fc.array(manifest, { minLength: 6, maxLength: 6 }), shuffled, check), {
    seed: 5,
    numRuns: 400,
  });
});
