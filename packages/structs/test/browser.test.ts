import { buildSite, describeInChromium, launchChromium, openPage } from "@loadout/testing";
import type { Browser } from "playwright-core";
import { beforeAll, expect, test } from "vitest";

// Run by the page itself: code that the test driver evaluates is exempt from the policy.
const MAIN = `
  import { struct } from "loadout/structs";
  let evalAllowed = true;
  try { new Function("return 1")(); } catch { evalAllowed = false; }
  const Unit = struct("uint16_t id; struct { float x, y; } path[2]; char name[4];");
  const bytes = Unit.encode({ id: 7, path: [{ x: 1.5 }], name: "é" });
  globalThis.result = { evalAllowed, size: bytes.length, value: Unit.decode(bytes) };
`;

describeInChromium("structs in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });

  test.each([
    ["script-src 'self'", false],
    ["script-src 'self' 'unsafe-eval'", true],
  ])("work under %s", async (policy, evalAllowed) => {
    const site = await buildSite({
      files: { "main.js": MAIN },
      headers: { "Content-Security-Policy": policy },
    });
    const page = await openPage(browser, site.url);
    const value = {
      id: 7,
      path: [
        { x: 1.5, y: 0 },
        { x: 0, y: 0 },
      ],
      name: "é",
    };
    expect(await page.evaluate(() => result)).toEqual({ evalAllowed, size: 24, value });
    // Firefox's driver lists the browser's note of a blocked eval, though the page caught it.
    expect(page.errors.filter(({ message }) => !message.includes("blocked a JavaScript eval"))).toEqual([]);
  });
});
