import { bundles } from "virtual:loadout";
import type { Bundle, Mod } from "loadout";
import type { Save } from "loadout/saves";
import { manager } from "./assets.ts";
import { $, say } from "./page.ts";

type Choice = Pick<Bundle, "name" | "enabled" | "priority">;

/** The browser keeps the dropped archives for the next visit. */
const shelf = await caches.open("lamplighter-mods");
const shelfKey = (name: string): string => `/mods?${new URLSearchParams({ name })}`;

const mods = (): Bundle[] => manager.bundles({ all: true }).filter(({ name }) => name !== "base");

async function register(sources: Mod[]): Promise<readonly Bundle[]> {
  const { loaded, skipped } = await manager.registerMods(sources);
  if (skipped.length > 0) say(skipped.map(({ message }) => message).join("\n"));
  return loaded;
}

async function install(file: File): Promise<void> {
  for (const { name } of await register([file])) await shelf.put(shelfKey(name), new Response(file));
}

async function remove(name: string): Promise<void> {
  await shelf.delete(shelfKey(name));
  await manager.unregister(name);
}

function menuRow({ name, enabled, metadata }: Bundle): DocumentFragment {
  const row = document.importNode($<HTMLTemplateElement>("#mod").content, true);
  $("b", row).textContent = metadata.title ?? name;
  $("small", row).textContent = metadata.description ?? "";
  const box = Object.assign($<HTMLInputElement>("input", row), { name, checked: enabled });
  box.onchange = () => manager.setEnabled(name, box.checked).catch(say);
  $("button", row).hidden = Object.hasOwn(bundles, name);
  $("button", row).onclick = () => remove(name).catch(say);
  return row;
}

function drawMenu(): void {
  const focused = document.activeElement?.getAttribute("name");
  $("#mods").replaceChildren(...mods().map(menuRow));
  if (focused) document.getElementsByName(focused)[0]?.focus();
}

/** Registers the packs as the player left them, and keeps the menu and the save in step with the stack. */
export async function startMods(save: Save): Promise<void> {
  const sources: Mod[] = [bundles.winter, bundles.chiptune, bundles.swift];
  for (const key of await shelf.keys()) {
    const source = await (await shelf.match(key))!.blob();
    sources.push({ source, name: new URL(key.url).searchParams.get("name")! });
  }
  const choices = save.read<Choice[]>("MODS", "json") ?? [];
  for (const { name } of await register(sources)) {
    const choice = choices.find((it) => it.name === name);
    if (choice) await manager.setPriority(name, choice.priority);
    await manager.setEnabled(name, choice?.enabled ?? false);
  }

  drawMenu();
  // The inspector changes the stack too, so listen to the manager and not to the menu.
  manager.on("stack", () => {
    drawMenu();
    const list = mods().map(({ name, enabled, priority }): Choice => ({ name, enabled, priority }));
    save.push("MODS", list, "json");
  });

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    for (const file of event.dataTransfer?.files ?? []) install(file).catch(say);
  });
}
