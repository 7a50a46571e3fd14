// Each test runs a small game, in a process of its own, on the built package.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { listSaves, openSave } from "@loadout/saves";
import { tempFolder, tempProject } from "@loadout/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

const project = tempProject();
const PRELUDE = `
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  import { deleteSave, openSave } from "loadout/saves";
  const path = process.argv[1];
  const say = (text) => fs.writeSync(1, text + "\\n");
  const stayAlive = () => setInterval(() => {}, 1000);
  const intercept = (name, wrap) => { fs[name] = wrap(fs[name]); syncBuiltinESMExports(); };
`;

function start(path, source, shell = "") {
  const command = [process.execPath, "--input-type=module", "-e", PRELUDE + source, path];
  const child = spawn("sh", ["-c", `${shell} exec "$@"`, "sh", ...command], { cwd: project });
  const output = { out: "", err: "" };
  child.stdout.on("data", (data) => (output.out += data));
  child.stderr.on("data", (data) => (output.err += data));
  const ended = once(child, "close").then(([code, signal]) => ({ code, signal, ...output }));
  return { child, ended, spoke: Promise.race([once(child.stdout, "data"), ended]) };
}

const run = (...args) => start(...args).ended;
const newPath = () => join(tempFolder(), "ada.dat");
const neighbours = (path) => readdirSync(join(path, "..")).filter((name) => !name.endsWith(".previous"));

async function contents(path) {
  const errors = [];
  const save = await openSave(path, { onError: (error) => errors.push(error) });
  expect(errors).toEqual([]);
  const tags = Object.fromEntries(save.tags().map((tag) => [tag, [...save.read(tag)]]));
  await save.close();
  return tags;
}

// With timers stopped, only the exit itself can have written the push.
const PUSH = `globalThis.setTimeout = () => {}; const save = await openSave(path); save.push("MOD1", [1]);`;

describe.concurrent("a pending push is written", () => {
  test.each([
    ["at a normal exit", "", { code: 0 }],
    ["by process.exit()", "process.exit(3)", { code: 3 }],
    ["after an uncaught error", 'throw new Error("crash")', { code: 1 }],
    ["on SIGINT", 'stayAlive(); process.kill(process.pid, "SIGINT")', { signal: "SIGINT" }],
    ["on SIGTERM", 'stayAlive(); process.kill(process.pid, "SIGTERM")', { signal: "SIGTERM" }],
    ["on SIGHUP", 'stayAlive(); process.kill(process.pid, "SIGHUP")', { signal: "SIGHUP" }],
  ])("%s", async (_, ending, result) => {
    const path = newPath();
    expect(await run(path, PUSH + ending)).toMatchObject(result);
    expect(await contents(path)).toEqual({ MOD1: [1] });
  });

  test("from the game's own exit handler", async () => {
    const path = newPath();
    await run(path, `${PUSH} process.on("exit", () => save.push("LAST", [2])); process.exit();`);
    expect(await contents(path)).toEqual({ MOD1: [1], LAST: [2] });
  });

  test("from a signal handler that then raises the signal again", async () => {
    const path = newPath();
    const game = `${PUSH} stayAlive();
      process.once("SIGTERM", () => { save.push("LAST", [2]); process.kill(process.pid, "SIGTERM"); });
      process.kill(process.pid, "SIGTERM");`;
    expect(await run(path, game)).toMatchObject({ signal: "SIGTERM" });
    expect(await contents(path)).toEqual({ MOD1: [1], LAST: [2] });
  });

  const endings = ["process.exit()", 'stayAlive(); process.kill(process.pid, "SIGTERM")'];
  test.each(["file", "folder"].flatMap((step) => endings.map((ending) => [step, ending])))(
    "when a write is syncing its %s, and %s comes",
    async (step, ending) => {
      const path = newPath();
      const game = `${PUSH}
        intercept("fsync", (fsync) => (descriptor, done) => {
          if (fs.fstatSync(descriptor).isFile() !== ${step === "file"}) return fsync(descriptor, done);
          save.push("MOD1", [2]);
          ${ending};
        });
        await save.flush();
        say("not reached");`;
      expect(await run(path, game)).toMatchObject({ out: "", err: "" });
      expect(await contents(path)).toEqual({ MOD1: [2] });
      expect(neighbours(path)).toEqual(["ada.dat"]);
    },
  );
});

