import { join } from "node:path";
import {
  buildSite,
  describeInChromium,
  launchChromium,
  openPage,
  skipInFirefox,
  tempFolder,
} from "@loadout/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeWithArchivers, FILES, hashesOf, noise, packed, RECIPES, sh } from "./archives.ts";

/** Runs in the page. */
function addHelpers() {
  globalThis.hashes = async (bundle) => {
    const result = {};
    for (const { path } of bundle.files()) {
      const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await bundle.read(path)));
      result[path] = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
    }
    await bundle.close();
    return result;
  };
  globalThis.contentsOf = (source) => loadout.openBundle(source).then(hashes).catch(String);
  globalThis.download = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());
}

describeInChromium("formats in Chromium", () =>
  describeWithArchivers("with archives that other programs made", () => {
    const SMALL = { "a.txt": "hello", "b.bin": noise(100) };
    const GZIPS = ["tar.gz", "gzip of two members"];
    const many = Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`many/${i}.txt`, `${i}`]));
    const MOD = { "manifest.txt": "@version 2", "snd/é.txt": "step", ...many };
    const served = {};
    let page = null;
    let disk = "";
    let withoutDecoders = [];

    beforeAll(async () => {
      const folder = tempFolder(FILES);
      for (const [name, command] of Object.entries(RECIPES)) served[`${name}.bin`] = sh(command, folder);
      for (const format of ["tar", "tgz", "zip", "pp"])
        served[`our ${format}.bin`] = await packed(FILES, format);
      for (const name of GZIPS) served[`small ${name}.bin`] = sh(RECIPES[name], tempFolder(SMALL));
      served.large = sh("tar czf - .", tempFolder({ "a.bin": noise(9e6), "b.bin": noise(9e6, "b") }));
      const inFolder = Object.entries({ ...MOD, ".DS_Store": "" }).map(([path, data]) => [
        `My Mod/${path}`,
        data,
      ]);
      disk = tempFolder({ ...Object.fromEntries(inFolder), "zipped.zip": served["zip.bin"] });
      const main = `import * as loadout from "loadout";
        Object.assign(globalThis, { loadout, addDecoders: () => import("loadout/archives") });`;
      const site = await buildSite({ files: { "main.js": main }, folders: [tempFolder(served)] });
      page = await openPage(await launchChromium(), site.url);
      await page.evaluate(addHelpers);
      withoutDecoders = await page.evaluate(() =>
        Promise.all(["/tar.xz.bin", "/tar.bz2.bin"].map(contentsOf)),
      );
      await page.evaluate(() => addDecoders());
    });
    afterAll(() => expect(page.errors).toEqual([]));

    test.each([...Object.keys(RECIPES), "our tar", "our tgz", "our zip", "our pp"])("%s", async (name) => {
      const both = async (url) => [await contentsOf(url), await contentsOf(new Blob([await download(url)]))];
      expect(await page.evaluate(both, `/${name}.bin`)).toEqual([hashesOf(FILES), hashesOf(FILES)]);
    });

    test("xz and bzip2 without their import give an error that names it", () => {
      const refusal = expect.stringMatching(/\[unsupported\].*import "loadout\/archives"/);
      expect(withoutDecoders).toEqual([refusal, refusal]);
    });

    test.each(GZIPS)("%s, cut or changed at any byte, never gives wrong files", async (name) => {
      const results = await page.evaluate(async (url) => {
        const bytes = await download(url);
        const results = [];
        for (const at of bytes.keys())
          results.push([
            await contentsOf(bytes.slice(0, at)),
            await contentsOf(bytes.with(at, bytes[at] ^ 4)),
          ]);
        return results;
      }, `/small ${name}.bin`);
      for (const [cut, changed] of results) {
        expect(cut).toMatch(/^LoadoutError.*cut short/);
        if (typeof changed === "string") expect(changed).toMatch(/^LoadoutError \[bad-archive/);
        else expect(changed).toEqual(hashesOf(SMALL));
      }
      for (const [, changed] of results.slice(-8)) expect(changed).toMatch(/CRC/);
    });

    test("an archive past its share of the budget spills to a Blob", async () => {
      const result = await page.evaluate(async () => {
        const manager = new loadout.Manager({ budget: 2 ** 20 });
        const bundle = await manager.register("/large");
        return [manager.stats().used, await hashes(bundle)];
      });
      expect(result).toEqual([0, hashesOf({ "a.bin": noise(9e6), "b.bin": noise(9e6, "b") })]);
    });

    test("a folder from a file input", async (running) => {
      skipInFirefox(running, "Chromium's DevTools to choose a folder");
      await page.evaluate(() => {
        document.body.innerHTML = '<input type="file" webkitdirectory>';
      });
      await page.setInputFiles("input", join(disk, "My Mod"));
      const result = await page.evaluate(async () => {
        const bundle = await loadout.openBundle(document.querySelector("input").files);
        return [bundle.name, await hashes(bundle)];
      });
      expect(result).toEqual(["My Mod", hashesOf(MOD)]);
    });

    test("a folder and a zip that are dropped together", async (running) => {
      skipInFirefox(running, "Chromium's DevTools to drop files");
      await page.evaluate(() => {
        document.body.innerHTML = '<div style="height: 500px"></div>';
        addEventListener("dragover", (event) => event.preventDefault());
        globalThis.dropped = new Promise((resolve) => {
          addEventListener("drop", (event) => {
            event.preventDefault();
            const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
            resolve(new loadout.Manager().registerMods(entries));
          });
        });
      });
      const session = await page.context().newCDPSession(page);
      const data = {
        items: [],
        files: [join(disk, "zipped.zip"), join(disk, "My Mod")],
        dragOperationsMask: 1,
      };
      for (const type of ["dragEnter", "dragOver", "drop"])
        await session.send("Input.dispatchDragEvent", { type, x: 50, y: 50, data });
      const result = await page.evaluate(async () =>
        Promise.all((await dropped).loaded.map(async (mod) => [mod.name, await hashes(mod)])),
      );
      expect(result).toEqual([
        ["My Mod", hashesOf(MOD)],
        ["zipped", hashesOf(FILES)],
      ]);
    });

    test("the handles that the pickers give", async () => {
      const result = await page.evaluate(async () => {
        const write = async (folder, name, data) => {
          const handle = await folder.getFileHandle(name, { create: true });
          await new Response(data).body.pipeTo(await handle.createWritable());
          return handle;
        };
        const top = await navigator.storage.getDirectory();
        const mod = await top.getDirectoryHandle("mod", { create: true });
        await write(await mod.getDirectoryHandle("snd", { create: true }), "a.txt", "a");
        return [
          await contentsOf(mod),
          await contentsOf(await write(top, "m.zip", await download("/zip.bin"))),
        ];
      });
      expect(result).toEqual([hashesOf({ "snd/a.txt": "a" }), hashesOf(FILES)]);
    });
  }),
);
