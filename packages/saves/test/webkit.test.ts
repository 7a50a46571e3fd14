// WebKit keeps a page that was left in its page cache, frozen, with whatever transactions it had open.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { buildSite, describeIfFound, findProgram, serve, tempFolder } from "@loadout/testing";
import { afterAll, beforeAll, expect, test, vi } from "vitest";

const found = findProgram("WebKitWebDriver") && findProgram("xvfb-run");

describeIfFound(
  found,
  "install WebKitGTK (apt-get install webkit2gtk-driver xvfb xauth)",
  "saves in WebKit",
  () => {
    let site: Awaited<ReturnType<typeof buildSite>>;
    let driver: ReturnType<typeof spawn>;
    let session: string;

    async function command(url, body, method = "POST") {
      const { value } = await (await fetch(url, { method, body: JSON.stringify(body) })).json();
      if (value?.error) throw new Error(`${value.error}: ${value.message}`);
      return value;
    }
    const run = (code) =>
      command(`${session}/execute/sync`, { script: `return (async () => { ${code} })();`, args: [] });

    beforeAll(async () => {
      site = await buildSite({ globals: { saves: "loadout/saves" } });
      const free = await serve(() => {});
      await free.close();
      const home = tempFolder();
      driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${new URL(free.url).port}`], {
        detached: true,
        stdio: "ignore",
        env: { ...process.env, XDG_DATA_HOME: home, XDG_CACHE_HOME: home },
      });
      await vi.waitFor(() => fetch(`${free.url}/status`), 60_000);
      const capabilities = { alwaysMatch: { timeouts: { script: 15_000 } } };
      session = `${free.url}/session/${(await command(`${free.url}/session`, { capabilities })).sessionId}`;
    });

    afterAll(async () => {
      if (session) await command(session, undefined, "DELETE").catch(() => {});
      if (!driver) return;
      // The driver and its X server are one process group.
      process.kill(-driver.pid);
      await once(driver, "exit");
    });

    const PUSH = 'save.push("MOD1", [2]);';
    test.each([
      ["on pagehide", `addEventListener("pagehide", () => { ${PUSH} });`],
      ["on pagehide, before the save hears it", `early = () => { ${PUSH} };`],
      ["on visibilitychange", `document.addEventListener("visibilitychange", () => { ${PUSH} });`],
      [
        "with 3 MB on pagehide",
        `addEventListener("pagehide", () => { ${PUSH} save.push("HUGE", "x".repeat(3e6), "json"); });`,
      ],
      [
        "among writes that never pause",
        `${PUSH} (async () => { for (;;) { save.push("BUSY", new Int32Array(5e4)); await save.flush(); await saves.listSaves("", { game: "mine" }); } })();`,
      ],
    ])("a push %s is there when another page of the origin opens the save", async (name, script) => {
      const open = `const save = await saves.openSave(${JSON.stringify(name)}, { game: "mine" });`;
      await command(`${session}/url`, { url: `${site.url}/?first` });
      await run(`let early; addEventListener("pagehide", () => early?.());
      ${open} save.push("MOD1", [1]); await save.flush(); ${script}`);
      await command(`${session}/url`, { url: `${site.url}/?second` });
      const read = `${open} save.push("NEXT", []); await save.flush(); return save.read("MOD1")[0];`;
      expect(await run(read)).toBe(2);
    });
  },
);
