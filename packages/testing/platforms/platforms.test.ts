import { spawnSync } from "node:child_process";
import { cpSync, openSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import {
  describeIfFound,
  describeInChromium,
  describeInWebKit,
  describeWithProgram,
  findProgram,
  launchChromium,
  launchFirefox,
  launchWebKit,
  openPage,
  outsideEnv,
  root,
  runOutside,
  serveFolders,
  tempFolder,
} from "@loadout/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { condaNode, EXPECTED, makeProject } from "./project.ts";

const hasAll = (...programs) => programs.every((program) => findProgram(program));

describeIfFound(hasAll("ffmpeg", "zip"), "install ffmpeg and zip", "the installed package", () => {
  let project: string;
  let site: Awaited<ReturnType<typeof serveFolders>>;
  const run = (...command) => runOutside(project, ...command);
  const expectReport = (text) => expect(JSON.parse(text)).toEqual(EXPECTED);

  async function expectPageToReport(browser, url) {
    const page = await openPage(browser, url);
    const result = () => page.errors[0]?.stack ?? page.evaluate(() => globalThis.result);
    await expect.poll(result, { timeout: 60_000 }).toBeDefined();
    expect(page.errors).toEqual([]);
    expectReport(await result());
    await page.close();
  }

  beforeAll(async () => {
    project = makeProject();
    site = await serveFolders([join(project, "public")]);
    run("npx", "esbuild", "web.js", "--bundle", "--minify", "--outfile=public/esbuild.js");
  }, 900_000);
  afterAll(() => site?.close());

  test.each([
    ["this Node", ["node", "main.js"]],
    ["Bun", ["npx", "bun", "main.js"]],
    ["Deno", ["npx", "deno", "run", "-A", "--no-code-cache", "main.js"]],
  ])("runs in %s", (_, command) => expectReport(run(...command)));

  test.each(["cjs", "esm"])(
    "runs as a main process that esbuild has bundled to %s, away from node_modules",
    (format) => {
      const away = tempFolder();
      const file = join(away, format === "cjs" ? "main.cjs" : "main.mjs");
      run(
        "npx",
        "esbuild",
        "main.js",
        "--bundle",
        "--platform=node",
        `--format=${format}`,
        `--outfile=${file}`,
      );
      cpSync(join(project, "public"), join(away, "public"), { recursive: true });
      expectReport(runOutside(away, "node", file));
    },
  );

  test("costs at most 100 kB gzipped in a bundler that does not split code", () => {
    run("npx", "esbuild", "least.js", "--bundle", "--minify", "--format=esm", "--outfile=least.min.js");
    expect(gzipSync(readFileSync(join(project, "least.min.js"))).length).toBeLessThanOrEqual(100_000);
  });

  describeWithProgram("micromamba", "in the newest Node", () => {
    test("it runs", () => expectReport(run(condaNode("node", "bin/node", "nodejs"), "main.js")), 600_000);
  });

  describeIfFound(
    hasAll("micromamba", "wine", "xvfb-run"),
    "install micromamba, wine and xvfb",
    "in Windows Node",
    () => {
      const env = {
        ...outsideEnv,
        WINEPREFIX: join(root, ".cache/wine"),
        WINEDEBUG: "-all",
        WINEDLLOVERRIDES: "mscoree,mshtml=",
      };
      const wine = (...command) => {
        // Node cannot write to a pipe under Wine.
        const path = join(tempFolder(), "output");
        const output = openSync(path, "w");
        spawnSync("xvfb-run", ["-a", "wine", ...command], {
          cwd: project,
          env,
          stdio: ["ignore", output, output],
        });
        return readFileSync(path, "utf8");
      };

      test("it runs", () => {
        const node = condaNode("windows", "node.exe", "--platform", "win-64", "--no-deps", "nodejs=22");
        wine("winecfg", "-v", "win10");
        const output = wine(node, "main.js");
        expectReport(output.match(/^[{"].*/m)?.[0] ?? JSON.stringify(output));
      }, 600_000);
    },
  );

  describeInChromium("in Chromium", () => {
    let browser: Awaited<ReturnType<typeof launchChromium>>;
    beforeAll(async () => {
      // Electron's loadFile gives a page this access.
      browser = await launchChromium(["--allow-file-access-from-files"]);
    });

    test.each([
      ["a script tag", "script.html"],
      ["an import map", "map.html"],
      ["a service worker", "worker.html"],
      ["esbuild", "esbuild.html"],
      ["webpack", "webpack.html", "webpack", "./web.js", "--mode=production", "-o", "public/webpack"],
      ["Rollup", "rollup.html", "rollup", "-c"],
    ])("it runs through %s", async (_, page, ...build) => {
      if (build.length > 0) run("npx", ...build);
      await expectPageToReport(browser, `${site.url}/${page}`);
    });

    test("it runs on a file: page", async () => {
      expect(statSync(join(project, "public/base.tgz")).size).toBeGreaterThan(2 ** 16);
      await expectPageToReport(browser, pathToFileURL(join(project, "public/esbuild.html")).href);
    });

    test("it runs in a client page of Next.js", async () => {
      run("env", "NEXT_TELEMETRY_DISABLED=1", "npx", "next", "build");
      const exported = await serveFolders([join(project, "out")]);
      await expectPageToReport(browser, exported.url).finally(exported.close);
    }, 600_000);
  });

  const firefox = findProgram("firefox-esr", "firefox");
  describeIfFound(firefox, "install Firefox (apt-get install firefox-esr)", "in Firefox", () => {
    test("it runs", async () => expectPageToReport(await launchFirefox(firefox), `${site.url}/esbuild.html`));
  });

  describeInWebKit("in WebKit", () => {
    test("it runs", async () => {
      const webKit = await launchWebKit();
      await webKit.goto(`${site.url}/esbuild.html`);
      await expect.poll(() => webKit.run("return globalThis.result"), { timeout: 60_000 }).toBeTruthy();
      expectReport(await webKit.run("return globalThis.result"));
    });
  });
});
