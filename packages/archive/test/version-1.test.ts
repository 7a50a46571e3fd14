import { readFileSync } from "node:fs";
import { Manager } from "@loadout/manager";
import { expect, test } from "vitest";

// Written by release 0.1.0. Never make it again: it stands for the bundles that people have shipped.
const bundle = Buffer.from(readFileSync(new URL("version-1.base64", import.meta.url), "utf8"), "base64");
const integrity = "index-sha256-uNB10Yh/zLshdUEgIvNtumpM/amBummzrWM4Rg0JA04=";

test("a version 1 bundle opens by its index, with the integrity string that was printed for it", async () => {
  const manager = new Manager();
  const opened = await manager.register(bundle, { integrity });
  expect(manager.stats().archives).toBeLessThan(10_000);
  expect(opened.name).toBe("first");
  expect((await manager.get("text", "hello")).data).toBe("hello");
  expect(Buffer.alloc(1_200_000, "x").equals((await manager.get("bytes", "long")).data)).toBe(true);
  expect((await manager.get("bytes", "empty")).size).toBe(0);
  expect([...(await opened.read("café.txt"))]).toEqual([0xc3, 0xa9]);
  await opened.verify();
  await manager.close();
});
