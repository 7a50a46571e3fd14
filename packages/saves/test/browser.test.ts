import { buildSite, describeInChromium, launchChromium, openPage, skipInFirefox } from "@loadout/testing";
import type { Browser } from "playwright-core";
import { beforeAll, expect, test } from "vitest";

describeInChromium("saves in Chromium", () => {
  let site: Awaited<ReturnType<typeof buildSite>>;
  let browser: Browser;
  beforeAll(async () => {
    [site, browser] = await Promise.all([
      buildSite({ globals: { saves: "loadout/saves" } }),
      launchChromium(),
    ]);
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
        puts.push(this.transaction.durability);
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
    await Promise.all([tab.waitForEvent("load"), tab.evaluate(`${script} location.reload();`)]);
    expect(await stored(tab)).toEqual({ MOD1: [2], MOD2: [3] });

    const leftOver = await tab.evaluate(async () => {
      const notes = { ...localStorage };
      const save = await saves.openSave("users/ada");
      save.push("MOD1", [4]);
      await save.close();
      const { length } = localStorage;
      // As after a crash between the write and the removal of the notes.
      Object.assign(localStorage, notes);
      return length;
    });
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
    await Promise.all([tab.waitForEvent("load"), tab.evaluate(script)]);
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

  test("a damaged save is reported and kept; slots are listed and deleted", async () => {
    const tab = await openTab(await browser.newContext());
    const results = await tab.evaluate(async () => {
      const result = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("loadout-saves"));
      const store = () => database.transaction("saves", "readwrite").objectStore("saves");
      for (const key of ["users/ada", "users/old/bob", "settings"])
        await result(store().put(Uint8Array.of(1), key));
      save.push("MOD1", [1]);
      return [
        await save.flush().catch((error) => error.code),
        await saves.openSave("settings").catch((error) => error.code),
        (await result(store().get("users/ada"))).length,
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
});
