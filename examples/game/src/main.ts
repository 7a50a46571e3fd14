import { bundles } from "virtual:loadout";
import { mountModMenu, openMods } from "loadout/mods";
import { manager, playTheme } from "./assets.ts";
import { startGame } from "./game.ts";
import { $, warn } from "./page.ts";

async function main(): Promise<void> {
  // The menu comes before the game, so that a mod which stops the game can be switched off.
  const builtIn = [bundles.winter, bundles.toadstool, bundles.swift, bundles.chiptune];
  mountModMenu(await openMods(manager, { game: "lamplighter", builtIn }), $("#mods"));
  await startGame();
  (await import("loadout/inspector")).mountInspector(manager, { open: false });
  await playTheme();
}

main().catch(warn);
