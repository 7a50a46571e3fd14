import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { describeInChromium, launchChromium, openPage, root, tempFolder, writeFiles } from "@loadout/testing";
import { makePng } from "@loadout/testing/media";
import { expect, onTestFinished, test } from "vitest";

const cli = join(root, "dist/node/cli.js");
const cwd = tempFolder({
  "secret.txt": "secret",
  "base/manifest": "hero: hero.png image\ntiles: tiles.png sheet grid 2 2",
  "base/tiles.png": makePng(6, 2),
  "base/hero.png": makePng(4, 4),
  "skin/hero.png": makePng(16, 8),
  "dusk/hero.png": makePng(3, 9),
});

async function start(...words) {
  const child = spawn(process.execPath, [cli, "inspect", "base", ...words], { cwd });
  onTestFinished(() => void child.kill());
  const [output] = await once(child.stdout, "data");
  return { child, url: /http:\/\/127\.0\.0\.1:\d+\//.exec(output)[0] };
}

async function statusOf(url, options, body) {
  const [response] = await once(request(url, options).end(body), "response");
  return response.resume().statusCode;
}

test("it answers its own page only, and with nothing but the bundles", async () => {
  const { url } = await start("skin", "-p", "0");
  const post = (path, values, headers) =>
    statusOf(url, { method: "POST", path, headers }, JSON.stringify(values));
  expect(await post("/preview", [{ type: "image", name: "hero" }])).toBe(200);
  expect(await post("/bundles", [], { host: "game.example" })).toBe(403);
  expect(await post("/setEnabled", ["skin", false], { origin: "http://game.example" })).toBe(403);
  expect(await post("/preview", [{ type: "file", name: "../secret.txt" }])).toBe(400);
  expect(await post("/previewFile", [{ bundle: "base", path: "../secret.txt" }, "text"])).toBe(400);
  expect(await post("/find", { not: "a list" })).toBe(400);
  expect(await post("/constructor", [])).toBe(404);
  for (const path of ["/secret.txt", "/../secret.txt", "/index.js", "/bundles"])
    expect(await statusOf(url, { path }), path).toBe(404);
});

test("a port that is taken or malformed is a clear error unless none was asked for, and Ctrl+C ends it cleanly", async () => {
  const { child, url } = await start();
  const withPort = (port) =>
    spawnSync(process.execPath, [cli, "inspect", "base", "-p", port], { cwd, encoding: "utf8" });
  expect(withPort(new URL(url).port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("already in use"),
  });
  expect(withPort("eighty")).toMatchObject({ status: 1, stderr: expect.stringContaining('not "eighty"') });
  expect((await start()).url).not.toBe(url);
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
});

describeInChromium("the served panel", () => {
  test("previews and switches bundles, and follows an edit and a restart", async () => {
    const { child, url } = await start("skin");
    const page = await openPage(await launchChromium(), url);
    const select = (name) => page.locator(".list .row", { hasText: name }).click();
    await select("tiles");
    await page.getByText("6 × 2, 3 frames").waitFor();
    await select("hero");
    await page.getByText("16 × 8").waitFor();
    await page.getByText("512 B in memory").waitFor();

    writeFiles(cwd, { "skin/hero.png": makePng(64, 64).subarray(0, 60) });
    await page.getByRole("button", { name: /^refused skin hero.png/ }).waitFor();
    writeFiles(cwd, { "skin/hero.png": makePng(12, 8), "skin/tils.png": makePng(6, 2) });
    await page.getByText("12 × 8").waitFor();
    await page.getByRole("tab", { name: "Conflicts" }).click();
    await page.getByText('Did you mean "tiles.png"?').waitFor();
    await page.getByLabel("Use skin").uncheck();
    await page.getByText("4 × 4").waitFor();

    child.kill("SIGINT");
    await once(child, "exit");
    await page.getByRole("alert").getByText("has stopped").waitFor();
    // Another program may have the usual port.
    const { port } = new URL(url);
    await start("dusk", ...(port === "5620" ? [] : ["-p", port]));
    await page.getByText("3 × 9").waitFor();
    await page.getByText("dusk over base").waitFor();
    expect(await page.getByRole("alert").count()).toBe(0);

    await page.reload();
    await page.getByLabel("Use dusk").waitFor();
    expect(page.errors).toEqual([]);
  });
});
