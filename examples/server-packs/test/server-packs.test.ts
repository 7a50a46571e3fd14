import {
  describeInChromium,
  describeWithProgram,
  launchChromium,
  openPage,
  tempFolder,
} from "@loadout/testing";
import { startNginx } from "@loadout/testing/hosts";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { buildSite } from "../build.js";
import { startServer } from "../server.js";

const MOD = "Hello from the player's mod";

describeWithProgram("nginx", "server packs behind nginx", () =>
  describeInChromium("in Chromium", () => {
    const site = {};
    beforeAll(async () => {
      const folder = tempFolder();
      site.packs = await buildSite(folder);
      site.nginx = await startNginx(folder);
      site.browser = await launchChromium();
    });
    afterAll(() => site.nginx.close());

    async function play(packs) {
      const server = await startServer(packs);
      onTestFinished(() => server.close());
      const page = await openPage(await site.browser.newContext(), `${site.nginx.url}/?server=${server.url}`);
      onTestFinished(() => page.context().close());
      const click = async (status) => {
        await page.click("button");
        await page.getByText(status).waitFor();
        return page.textContent("h1");
      };
      const kick = () => {
        for (const player of server.clients) player.terminate();
      };
      return { page, click, kick };
    }
    const packRequests = () => site.nginx.takeLog().filter(({ path }) => /arena|winter/.test(path));

    test("they load with progress, beat the player's mod, go on disconnect, and are downloaded once", async () => {
      const { page, click, kick } = await play(site.packs);
      await page.getByText(MOD).waitFor();
      await page.evaluate(() => {
        globalThis.shares = [];
        const note = (changes) => shares.push(...changes.map(({ oldValue }) => Number(oldValue)));
        new MutationObserver(note).observe(document.querySelector("progress"), { attributeOldValue: true });
      });
      expect(await click("Joined")).toBe("Hello from the winter arena");
      const shares = await page.evaluate(() => [...shares, document.querySelector("progress").value]);
      expect(shares).toEqual(shares.toSorted((a, b) => a - b));
      expect(shares.some((share) => share > 0.2 && share < 0.8)).toBe(true);
      expect(shares.at(-1)).toBe(1);
      expect(packRequests().reduce((sum, { bytes }) => sum + bytes, 0)).toBeGreaterThan(8_000_000);

      kick();
      await page.getByText("Disconnected").waitFor();
      expect(await page.textContent("h1")).toBe(MOD);
      expect(await click("Joined")).toBe("Hello from the winter arena");
      expect(await click("Disconnected")).toBe(MOD);
      await page.reload();
      expect(await click("Joined")).toBe("Hello from the winter arena");
      expect(packRequests()).toEqual([]);
      expect(page.errors).toEqual([]);
    });

    test("a pack that fails its integrity check leaves none behind", async () => {
      const [arena, winter] = site.packs;
      const { click } = await play([arena, { ...winter, integrity: arena.integrity }]);
      expect(await click("fails its integrity check")).toBe(MOD);
    });

    test("a disconnect in the middle of a download leaves none behind", async () => {
      const { page, kick } = await play(site.packs);
      await page.route("**/winter.tgz", kick);
      await page.click("button");
      await page.getByText("Could not join: the connection closed").waitFor();
      expect(await page.textContent("h1")).toBe(MOD);
    });
  }),
);
