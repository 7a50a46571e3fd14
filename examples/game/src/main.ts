import { openSave } from "loadout/saves";
import { manager, playTheme } from "./assets.ts";
import { startGame } from "./game.ts";
import { startMods } from "./mods.ts";
import { say } from "./page.ts";

async function main(): Promise<void> {
  const save = await openSave("lamplighter", { game: "lamplighter", adopt: true, onError: say });
  await startMods(save);
  await startGame(save);
  (await import("loadout/inspector")).mountInspector(manager, { open: false });
  await playTheme();
}

main().catch(say);