describe.concurrent("the game's own signal handler runs once and decides", () => {
  const handler = (add) => `process.${add}("SIGINT", async () => {
    say("handled");
    for (let i = 0; i < 5; i++) await new Promise(setImmediate);
    save.push("LAST", [2]);
    process.exit(7);
  });`;
  const raise = 'process.kill(process.pid, "SIGINT");';
  const moments = { idle: raise, writing: `intercept("fsync", () => () => { ${raise} }); save.flush();` };
  const cases = ["on", "once", "prependOnceListener"].flatMap((add) =>
    ["before", "after"].flatMap((order) => Object.keys(moments).map((moment) => [add, order, moment])),
  );
  test.each(cases)("added by %s %s the save is opened, while %s", async (add, order, moment) => {
    const path = newPath();
    const setUp = order === "before" ? handler(add) + PUSH : PUSH + handler(add);
    expect(await run(path, `${setUp} stayAlive(); ${moments[moment]}`)).toMatchObject({
      code: 7,
      out: "handled\n",
    });
    expect(await contents(path)).toEqual({ MOD1: [1], LAST: [2] });
  });

  test("and the write that the signal overtook does not undo the later one", async () => {
    const path = newPath();
    const game = `${PUSH} stayAlive();
      intercept("fsync", (fsync) => (...args) => {
        intercept("fsync", () => fsync);
        save.push("MOD1", [2]);
        process.on("SIGINT", () => fsync(...args));
        ${raise}
      });
      await save.flush();
      say(save.read("MOD1"));
      process.kill(process.pid, "SIGKILL");`;
    expect(await run(path, game)).toMatchObject({ out: "2\n" });
    expect(await contents(path)).toEqual({ MOD1: [2] });
  });
});

test("closing the last save leaves no listeners", async () => {
  const count = 'say(["exit", "SIGINT", "SIGTERM"].map((event) => process.listenerCount(event)));';
  const { out } = await run(newPath(), `${count} ${PUSH} await save.close(); ${count}`);
  const [before, after] = out.split("\n");
  expect(after).toBe(before);
});

test("the file is synced, then renamed, then its folder is synced, before flush resolves", async () => {
  const game = `${PUSH}
    intercept("fsync", (fsync) => (descriptor, done) => fsync(descriptor, (error) => {
      say(fs.fstatSync(descriptor).isFile() ? "fsync file" : "fsync folder");
      done(error);
    }));
    intercept("renameSync", (rename) => (...args) => { rename(...args); say("rename"); });
    await save.flush();
    say("resolved");`;
  expect((await run(newPath(), game)).out).toBe("fsync file\nrename\nfsync folder\nresolved\n");
});

test("a write that is cut short, as by a full disk or ulimit, is reported, and both the old save and the push survive", async () => {
  const path = newPath();
  const game = `${PUSH} await save.flush();
    save.push("HUGE", new Int32Array(100000));
    save.push("MOD2", [2]);
    await save.flush().catch((error) => say([error.code, error.cause.code, save.read("HUGE").length]));`;
  const limit = "ulimit -f 16;";
  const failed = await run(path, game, limit);
  expect(failed.out).toBe("io,EFBIG,100000\n");
  expect(failed.err).toContain(`cannot write ${path}`);
  expect([await contents(path), neighbours(path)]).toEqual([{ MOD1: [1] }, ["ada.dat"]]);
  await run(path, `${game} save.remove("HUGE");`, limit);
  expect(await contents(path)).toEqual({ MOD1: [1], MOD2: [2] });
});

// As in containers that share a volume, where a process cannot tell that another is running.
const BLIND = `process.kill = () => { throw Object.assign(new Error("no such process"), { code: "ESRCH" }); };`;

test.each([
  ["see", ""],
  ["cannot see", BLIND],
])("processes that %s each other and push at the same time keep all tags", async (_, setUp) => {
  const path = newPath();
  const game = (base) => `${setUp} const save = await openSave(path);
    say("ready");
    await new Promise((resolve) => process.stdin.once("data", resolve));
    for (let i = 0; i < 100; i++) { save.push(${base} + i, [i]); await save.flush(); }
    save.push(${base} + 100, [100]);
    process.exit();`;
  const games = [1000, 2000, 3000].map((base) => start(path, game(base)));
  await Promise.all(games.map(({ spoke }) => spoke));
  for (const { child } of games) child.stdin.write("go");
  for (const { ended } of games) expect(await ended).toMatchObject({ code: 0, err: "" });
  expect(Object.keys(await contents(path))).toHaveLength(303);
});

test.each(["renameSync", "readFileSync", "mkdirSync"])(
  "a write lands though %s finds the file in use for a while",
  async (call) => {
    const path = newPath();
    const game = `${PUSH} await save.flush();
    const codes = ["EPERM", "EBUSY", "EPERM"];
    intercept("${call}", (call) => (...args) => {
      if (codes.length > 0) throw Object.assign(new Error("in use"), { code: codes.pop() });
      return call(...args);
    });
    save.push("MOD2", [2]);
    await save.flush();
    say(codes.length);`;
    expect(await run(path, game)).toMatchObject({ code: 0, out: "0\n", err: "" });
    expect(await contents(path)).toEqual({ MOD1: [1], MOD2: [2] });
  },
);

