import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { describeInChromium, skipInFirefox, tempFolder } from "@loadout/testing";
import { makePng } from "@loadout/testing/media";
import { beforeAll, describe, expect, test } from "vitest";
import { filesOf, inFolder, mod, zip } from "./mods.ts";
import { eventually, startSite } from "./page.ts";

const middleOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

describeInChromium("the mod library in Chromium", () => {
  let open: Awaited<ReturnType<typeof startSite>>;
  beforeAll(async () => {
    open = await startSite();
  });
  async function openWith(names, ...options) {
    const tab = await open(...options);
    await tab.install(...names.map((name) => mod(name)));
    return tab;
  }

  describe("storage", () => {
    test("a second tab follows, neither loses the other's change, and another game sees nothing", async () => {
      const first = await openWith(["a", "b"]);
      const second = await first.another();
      await Promise.all([
        first.page.evaluate(() => mods.setEnabled("a", false)),
        second.install(mod("c"), mod("b", { version: 2 })),
      ]);
      await first.page.evaluate(() => mods.move("c", 0));
      for (const tab of [first, second]) {
        await eventually(tab.titles).toEqual(["c", "a", "b"]);
        expect([await tab.state(), await tab.greeting(), await tab.warnings()]).toEqual([
          ["c", "-a", "b"],
          "b 2",
          [],
        ]);
      }
      expect(await (await first.another("game=other")).state()).toEqual([]);
      await expect(first.page.evaluate(() => openMods(manager, {}))).rejects.toThrow("name yours");
    });

    test("an update that is cut off, or is over the quota, changes nothing", async (context) => {
      skipInFirefox(context, "the DevTools protocol");
      const tab = await openWith(["hd"]);
      await tab.page.evaluate(() => {
        const { put } = IDBObjectStore.prototype;
        // Keeps the transaction open, with its writes made, until the page goes.
        IDBObjectStore.prototype.put = function (...args) {
          const stayOpen = () => (this.count().onsuccess = stayOpen);
          if (this.name === "files") globalThis.writing = stayOpen();
          return put.apply(this, args);
        };
      });
      tab.install(mod("hd", { version: 2 })).catch(() => {});
      await tab.page.waitForFunction(() => globalThis.writing);
      await tab.reload();
      expect([await tab.state(), await tab.greeting()]).toEqual([["hd"], "hd 1"]);

      const full = await open();
      const origin = new URL(full.page.url()).origin;
      await (await full.protocol()).send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 500_000 });
      await full.install(mod("hd"));
      await full.drop({ "hd.zip": mod("hd", { version: 2, files: { "noise.bin": randomBytes(2e6) } }) });
      expect(await full.page.getByRole("alert").textContent()).toMatch(
        /^hd.zip was not installed: there is no room/,
      );
      await full.reload();
      expect([await full.state(), await full.greeting()]).toEqual([["hd"], "hd 1"]);
    });

    test("a player who drops a bare picture is told to pack it", async () => {
      const tab = await open();
      await tab.drop({ "coin.png": makePng(2, 2) });
      expect(await tab.page.getByRole("alert").textContent()).toMatch(
        /^coin.png was not installed: a mod is a zip or a folder/,
      );
    });

    test("the start reads a mod's index and not its files", async (context) => {
      skipInFirefox(context, "the DevTools protocol");
      const tab = await open();
      await tab.drop({ "big.zip": mod("big", { files: { "noise.bin": randomBytes(5e6) } }) });
      await eventually(tab.state).toEqual(["big"]);
      await tab.page.addInitScript(() => {
        globalThis.bytesRead = 0;
        for (const method of ["arrayBuffer", "bytes", "stream"]) {
          const read = Blob.prototype[method];
          Blob.prototype[method] = function () {
            bytesRead += this.size;
            return read.call(this);
          };
        }
      });
      await tab.reload();
      expect(await tab.greeting()).toBe("big 1");
      expect(await tab.page.evaluate(() => bytesRead)).toSatisfy((bytes) => bytes > 0 && bytes < 400_000);
    });

    test("version 1 of the database is what is written and read, and a later one is left alone", async () => {
      const tab = await openWith(["a"], "builtIn=winter.zip");
      const stored = await tab.page.evaluate(
        async (bytes) => {
          const done = (request) =>
            new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
          const database = await done(indexedDB.open("loadout-mods:test"));
          const transaction = database.transaction(["list", "files"], "readwrite");
          const [list, files] = ["list", "files"].map((name) => transaction.objectStore(name));
          const found = { mods: await done(list.get("mods")), file: await done(files.get("a")) };
          list.put(
            [
              { name: "b", enabled: true },
              { name: "a", enabled: false },
            ],
            "mods",
          );
          files.put({ name: "b", stamp: "1", zip: new File([new Uint8Array(bytes)], "b.zip") });
          await new Promise((resolve) => (transaction.oncomplete = resolve));
          const { version, objectStoreNames } = database;
          return {
            ...found,
            version,
            stores: [...objectStoreNames],
            file: { ...found.file, zip: found.file.zip.name },
          };
        },
        [...zip({ "greeting.txt": "by hand" })],
      );
      expect(stored).toEqual({
        version: 1,
        stores: ["files", "list"],
        mods: [
          { name: "winter", enabled: false },
          { name: "a", enabled: true },
        ],
        file: { name: "a", stamp: expect.any(String), zip: "a.zip" },
      });
      await tab.reload();
      expect([await tab.state(), await tab.greeting()]).toEqual([["b", "-a", "-winter"], "by hand"]);

      const code = await tab.page.evaluate(async () => {
        await new Promise((resolve) => (indexedDB.open("loadout-mods:test", 2).onsuccess = resolve));
        return openMods(manager, { game: "test" }).catch(({ code }) => code);
      });
      expect(code).toBe("unsupported");
    });

    test("where storage is blocked the game starts, and a switch that cannot be stored goes back", async () => {
      const tab = await open("builtIn=winter.zip");
      await tab.page.addInitScript(() => {
        indexedDB.open = () => {
          throw new DOMException("access is denied", "SecurityError");
        };
      });
      await tab.reload();
      expect(await tab.warnings()).toEqual([expect.stringContaining("access is denied")]);
      await tab.toggle("winter").click();
      expect(await tab.page.getByRole("alert").textContent()).toContain("Nothing was changed");
      expect(await tab.toggle("winter").isChecked()).toBe(false);
    });
  });

  describe("the menu", () => {
    test("installs by its buttons and by drops, and all of it is there after a reload", async (context) => {
      skipInFirefox(context, "the DevTools protocol");
      const tab = await open();
      const disk = tempFolder({ "one.zip": mod("one"), "picked/motto.txt": "picked" });
      for (const [button, path] of [
        ["Add mods", "one.zip"],
        ["Add a folder", "picked"],
      ]) {
        const [chooser] = await Promise.all([
          tab.page.waitForEvent("filechooser"),
          tab.button(button).click(),
        ]);
        await chooser.setFiles(join(disk, path));
        await tab.toggle(path.replace(".zip", "")).waitFor();
      }
      await tab.drop({
        "addon.zip": mod("addon", { directives: "@requires core" }),
        "core/manifest.txt": "@name core",
        "core/greeting.txt": "core",
        "one (1).zip": mod("one", { version: 2 }),
        "bad 1.zip": "no",
        "bad 2.zip": "no",
      });
      await eventually(tab.titles).toEqual(["one", "picked", "core", "addon"]);
      await eventually(() => tab.page.getByRole("alert").count()).toBe(2);
      await tab.button("Dismiss").first().click();
      expect(await tab.page.getByRole("alert").allTextContents()).toEqual([
        expect.stringContaining("bad 2.zip"),
      ]);
      expect(await tab.warnings()).toEqual([]);
      await tab.reload();
      expect(await tab.page.locator("label").allTextContents()).toEqual([
        "one 2",
        "picked ",
        "core ",
        "addon 1",
      ]);
      expect([await tab.greeting(), await tab.warnings()]).toEqual(["addon 1", []]);
    });

    test("makes one action of a double click, loses no quick click, and undoes a removal", async () => {
      const tab = await openWith(["a", "b", "c"]);
      await tab.page.evaluate(() => {
        const [a, b] = document.querySelector("loadout-mods").shadowRoot.querySelectorAll("[role=switch]");
        for (const control of [a, b, b, b]) control.click();
      });
      await eventually(tab.state).toEqual(["-a", "-b", "c"]);
      const { x, y } = await middleOf(tab.button("Remove a"));
      await tab.page.mouse.click(x, y);
      await eventually(tab.titles).toEqual(["b", "c"]);
      await tab.page.mouse.down({ clickCount: 2 });
      await tab.page.mouse.up({ clickCount: 2 });
      await tab.button("Undo").click();
      await eventually(tab.titles).toEqual(["a", "b", "c"]);
      await tab.button("Remove c").dblclick();
      await tab.button("Undo").waitFor();
      expect(await tab.page.getByRole("alert").count()).toBe(0);
      await tab.reload();
      await tab.toggle("a 1").check();
      await eventually(tab.greeting).toBe("a 1");
      expect(await tab.state()).toEqual(["a", "-b"]);
    });

    test("works by keyboard alone, keeps the focus, and says what happened", async () => {
      const { page, ...tab } = await openWith(["a", "b", "c"]);
      const press = async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
      };
      const focused = () => page.locator("button:focus").evaluate((it) => it.ariaLabel ?? it.textContent);
      await press("Tab", "Tab", "Tab", "ArrowDown", "ArrowDown");
      await eventually(() => page.getByRole("status").textContent()).toBe("a is now 3 of 3.");
      expect([await tab.state(), await focused()]).toEqual([["b", "c", "a"], "Move a"]);
      await press("Home", "Tab", "Space");
      await eventually(tab.state).toEqual(["-a", "b", "c"]);
      await press("Tab", "Enter");
      await eventually(focused).toBe("Undo");
      await press("Enter");
      await eventually(focused).toBe("Move a");
      await tab.reload();
      expect(await tab.state()).toEqual(["-a", "b", "c"]);
    });

    test("reorders by a drag, which Escape cancels and a requirement outranks", async () => {
      const { page, ...tab } = await openWith(["a", "b", "c"]);
      async function drag(name, onto, beforeRelease) {
        const [from, to] = [
          await middleOf(tab.button(`Move ${name}`)),
          await middleOf(tab.button(`Move ${onto}`)),
        ];
        await page.mouse.move(from.x, from.y);
        await page.mouse.down();
        await page.mouse.move(to.x, to.y + Math.sign(to.y - from.y) * 40, { steps: 3 });
        await beforeRelease?.();
        await page.mouse.up();
      }
      await drag("a", "c", () => page.keyboard.press("Escape"));
      await drag("c", "a");
      await eventually(tab.state).toEqual(["c", "a", "b"]);
      await tab.install(mod("d", { directives: "@requires c" }));
      await drag("d", "c");
      await page.locator(".notice", { hasText: "d cannot go there" }).waitFor();
      expect(await tab.titles()).toEqual(["c", "d", "a", "b"]);
    });

    test("works by touch at 360 px, with 200 mods and very long text", async (context) => {
      skipInFirefox(context, "the DevTools protocol");
      const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
      const { page, ...tab } = await open("", phone);
      const long = "W".repeat(300);
      const many = Array.from({ length: 199 }, (_, i) => inFolder(`m${i}`, filesOf(`m${i}`)));
      await tab.install(
        mod("long", { directives: `@title ${long}\n@description ${long}\n@requires ${long}` }),
        zip(Object.assign(...many)),
      );
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      await page.getByRole("searchbox").fill("M19");
      expect(await tab.titles()).toHaveLength(10);
      await tab.toggle("m190").tap();
      await tab.button("Move m191 up").tap();
      await eventually(async () => (await tab.state()).slice(191, 193)).toEqual(["m191", "-m190"]);

      // A finger that rests at the bottom edge scrolls the list to its end.
      const session = await tab.protocol();
      const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await tab.button("Move m19").scrollIntoViewIfNeeded();
      const from = await middleOf(tab.button("Move m19"));
      await touch("touchStart", from);
      await touch("touchMove", { x: from.x, y: 630 });
      await page.locator(".mod:last-child.drop-after").waitFor();
      await touch("touchEnd");
      await eventually(tab.greeting).toBe("m19 1");
      await tab.reload();
      expect([(await tab.titles()).length, await tab.greeting()]).toEqual([200, "m19 1"]);
    });

    test("gives a screen reader each control's name, and a mod's text as text", async (context) => {
      skipInFirefox(context, "the DevTools protocol");
      const { page, ...tab } = await openWith(["low"]);
      const directives = "@title <img src=x onerror=alert(1)>\n@description <b>Loud</b>";
      await tab.install(mod("high", { directives, files: { "items.json.patch": "{}", "moto.txt": "" } }));
      expect(await page.locator("img, b").count()).toBe(0);
      const { nodes } = await (await tab.protocol()).send("Accessibility.getFullAXTree");
      const named = (role) => nodes.filter((node) => !node.ignored && node.role?.value === role);
      expect(
        named("button")
          .map(({ name }) => name.value.replace(/<.*>/, "high"))
          .sort(),
      ).toEqual(
        [
          "Add mods",
          "Add a folder",
          ...["low", "high"].flatMap((it) => [
            `Move ${it}`,
            `Move ${it} up`,
            `Move ${it} down`,
            `Remove ${it}`,
          ]),
        ].sort(),
      );
      const { name, description } = named("switch").at(-1);
      expect(name.value).toBe("<img src=x onerror=alert(1)> 1");
      expect(description.value).toMatch(/<b>Loud<\/b>.*Overrides low.*motto\.txt.*Replaces 1 Patches 1/s);
    });

    test("takes the game's look and words, offers a restart, and needs no base", async () => {
      const { page, ...tab } = await openWith(["a"], "restart&german&base=missing.zip", {
        colorScheme: "dark",
      });
      const background = () => page.locator(".menu").evaluate((it) => getComputedStyle(it).backgroundColor);
      expect(await background()).toBe("rgb(20, 23, 30)");
      await page.evaluate(() => document.body.style.setProperty("--loadout-background", "rgb(1, 2, 3)"));
      expect(await background()).toBe("rgb(1, 2, 3)");
      await Promise.all([page.waitForEvent("load"), tab.button("Restart").click()]);
      await tab.button("a entfernen").waitFor();
      for (const offers of [1, 0]) {
        await tab.toggle("a 1").click();
        await eventually(() => tab.button("Restart").count()).toBe(offers);
      }
      await page.evaluate(() => menu.unmount());
      expect(await page.locator("loadout-mods").count()).toBe(0);
    });
  });
});
