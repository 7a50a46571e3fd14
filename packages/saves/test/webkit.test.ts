// WebKit keeps a page that was left in its page cache, frozen, with whatever transactions it had open.
import { buildSite, describeInWebKit, launchWebKit } from "@loadout/testing";
import { beforeAll, expect, test } from "vitest";

describeInWebKit("saves in WebKit", () => {
  let site: Awaited<ReturnType<typeof buildSite>>;
  let webKit: Awaited<ReturnType<typeof launchWebKit>>;

  beforeAll(async () => {
    [site, webKit] = await Promise.all([buildSite({ globals: { saves: "loadout/saves" } }), launchWebKit()]);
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
    await webKit.goto(`${site.url}/?first`);
    await webKit.run(`let early; addEventListener("pagehide", () => early?.());
      ${open} save.push("MOD1", [1]); await save.flush(); ${script}`);
    await webKit.goto(`${site.url}/?second`);
    const read = `${open} save.push("NEXT", []); await save.flush(); return save.read("MOD1")[0];`;
    expect(await webKit.run(read)).toBe(2);
  });
});