test("the write before is kept where there are no hard links, and a full disk can delete", async () => {
  const game = `${PUSH} await save.flush();
    const failing = (code) => () => () => { throw Object.assign(new Error(code), { code }); };
    intercept("linkSync", failing("EPERM"));
    save.push("MOD1", [2]);
    await save.close();
    fs.writeFileSync(path, "");
    say((await openSave(path, { onError() {} })).read("MOD1"));
    intercept("mkdirSync", failing("ENOSPC"));
    say(await deleteSave(path));`;
  const path = newPath();
  expect(await run(path, game)).toMatchObject({ out: "1\ntrue\n", err: "" });
  expect(readdirSync(join(path, ".."))).toEqual([]);
});

describe.concurrent("a writer that stops while it holds the lock", () => {
  const STALLING = `${PUSH}
    intercept("fsync", (fsync) => (...args) => {
      intercept("fsync", () => fsync);
      say("holding");
      process.stdin.once("data", () => fsync(...args));
    });
    await save.flush();
    process.exit();`;

  test("and is killed does not hold up the next one", async () => {
    const path = newPath();
    const { child, spoke, ended } = start(path, STALLING);
    await spoke;
    child.kill("SIGKILL");
    await ended;
    // The clock stops long before the patience with a running holder would run out.
    await run(
      path,
      `let now = 0; performance.now = () => Math.min((now += 10), 200); ${PUSH.replace("MOD1", "MOD2")}`,
    );
    expect([await contents(path), neighbours(path)]).toEqual([{ MOD2: [1] }, ["ada.dat"]]);
  });

  test("and wakes up after it was passed over loses nobody's tags", async () => {
    const path = newPath();
    const { child, spoke, ended } = start(path, STALLING);
    await spoke;
    await run(path, `let now = 0; performance.now = () => (now += 500); ${PUSH.replace("MOD1", "MOD2")}`);
    expect(await contents(path)).toEqual({ MOD2: [1] });
    child.stdin.write("go");
    expect(await ended).toMatchObject({ code: 0, err: "" });
    expect(await contents(path)).toEqual({ MOD1: [1], MOD2: [1] });
  });
});

test("200 kills of two writers at random moments lose nothing that was flushed", async () => {
  const path = newPath();
  await run(path, PUSH);
  const cellsOf = (n) => Array(1 + (n % 7) * 1000).fill(n);
  // A write that undid another's would be hidden by that writer's next, so each also leaves a tag for good.
  const game = (tags, base) => `const save = await openSave(path);
    for (let n = (save.read("${tags[0]}")?.[0] ?? 0) + 1; ; n++) {
      for (const tag of ${JSON.stringify(tags)}) save.push(tag, (${cellsOf})(n));
      save.push(${base} + n, []);
      await save.flush();
      say(n);
    }`;
  const writers = [
    { tags: ["AAA1", "AAA2"], base: 1e6 },
    { tags: ["BBB1", "BBB2"], base: 2e6 },
  ];
  const delays = fc.sample(fc.noBias(fc.nat(8000)), { numRuns: 200, seed: 6 });
  let killedInWrite = 0;
  for (let round = 0; delays.length > 0; round++) {
    const running = writers.map(({ tags, base }) => start(path, game(tags, base)));
    await Promise.all(running.map(({ spoke }) => spoke));
    for (const { child, ended } of round % 2 ? running : running.toReversed()) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delays.pop() / 1000);
      child.kill("SIGKILL");
      expect(await ended).toMatchObject({ signal: "SIGKILL", err: "" });
    }
    const found = await contents(path);
    for (const [i, { tags, base }] of writers.entries()) {
      const flushed = Number((await running[i].ended).out.trim().split("\n").at(-1));
      const [n] = found[tags[0]];
      expect([flushed, flushed + 1]).toContain(n);
      for (const tag of tags) expect(found[tag].join()).toBe(cellsOf(n).join());
      expect(Object.keys(found).filter((tag) => tag > base && tag < base + 1e6).length).toBe(n);
    }
    expect([found.MOD1, await listSaves(join(path, ".."))]).toEqual([[1], [path]]);
    if (neighbours(path).length > 1) killedInWrite++;
  }
  expect(killedInWrite).toBeGreaterThan(0);
  await run(path, PUSH);
  expect(neighbours(path)).toEqual(["ada.dat"]);
}, 300_000);
