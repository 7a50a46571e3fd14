import { readFileSync } from "node:fs";
import {
  buildSite,
  describeInChromium,
  launchChromium,
  openPage,
  runAndLeave,
  skipInFirefox,
} from "@loadout/testing";
import type { Browser } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { ADA, readAda, released } from "./released.ts";

// `saves` is the API with the `game` of these tests filled in, and `plain` is the API as it is.
const MAIN = `
  import * as plain from "loadout/saves";
  import { struct } from "loadout/structs";
  const forGame = ([name, call]) => [name, (save, options) => call(save, { game: "mine", ...options })];
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const storeOf = async (name) =>
    (await result(indexedDB.open('loadout-saves:"mine"'))).transaction(name, "readwrite").objectStore(name);
  const saves = Object.fromEntries(Object.entries(plain).map(forGame));
  Object.assign(globalThis, { plain, saves, struct, result, storeOf });
`;

describeInChromium("saves in Chromium", () => {
  let site: Awaited<ReturnType<typeof buildSite>>;
  let browser: Browser;
  beforeAll(async () => {
    [site, browser] = await Promise.all([buildSite({ files: { "main.js": MAIN } }), launchChromium()]);
  });

  /** Opens a tab whose `save` is the one slot of these tests, and whose `failures` collects `onError`. */
  async function openTab(context) {
    const page = await openPage(context, site.url);
    await page.evaluate(async () => {
      globalThis.failures = [];
      globalThis.save = await saves.openSave("users/ada", { onError: (error) => failures.push(error) });
    });
    return page;
  }

  const stored = (page) =>
    page.evaluate(async () => {
      const save = await saves.openSave("users/ada");
      return Object.fromEntries(save.tags().map((tag) => [tag, [...save.read(tag)]]));
    });

  test("a burst is one write, which starts without a flush or a timer", async () => {
    const context = await browser.newContext();
    const [tab, other] = [await openTab(context), await openPage(context, site.url)];
    await tab.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      globalThis.puts = [];
      globalThis.setTimeout = () => {};
      IDBObjectStore.prototype.put = function (...args) {
        if (this.name === "saves") puts.push(this.transaction.durability);
        return put.apply(this, args);
      };
      for (let i = 0; i < 10; i++) save.push(`MOD${i}`, [i]);
    });
    await expect.poll(async () => Object.keys(await stored(other)), { timeout: 10_000 }).toHaveLength(10);
    expect(await tab.evaluate(() => save.flush().then(() => puts))).toEqual(["strict"]);
  });

  test("two tabs that push different tags at the same time keep them all", async () => {
    const context = await browser.newContext();
    const tabs = [await openTab(context), await openTab(context)];
    const play = async (base) => {
      for (let i = 0; i < 100; i++) {
        save.push(base + i, [i]);
        await save.flush();
      }
    };
    await Promise.all(tabs.map((tab, i) => tab.evaluate(play, 1000 * (i + 1))));
    expect(Object.keys(await stored(await openTab(context)))).toHaveLength(200);
  });

  test.each(["visibilitychange", "pagehide"])(
    "a write cut short leaves the old save, and %s writes again",
    async (event) => {
      const context = await browser.newContext();
      const [tab, other] = [await openTab(context), await openPage(context, site.url)];
      await tab.evaluate(async () => {
        save.push("MOD1", [1]);
        await save.flush();
        const { commit } = IDBTransaction.prototype;
        IDBTransaction.prototype.commit = function () {
          IDBTransaction.prototype.commit = commit;
          this.abort();
        };
        save.push("MOD1", [2]);
      });
      await tab.waitForFunction(() => failures.length === 1);
      expect(await stored(other)).toEqual({ MOD1: [1] });
      await tab.evaluate((event) => {
        Object.defineProperty(document, "hidden", { value: true });
        (event === "pagehide" ? window : document).dispatchEvent(new Event(event));
      }, event);
      await expect.poll(() => stored(other), { timeout: 10_000 }).toEqual({ MOD1: [2] });
      expect(tab.errors).toEqual([]);
    },
  );

  test("a tab that is closed while it writes leaves a whole save", async () => {
    const context = await browser.newContext();
    const tab = await openTab(context);
    await tab.evaluate(async () => {
      const write = (n) => {
        for (const tag of ["AAAA", "BBBB"]) save.push(tag, new Int32Array(20_000).fill(n));
        return save.flush();
      };
      const forever = (n) => write(n).then(() => forever(n + 1));
      await write(1);
      forever(2);
    });
    await tab.close();
    const { AAAA, BBBB } = await stored(await openTab(context));
    expect([new Set([...AAAA, ...BBBB]).size, AAAA.length + BBBB.length]).toEqual([1, 40_000]);
  });

  const PUSH = 'save.push("MOD1", [2]); save.remove("GONE"); save.push("MOD2", [3]);';
  test.each([
    ["just before a reload", PUSH],
    ["and flushed on pagehide", `addEventListener("pagehide", () => { ${PUSH} save.flush(); });`],
    ...["beforeunload", "pagehide", "visibilitychange"].map((event) => [
      `on ${event}`,
      `addEventListener("${event}", () => { ${PUSH} }, true);`,
    ]),
  ])("a push made %s is kept, and does not undo a later one", async (_, script) => {
    const context = await browser.newContext();
    const tab = await openTab(context);
    await tab.evaluate('save.push("MOD1", [1]); save.push("GONE", []); save.flush()');
    await runAndLeave(tab, `${script} location.reload();`);
    const notes = await tab.evaluate(() => ({ ...localStorage }));
    expect(await stored(tab)).toEqual({ MOD1: [2], MOD2: [3] });

    const leftOver = await tab.evaluate(async (notes) => {
      const save = await saves.openSave("users/ada");
      save.push("MOD1", [4]);
      await save.close();
      const { length } = localStorage;
      // As after a crash between the write and the removal of the notes.
      Object.assign(localStorage, notes);
      return length;
    }, notes);
    expect([leftOver, await stored(tab)]).toEqual([0, { MOD1: [4], MOD2: [3] }]);
  });

  test("a leaving page keeps a burst together", async () => {
    const tab = await openTab(await browser.newContext());
    const counts = await tab.evaluate(async () => {
      const counts = [];
      Storage.prototype.setItem = (_, note) => counts.push(JSON.parse(note).changes.length);
      dispatchEvent(new Event("pagehide"));
      for (const tag of ["AAAA", "BBBB"]) save.push(tag, [1]);
      await save.flush();
      return counts;
    });
    expect(counts).toEqual([2]);
  });

  test("a save that was first pushed as its page left is listed, and can be deleted", async () => {
    const tab = await openTab(await browser.newContext());
    const script = 'addEventListener("pagehide", () => save.push("MOD1", [1])); location.reload();';
    await runAndLeave(tab, script);
    expect(await tab.evaluate('saves.listSaves("users")')).toEqual(["users/ada"]);
    expect(await tab.evaluate('saves.deleteSave("users/ada")')).toBe(true);
    expect([await tab.evaluate('saves.listSaves("users")'), await stored(tab)]).toEqual([[], {}]);
  });

  test("a full quota is reported and keeps the push pending", async (running) => {
    skipInFirefox(running, "Chromium's DevTools to set a quota");
    const context = await browser.newContext();
    const blank = await openPage(context, site.url);
    const devtools = await context.newCDPSession(blank);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin: site.url, quotaSize: 200_000 });
    const tab = await openTab(context);
    const failure = await tab.evaluate(async () => {
      save.push("MOD1", [1]);
      save.push(
        "HUGE",
        Int32Array.from({ length: 1e6 }, (_, i) => Math.imul(i, 2654435761)),
      );
      return save.flush().catch((error) => [error.code, error.cause.name, save.read("HUGE").length]);
    });
    expect(failure).toEqual(["io", "QuotaExceededError", 1e6]);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin: site.url });
    await tab.evaluate(() => save.close());
    expect(await blank.evaluate(async () => (await saves.openSave("users/ada")).tags())).toEqual([
      "MOD1",
      "HUGE",
    ]);
    expect(tab.errors).toEqual([]);
  });

  test("a damaged save with no copy is reported and kept; slots are listed and deleted", async () => {
    const tab = await openTab(await browser.newContext());
    const results = await tab.evaluate(async () => {
      for (const key of ["users/ada", "users/old/bob", "settings"])
        await result((await storeOf("saves")).put(Uint8Array.of(1), key));
      save.push("MOD1", [1]);
      return [
        await save.flush().catch((error) => error.code),
        await saves.openSave("settings").catch((error) => error.code),
        (await result((await storeOf("saves")).get("users/ada"))).length,
        await saves.listSaves("users"),
        await saves.deleteSave("users/ada"),
        await saves.deleteSave("users/ada"),
        (await saves.openSave("users/ada")).tags(),
        await saves.listSaves(),
      ];
    });
    expect(results).toEqual(["bad-save", "bad-save", 1, ["users/ada"], true, false, [], ["settings"]]);
    expect(tab.errors).toEqual([]);
  });

  test("a flipped bit gives the write before, and the damaged bytes are kept until the save is deleted", async () => {
    const tab = await openTab(await browser.newContext());
    const results = await tab.evaluate(async () => {
      for (const level of [1, 2]) {
        save.push("MOD1", [level]);
        await save.flush();
      }
      await save.close();
      const bytes = await result((await storeOf("saves")).get("users/ada"));
      bytes[28] ^= 4;
      await result((await storeOf("saves")).put(bytes, "users/ada"));
      const again = await saves.openSave("users/ada", { onError: ({ code }) => failures.push(code) });
      const [aside] = await result((await storeOf("damaged")).getAll());
      const found = [
        again.read("MOD1")[0],
        failures,
        aside.join() === bytes.join(),
        await saves.listSaves("users"),
      ];
      await saves.deleteSave("users/ada");
      for (const name of ["saves", "previous", "damaged"])
        found.push(await result((await storeOf(name)).count()));
      return found;
    });
    expect(results).toEqual([1, ["bad-save"], true, ["users/ada"], 0, 0, 0]);
  });

  test("games on one origin have their own saves and notes, and a call without a game says what to add", async () => {
    const tab = await openTab(await browser.newContext());
    const script = `(async () => {
      const other = await saves.openSave("users/ada", { game: "mine 2" });
      other.push("MOD1", [2]);
      await other.flush();
      addEventListener("pagehide", () => { save.push("MOD1", [1]); other.push("LAST", [2]); });
      location.reload();
    })()`;
    await runAndLeave(tab, script);
    expect(await stored(tab)).toEqual({ MOD1: [1] });
    const results = await tab.evaluate(async () => [
      await saves.deleteSave("users/ada"),
      await saves.listSaves("users", { game: "third" }),
      (await saves.openSave("users/ada", { game: "mine 2" })).tags(),
      ...(await Promise.all(Object.values(plain).map((call) => call("users").catch(String)))),
    ]);
    const refusal = expect.stringMatching(/bad-argument.*Add \{ game: /);
    expect(results).toEqual([true, [], ["MOD1", "LAST"], refusal, refusal, refusal]);
  });

  test("what 0.1.0 stored is adopted whole, only when asked, and only once", async () => {
    const page = await openPage(await browser.newContext(), site.url);
    const dump = JSON.parse(readFileSync(released("chromium.json"), "utf8"));
    await page.evaluate(async ({ database, version, stores, localStorage: notes }) => {
      const request = indexedDB.open(database, version);
      request.onupgradeneeded = () => {
        for (const [name, values] of Object.entries(stores)) {
          const store = request.result.createObjectStore(name);
          for (const [key, value] of Object.entries(values))
            store.put(
              Array.isArray(value) ? value : Uint8Array.from(atob(value), (char) => char.charCodeAt(0)),
              key,
            );
        }
      };
      await result(request);
      Object.assign(localStorage, notes);
    }, dump);
    const list = (options) => page.evaluate((options) => saves.listSaves("users", options), options);
    const adopted = (game) =>
      page.evaluate(
        `saves.openSave("users/ada", { game: "${game}", adopt: true }).then((save) => (${readAda})(save, struct))`,
      );
    expect([await list(), await stored(page)]).toEqual([[], {}]);
    expect(await list({ adopt: true })).toEqual(["users/ada", "users/bob lee"]);
    expect(await adopted("mine")).toEqual(ADA);

    const later = await page.evaluate(async () => {
      const tags = async (name, game = "mine") => (await saves.openSave(name, { game, adopt: true })).tags();
      const own = await saves.openSave("users/bob lee", { game: "own" });
      own.push("OWN1", []);
      await own.close();
      await saves.deleteSave("users/ada");
      return [await tags("users/ada"), await tags("users/bob lee"), await tags("users/bob lee", "own")];
    });
    expect(later).toEqual([[], ["CELL"], ["OWN1"]]);
    expect(await list({ adopt: true })).toEqual(["users/bob lee"]);
    expect([await adopted("another"), await page.evaluate(() => ({ ...localStorage }))]).toEqual([
      ADA,
      dump.localStorage,
    ]);
  });

  test.each([
    ["3 MB", 3 * 2 ** 20, undefined, ["HUGE", "TINY"], undefined],
    ["more than localStorage takes", 6e6, undefined, ["TINY"], /push of tag "HUGE": /],
    ["1 kB with localStorage nearly full", 1000, 300, ["TINY"], /push of tag "HUGE": /],
    ["1 kB with localStorage full", 1000, 0, [], /push of tag "HUGE", tag "TINY": /],
  ])(
    "of %s and a small tag pushed on pagehide, what fits is kept and the rest is reported",
    async (_, size, room, kept, report) => {
      const tab = await openTab(await browser.newContext());
      const leave = ([size, room]) => {
        let filler = "";
        for (let step = 2 ** 23; room !== undefined && step >= 1; step /= 2) {
          try {
            localStorage.setItem("filler", filler + "x".repeat(step));
            filler += "x".repeat(step);
          } catch {}
        }
        localStorage.setItem("filler", filler.slice(room));
        addEventListener("pagehide", () => {
          save.push("HUGE", "x".repeat(size), "json");
          save.push("TINY", [1]);
        });
        location.reload();
      };
      await runAndLeave(tab, leave, [size, room]);
      const reopen = async () => {
        const errors = [];
        const save = await saves.openSave("users/ada", { onError: ({ message }) => errors.push(message) });
        return { tags: save.tags(), size: save.read("HUGE", "json")?.length ?? 0, errors };
      };
      const found = { tags: kept, size: report ? 0 : size };
      expect(await tab.evaluate(reopen)).toEqual({
        ...found,
        errors: report ? [expect.stringMatching(report)] : [],
      });
      expect(await tab.evaluate(reopen)).toEqual({ ...found, errors: [] });
    },
  );

  test("a page that comes back from the page cache does not undo what was saved meanwhile", async () => {
    const context = await browser.newContext();
    const tab = await openTab(context);
    await tab.evaluate('dispatchEvent(new Event("pagehide")); save.push("MOD1", [1]); save.flush()');
    await (await openTab(context)).evaluate('save.push("MOD1", [2]); save.flush()');
    await tab.evaluate('dispatchEvent(new Event("pageshow")); save.push("MOD2", [3]); save.flush()');
    expect(await stored(tab)).toEqual({ MOD1: [2], MOD2: [3] });
  });
});
