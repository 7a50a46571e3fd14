import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { describeInChromium, launchChromium, openPage, root, tempFolder } from "@loadout/testing";
import { makePng } from "@loadout/testing/media";
import { expect, onTestFinished, test } from "vitest";

const cli = join(root, "dist/node/cli.js");
const cwd = tempFolder({
  "secret.txt": "secret",
  "base/manifest": "hero: hero.png image",
  "base/hero.png": makePng(4, 4),
  "skin/hero.png": makePng(16, 8),
});

async function start() {
  const child = spawn(process.execPath, [cli, "inspect", "base", "skin"], { cwd });
  onTestFinished(() => void child.kill());
  const [output] = await once(child.stdout, "data");
  return { child, url: /http:\/\/127\.0\.0\.1:\d+\//.exec(output)[0] };
}

async function statusOf(url, options, body) {
  const [response] = await once(request(url, options).end(body), "response");
  return response.resume().statusCode;
}

test("it answers its own page only, and with nothing but the bundles", async () => {
  const { url } = await start();
  const post = (path, values, headers) =>
    statusOf(url, { method: "POST", path, headers }, JSON.stringify(values));
  expect(await post("/preview", [{ type: "image", name: "hero" }, "base"])).toBe(200);
  expect(await post("/list", [], { host: "game.example" })).toBe(403);
  expect(await post("/setEnabled", ["skin", false], { origin: "http://game.example" })).toBe(403);
  expect(await post("/preview", [{ type: "text", name: "../secret" }, "base"])).toBe(400);
  expect(await post("/layers", { not: "a list" })).toBe(400);
  expect(await post("/constructor", [])).toBe(404);
  for (const path of ["/secret.txt", "/../secret.txt", "/index.js", "/list"])
    expect(await statusOf(url, { path }), path).toBe(404);
});

test("a port that is taken or malformed is a clear error, and Ctrl+C ends it cleanly", async () => {
  const { child, url } = await start();
  const withPort = (port) =>
    spawnSync(process.execPath, [cli, "inspect", "base", "-p", port], { cwd, encoding: "utf8" });
  expect(withPort(new URL(url).port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("already in use"),
  });
  expect(withPort("eighty")).toMatchObject({ status: 1, stderr: expect.stringContaining('not "eighty"') });
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
});

describeInChromium("the served panel", () => {
  test("previews, loads and switches bundles", async () => {
    const page = await openPage(await launchChromium(), (await start()).url);
    await page.getByRole("option").filter({ hasText: "+1" }).click();
    await page.getByText("16 × 8").waitFor();
    await page.getByText("512 B in memory").waitFor();
    await page.getByLabel("Use skin").uncheck();
    await page.getByText("4 × 4").waitFor();
    expect(page.errors).toEqual([]);
  });
});
