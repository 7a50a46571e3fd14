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
  import { openSave } from "loadout/saves";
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
const neighbours = (path) => readdirSync(join(path, ".."));

async function contents(path) {
  const save = await openSave(path);
  const tags = Object.fromEntries(save.tags().map((tag) => [tag, [...save.read(tag)]]));
  await save.close();
  return tags;
}

// With timers stopped, only the exit itself can have written the push.
const PUSH = `globalThis.setTimeout = () => {}; const save = await openSave(path); save.push("MOD1", [1]);`;

describe("a pending push is written", () => {
  test.each([
    ["at a normal exit", "", { code: 0 }],
    ["by process.exit()", "process.exit(3)", { code: 3 }],
    ["after an uncaught error", 'throw new Error("crash")', { code: 1 }],
    ["on SIGINT", 'stayAlive(); process.kill(process.pid, "SIGINT")', { signal: "SIGINT" }],
    ["on SIGTERM", 'stayAlive(); process.kill(process.pid, "SIGTERM")', { signal: "SIGTERM" }],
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

  const steps = ["realpath", "open", "fsync", "close", "rename", "unlink"];
  const endings = ["process.exit()", 'stayAlive(); process.kill(process.pid, "SIGTERM")'];
  test.each(steps.flatMap((step) => endings.map((ending) => [step, ending])))(
    "when a write is at its %s, holding the lock, and %s comes",
    async (step, ending) => {
      const path = newPath();
      const game = `${PUSH}
        intercept("${step}", (call) => (...args) => {
          call(...args.slice(0, -1), () => {});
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

describe("the game's own signal handler runs once and decides", () => {
  const handler = (add) => `process.${add}("SIGINT", async () => {
    say("handled");
    for (let i = 0; i < 5; i++) await new Promise(setImmediate);
    save.push("LAST", [2]);
    process.exit(7);
  });`;
  const raise = 'process.kill(process.pid, "SIGINT");';
  const moments = { idle: raise, writing: `intercept("rename", () => () => { ${raise} }); save.flush();` };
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
      intercept("rename", (rename) => (...args) => {
        save.push("MOD1", [2]);
        process.on("SIGINT", () => rename(...args));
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
    for (const name of ["fsync", "rename"]) intercept(name, (call) => (...args) => {
      const done = args.pop();
      const what = name === "rename" ? "" : fs.fstatSync(args[0]).isDirectory() ? " folder" : " file";
      call(...args, (error) => { say(name + what); done(error); });
    });
    await save.flush();
    say("resolved");`;
  expect((await run(newPath(), game)).out).toBe("fsync file\nrename\nfsync folder\nresolved\n");
});

test("a disk that fills up in mid-write is reported, and both the old save and the push survive", async () => {
  const path = newPath();
  const game = `${PUSH} await save.flush();
    process.on("SIGXFSZ", () => {}); // A full disk cuts a write short as this limit does, but with no signal.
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

test("processes that push different tags at the same time keep them all", async () => {
  const path = newPath();
  const game = (base) => `const save = await openSave(path);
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

test("after each of 200 SIGKILLs, the last flushed save or the next one loads whole", async () => {
  const path = newPath();
  await run(path, PUSH);
  const game = `const save = await openSave(path);
    for (let n = (save.read("AAAA")?.[0] ?? 0) + 1; ; n++) {
      for (const tag of ["AAAA", "BBBB"]) save.push(tag, new Int32Array(1 + (n % 7) * 1000).fill(n));
      await save.flush();
      say(n);
    }`;
  let killedInWrite = 0;
  for (const microseconds of fc.sample(fc.noBias(fc.nat(8000)), { numRuns: 200, seed: 6 })) {
    const { child, ended, spoke } = start(path, game);
    await spoke;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, microseconds / 1000);
    child.kill("SIGKILL");
    const { out, signal } = await ended;
    expect(signal).toBe("SIGKILL");
    const flushed = Number(out.trim().split("\n").at(-1));
    const { MOD1, AAAA, BBBB } = await contents(path);
    const [n] = AAAA;
    expect([flushed, flushed + 1]).toContain(n);
    expect([MOD1, AAAA.join(), BBBB.join()]).toEqual([
      [1],
      ...[0, 1].map(() =>
        Array(1 + (n % 7) * 1000)
          .fill(n)
          .join(),
      ),
    ]);
    expect(await listSaves(join(path, ".."))).toEqual([path]);
    if (neighbours(path).length > 2) killedInWrite++;
  }
  expect(killedInWrite).toBeGreaterThan(0);
  await run(path, PUSH);
  expect(neighbours(path)).toEqual(["ada.dat"]);
}, 300_000);
