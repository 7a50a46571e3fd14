import { Manager } from "loadout";

export async function play() {
  const manager = new Manager();
  await manager.register("smallest.tgz");
  await manager.preload();
  return [
    await manager.get("image", "hero"),
    await manager.get("sound", "step"),
    await manager.get("json", "items"),
  ].length;
}
