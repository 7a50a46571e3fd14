import { readFileSync } from "node:fs";
import { Manager } from "@loadout/manager";
import { tempFolder } from "@loadout/testing";
import { expect, test, vi } from "vitest";

// Written by release 0.1.0. Never make it again: it stands for the games that players keep for offline play.
const stored = JSON.parse(readFileSync(new URL("cache-version-1.json", import.meta.url), "utf8"));

test.each(["tgz", "zip"])("a .%s in a version 1 download cache opens offline", async (format) => {
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError("offline")));
  const files = Object.entries(stored).map(([path, text]) => [path, Buffer.from(text, "base64")]);
  const manager = new Manager({ cache: tempFolder(Object.fromEntries(files)) });
  manager.on("warning", () => {});
  await manager.register(`https://game.test/base.${format}`);
  expect((await manager.get("text", "hello")).data).toBe("hello");
  await manager.close();
});
