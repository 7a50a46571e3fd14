import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeWithProgram, tempFolder, tempProject } from "@loadout/testing";
import { describeEverywhere, lightGameFiles, packed, startNginx } from "@loadout/testing/hosts";
import { createServer, preview } from "vite";
import { expect, onTestFinished, test } from "vitest";

const game = await packed(lightGameFiles());
const zip = await packed(lightGameFiles(), "zip");
const bundles = { "game.tgz": game.bytes, "game.tar.gz": game.bytes, "game.zip": zip.bytes };
const CORS = "add_header Access-Control-Allow-Origin * always;";

// Each nginx is also stopped when the process exits.
process.setMaxListeners(50);

describeEverywhere("real servers", (player) => {
  /** Loads every bundle plainly, with integrity, and twice through a cache. */
  async function expectAllToLoad(origin) {
    for (const name of Object.keys(bundles)) {
      const cache = player.newCache();
      const { integrity } = name.endsWith("zip") ? zip : game;
      for (const options of [{}, { integrity }, { cache }, { cache }]) {
        const seen = await player.visit({ url: `${origin}/${name}`, ...options });
        expect(seen, `${name} with ${Object.keys(options)}`).toMatchObject({ sums: game.sums, warnings: [] });
      }
    }
  }

  describeWithProgram("nginx", "nginx", () => {
    async function start(directives, folder = tempFolder(bundles)) {
      const nginx = await startNginx(folder, `${CORS} error_log /dev/null; ${directives}`);
      onTestFinished(nginx.close);
      return nginx;
    }

    test.each(["", "gzip on; gzip_types *;", "max_ranges 0;", "etag off;"])("with %j", async (directives) => {
      const { url } = await start(directives);
      await expectAllToLoad(url);
      expect((await player.visit({ url: `${url}/none.tgz` })).error.code).toBe("not-found");
    });

    test("an update is noticed, and costs its index and its block", async () => {
      const folder = tempFolder(bundles);
      const nginx = await start("", folder);
      const options = { url: `${nginx.url}/game.tgz`, cache: player.newCache() };
      await player.visit(options);
      const next = await packed({ ...lightGameFiles(), "large/1.bin": Buffer.from("new") });
      writeFileSync(join(folder, "game.tgz"), next.bytes);
      nginx.takeLog();
      expect((await player.visit(options)).sums).toEqual(next.sums);
      expect(nginx.takeLog().reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(100_000);
    });
  });

  test.each(["dev", "preview"])("Vite's %s server", async (kind) => {
    const root = tempProject({ "index.html": "<!doctype html><title>Game</title>" });
    cpSync(join(root, "index.html"), join(root, "dist/index.html"));
    cpSync(tempFolder(bundles), join(root, kind === "dev" ? "public" : "dist"), { recursive: true });
    const address = { host: "127.0.0.1", port: 0 };
    const config = { root, configFile: false, logLevel: "silent", server: address, preview: address };
    const vite = kind === "dev" ? await (await createServer(config)).listen() : await preview(config);
    onTestFinished(() => vite.close());
    const origin = `http://127.0.0.1:${vite.httpServer.address().port}`;
    await expectAllToLoad(origin);
    expect((await player.visit({ url: `${origin}/none.tgz` })).error.message).toMatch(/a web page arrived/);
  });
});
