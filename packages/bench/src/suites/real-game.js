import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pack } from "loadout/pack";
import { game, tarGzOf } from "../data.js";
import { chosen, target } from "../measure.js";
import { loadGame } from "../pages/real-game.js";
import { buildPage, launchChromium, runCold, startNginx } from "../web.js";

const budget = 32 * 2 ** 20;
const pingus = game("pingus");
const site = await buildPage("real-game", { "pingus.tar.gz": tarGzOf(pingus) });
await pack(pingus.folder, join(site, "pingus.pp"));
// The mod gives every tenth file of each kind the content of the first.
const swapped = ["png", "wav", "it"].flatMap((extension) => {
  const paths = pingus.paths.filter((path) => path.endsWith(`.${extension}`));
  const data = readFileSync(join(pingus.folder, paths[0]));
  return paths.filter((_, i) => i % 10 === 1).map((path) => ({ path, data }));
});
await pack(swapped, join(site, "mod.zip"));

const [nginx, browser] = await Promise.all([startNginx(site), launchChromium(["--js-flags=--expose-gc"])]);
const places = {
  node: (base) => loadGame({ base: join(site, base), mod: join(site, "mod.zip"), budget }),
  chromium: (base) => runCold(browser, nginx.url, "loadGame", { base, mod: "mod.zip", budget }),
};
for (const place of chosen(Object.keys(places))[0]) {
  for (const base of ["pingus.tar.gz", "pingus.pp"]) {
    const { passes, highest, alive, evictions, ms } = await places[place](base);
    if (passes.map(({ fromMod }) => fromMod).join() !== `0,${swapped.length},0`)
      throw new Error("the wrong bundle won");
    console.log(
      `\n${place}, ${base}: three passes in ${Math.round(ms)} ms, ${evictions} evictions, each of`,
      passes[1],
    );
    target("highest used, of the budget", 100 * (highest / budget), { atMost: 100 }, "%");
    console.log(`  that is ${highest} bytes`);
    target(
      "resources that the collector leaves, of the budget",
      100 * (alive / budget),
      { atMost: 100 },
      "%",
    );
    if (Math.max(highest, alive) > budget) process.exitCode = 1;
  }
}
await Promise.all([browser.close(), nginx.close()]);
