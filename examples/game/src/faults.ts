// A mod's file can be sound JSON or a sound sheet, and still lack what this game needs. Only the game can tell.
import { Color, type Spritesheet } from "pixi.js";
import { manager } from "./assets.ts";
import { warn } from "./page.ts";

/** What one resource lacks. */
export interface Fault {
  readonly type: "json" | "sheet";
  readonly name: string;
  readonly lacks: readonly string[];
}

const RULES = ["heroSpeed", "critterSpeed", "lantern", "embersNeeded"] as const;
const ANIMATIONS = ["down", "up", "left", "right", "ember"];

export type Rules = Record<(typeof RULES)[number], number>;

export function checkRules(data: unknown): Fault {
  const lacks = RULES.filter((key) => typeof Object(data)[key] !== "number");
  return { type: "json", name: "rules", lacks: lacks.map((key) => `a number "${key}"`) };
}

export function checkActors({ animations }: Spritesheet): Fault {
  const lacks = ANIMATIONS.filter((name) => !animations[name]?.length);
  return { type: "sheet", name: "actors", lacks: lacks.map((name) => `an animation "${name}"`) };
}

function isColour(value: unknown): boolean {
  try {
    return typeof value === "string" && Boolean(new Color(value));
  } catch {
    return false;
  }
}

export function checkPlace(area: string, data: unknown): Fault {
  const { title, light } = Object(data);
  const lacks = [typeof title !== "string" && 'a "title"', !isColour(light) && 'a colour "light"'];
  return { type: "json", name: `${area}/place`, lacks: lacks.filter((it) => it !== false) };
}

/** Names the mods and the files that a resource's data comes from. */
async function blame({ type, name, lacks }: Fault): Promise<string> {
  const { files, patches } = await manager.explain(type, name);
  const data = [...files, ...patches].filter(({ path }) => !path.endsWith(".png"));
  const fromMods = data.filter(({ bundle }) => bundle !== "base");
  const sources = (fromMods.length > 0 ? fromMods : data).map(({ bundle, path }) => {
    const title = manager.bundles().find((it) => it.name === bundle)?.metadata.title ?? bundle;
    return `${path} of ${title}`;
  });
  const advice = fromMods.length > 0 ? " Switch that mod off or remove it to play on." : "";
  return `${sources.join(" with ")} lacks ${lacks.join(", ")}.${advice}`;
}

/** The warning for each fault that there is now. */
const shown = new Map<string, Promise<() => void>>();

/** Keeps a warning up for each fault for as long as it lasts, and says whether the game can go on. */
export function canPlay(checks: readonly Fault[]): boolean {
  const faults = new Map(
    checks.filter(({ lacks }) => lacks.length > 0).map((it) => [JSON.stringify(it), it]),
  );
  for (const [key, warning] of shown) {
    if (faults.has(key)) continue;
    shown.delete(key);
    void warning.then((dismiss) => dismiss());
  }
  for (const [key, fault] of faults) if (!shown.has(key)) shown.set(key, blame(fault).then(warn, warn));
  return faults.size === 0;
}
