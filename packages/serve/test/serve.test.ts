import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describeInChromium, describeWithProgram, tempFolder } from "@loadout/testing";
import { noise } from "@loadout/testing/hosts";
import { makeFont, makePng, makeWav } from "@loadout/testing/media";
import { expect, test } from "vitest";
import { testElements } from "./elements.ts";
import { engineFiles, testEngineLoaders } from "./engine-loaders.ts";
import { testRequests } from "./requests.ts";
import { servedSite, zip } from "./site.ts";

const svg = (color) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="6" height="6"><rect width="6" height="6" fill="${color}"/></svg>`;
const fonts = [await makeFont(1), await makeFont(2)];
const red = makePng(4, 4, [255, 0, 0]);
const speckles = noise("picture", 200 * 200 * 3);

const atlasOf = (name) =>
  JSON.stringify({ frames: { [name]: { frame: { x: 0, y: 0, w: 2, h: 2 } } }, meta: { image: "ui.png" } });

function ffmpeg(name, source) {
  const path = join(tempFolder(), name);
  execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", source, path]);
  return readFileSync(path);
}

const files = () => ({
  base: {
    ...engineFiles.base,
    "hero.png": red,
    "large.png": makePng(200, 200, (x, y) => speckles.subarray((y * 200 + x) * 3).slice(0, 3)),
    "logo.svg": svg("red"),
    "step.wav": makeWav({ seconds: 0.1 }),
    "box.otf": fonts[0],
    "intro.webm": ffmpeg("intro.webm", "color=red:32x32:d=1"),
    "items.json": '{"sword":5}',
    "level.xml": '<map><layer name="é"/></map>',
    "notes.txt": "héllo, world",
    "wide.txt": Buffer.from("\ufeffwide", "utf16le"),
    "empty.txt": "",
    "100% é.txt": "sure",
    "large.bin": noise("large", 3_000_000),
    "plugin.js": "base",
  },
  mod: {
    ...engineFiles.mod,
    "hero.png": makePng(8, 8, [0, 0, 255]),
    "logo.svg": svg("blue"),
    "step.wav": makeWav({ seconds: 0.2 }),
    "box.otf": fonts[1],
    "items.json": '{"sword":9}',
  },
  loose: {
    "assets/server/rules.json": '{ "lives": 3, "speed": 1 }',
    "assets/server/broken.json": '{ "from": "server" }',
    "assets/server/cut.png": red,
    "assets/server/photo.png": red,
    "assets/server/plugin.js": "server",
    "assets/server/ui.json": atlasOf("coin.png"),
    "assets/server/own.json": atlasOf("hero.png"),
    "assets/server/ui.xml":
      '<TextureAtlas imagePath="ui.png"><SubTexture name="Gem" x="0" y="0" width="2" height="2"/></TextureAtlas>',
    "frames.zip": zip({ "coin.png": red, "hero.png": red }),
    "gem.zip": zip({ "server/ui/gem.png": red }),
    "wrapped.zip": zip({ "Gold Coin/coin.png": red }),
    "assets/loose.zip": zip({
      "server/rules.json.patch": '{ "lives": 9 } // more',
      "server/gone.json.patch": "{}",
      "server/broken.json": '{ "from": ',
      "server/cut.png": makePng(8, 8).subarray(0, -20),
      "server/photo.jpeg": ffmpeg("photo.jpeg", "color=white:16x16:d=0.04"),
      "server/plugin.js": "mod",
      "plugin.js": "mod",
    }),
  },
});

function testTheStack(site) {
  test("with only a mod registered, the game's own files come from its server", async () => {
    const seen = await site.run(async () => {
      await manager.registerMods(["assets/loose.zip"]);
      served.serve(manager, { prefix: "/assets" });
      const get = (name) => fetch(`assets/server/${name}`);
      const xhr = new XMLHttpRequest();
      let starts = 0;
      xhr.onloadstart = () => starts++;
      xhr.open("GET", "assets/server/broken.json");
      xhr.send();
      await event(xhr, "load");
      const cut = Object.assign(new Image(), { src: "assets/server/cut.png" });
      await cut.decode();
      return {
        patched: await (await get("rules.json")).json(),
        patchOfNothing: (await get("gone.json")).status,
        broken: [JSON.parse(xhr.response), starts],
        cut: look(cut),
        otherExtension: (await get("photo.png")).headers.get("content-type"),
        warnings,
      };
    });
    expect(seen).toEqual({
      patched: { lives: 9, speed: 1 },
      patchOfNothing: 404,
      broken: [{ from: "server" }, 1],
      cut: "4: 255,0,0,255",
      otherExtension: "image/jpeg",
      warnings: expect.arrayContaining([
        expect.stringMatching(/broken.json/),
        expect.stringMatching(/cut.png.*cut short/),
      ]),
    });
  });

  test.each([
    ["fetch", "frames", "ui.json", "coin.png"],
    ["fetch", "wrapped", "ui.json", "coin.png"],
    ["", "gem", "ui.xml", "server/ui/gem.png"],
    ["document", "gem", "ui.xml", "server/ui/gem.png"],
    ["json", "frames", "ui.json", "coin.png"],
    ["arraybuffer", "frames", "ui.json", "coin.png"],
  ])("a frame for an atlas on the server raises a warning: %j, %s, %s", async (way, mod, atlas, picture) => {
    const seen = await site.run(
      async ([way, mod, atlas]) => {
        void manager.registerMods([`${mod}.zip`]);
        served.serve(manager, { prefix: "assets/" });
        const warned = new Promise((resolve) => manager.on("warning", resolve));
        const url = `assets/server/${atlas}?v=2`;
        if (way === "fetch") await (await fetch(url)).json();
        else {
          const xhr = Object.assign(new XMLHttpRequest(), { responseType: way });
          xhr.open("GET", url);
          xhr.send();
        }
        const { bundle, message } = await warned;
        return [bundle, message];
      },
      [way, mod, atlas],
    );
    expect(seen).toEqual([
      mod,
      expect.stringMatching(`"${picture}" cannot replace frames of "server/${atlas}".*loadout pack`),
    ]);
  });

  test("other data on the server, and a picture that replaces a file of the game, raise no such warning", async () => {
    const seen = await site.run(async () => {
      await manager.register("assets/base.tgz");
      await manager.registerMods(["frames.zip"]);
      served.serve(manager, { prefix: "assets/" });
      warnings.length = 0;
      // Once its block is in memory, a warning about this picture would come before the last file's.
      await manager.read("hero.png", { mods: false });
      const warned = new Promise((resolve) => manager.on("warning", resolve));
      for (const name of ["own.json", "rules.json", "gone.json", "ui.json"])
        await (await fetch(`assets/server/${name}`)).text();
      await warned;
      return warnings;
    });
    expect(seen).toEqual([expect.stringContaining('"server/ui.json"')]);
  });

  test("a mod cannot hand the engine a script", async () => {
    const seen = await site.run(async () => {
      await startServing();
      await manager.registerMods(["assets/loose.zip"]);
      return Promise.all(
        ["plugin.js", "server/plugin.js"].map(async (path) => (await fetch(`assets/${path}`)).text()),
      );
    });
    expect(seen).toEqual(["base", "server"]);
  });

  test("a request waits for registrations that are under way, even of a bundle under the prefix", async () => {
    const seen = await site.run(async () => {
      served.serve(manager, { prefix: "assets/" });
      void manager.register("assets/base.tgz");
      void manager.registerMods(["mod.zip"]);
      const image = Object.assign(new Image(), { src: "assets/hero.png" });
      const texts = ["items.json", "server/broken.json"].map(async (path) =>
        (await fetch(`assets/${path}`)).json(),
      );
      return Promise.all([image.decode().then(() => look(image)), ...texts]);
    });
    expect(seen).toEqual(["8: 0,0,255,255", { sword: 9 }, { from: "server" }]);
  });

  test("a bundle that can no longer be read raises a warning, and the request goes on", async () => {
    await site.run(() => startServing());
    await site.page.route("**/base.tgz", (route) => route.fulfill({ status: 404 }));
    const seen = await site.page.evaluate(async () => [(await fetch("assets/large.bin")).status, warnings]);
    expect(seen).toEqual([404, [expect.stringMatching(/large.bin.*404/)]]);
  });

  test("every other request goes on untouched", async () => {
    const statuses = await site.run(async () => {
      await startServing();
      const urls = [
        "assets/missing.png",
        "assets-old/hero.png",
        "hero.png",
        "assets/",
        "assets/%2e%2e%2fhero.png",
        "data:,x",
      ];
      const requests = [
        ...urls.map((url) => fetch(url)),
        fetch("assets/items.json", { method: "POST" }),
        fetch("http://"),
      ];
      return Promise.all(
        requests.map((request) =>
          request.then(
            ({ status }) => status,
            ({ name }) => name,
          ),
        ),
      );
    });
    expect(statuses).toEqual([404, 404, 404, 403, 404, 200, 404, "TypeError"]);
  });

  test("what cannot be answered raises a warning", async () => {
    const warnings = await site.run(async () => {
      await startServing();
      new XMLHttpRequest().open("GET", "assets/items.json", false);
      const worker = new Worker("data:text/javascript,");
      for (const url of ["assets/wall.ktx2", "assets/missing.ktx2"])
        worker.postMessage({ type: "load", url });
      await fetch("assets/notes.txt");
      return warnings;
    });
    expect(warnings).toEqual([
      expect.stringMatching(/items.json.*synchronously/),
      expect.stringMatching(/wall.ktx2.*worker/),
    ]);
  });

  test("stop restores everything, in whichever order two are stopped", async () => {
    const seen = await site.run(async () => {
      const classes = [XMLHttpRequest, HTMLImageElement, HTMLMediaElement, HTMLSourceElement, Worker];
      const snapshot = () => [
        ...[fetch, Audio, FontFace, URL.createObjectURL],
        ...[document.fonts, ...classes.map(({ prototype }) => prototype)]
          .flatMap((object) => Object.values(Object.getOwnPropertyDescriptors(object)))
          .flatMap(Object.values),
      ];
      const before = snapshot();
      const isAsBefore = () =>
        snapshot().length === before.length && snapshot().every((it, i) => it === before[i]);
      await startServing();
      const stopSecond = served.serve(manager, { prefix: "cdn/game/" });
      stop();
      const between = [
        isAsBefore(),
        (await fetch("assets/items.json")).status,
        (await fetch("cdn/game/items.json")).status,
      ];
      stopSecond();
      stopSecond();
      return [between, isAsBefore()];
    });
    expect(seen).toEqual([[false, 404, 200], true]);
  });

  test("the file type gives CSS and workers a URL that follows mods", async () => {
    const seen = await site.run(async () => {
      await startServing();
      const logo = await manager.scope().hold("file", "logo.svg");
      const show = async (src) => {
        const image = Object.assign(new Image(), { src });
        return image.decode().then(
          () => look(image),
          () => "revoked",
        );
      };
      const { url, blob } = logo.current;
      const modded = await show(url);
      await manager.unregister("mod");
      const plain = await show(logo.current.url);
      await manager.close();
      return [
        blob.type,
        modded,
        plain,
        await fetch(url).then(
          () => "alive",
          () => "revoked",
        ),
      ];
    });
    expect(seen).toEqual(["image/svg+xml", "6: 0,0,255,255", "6: 255,0,0,255", "revoked"]);
  });
}

// One file, so that all share one build, one server and one browser.
describeWithProgram("nginx", "beside nginx", () =>
  describeWithProgram("ffmpeg", "with media from ffmpeg", () =>
    describeInChromium("loadout/serve", () => {
      const site = servedSite(files());
      testRequests(site);
      testElements(site);
      testTheStack(site);
      testEngineLoaders(site);
    }),
  ),
);
