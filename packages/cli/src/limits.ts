import { type Limits, resolveLimits } from "@loadout/common";
import { InvalidArgumentError } from "commander";

/** What `--limit` has set, for whichever command runs. */
export const limits: { -readonly [Name in keyof Limits]?: number } = {};

/** What `--game` has set: how many of the given bundles are the game's own. The rest are mods. */
export const game = { bundles: 1 };

export function setLimit(setting: string): void {
  const [, name, value] = /^(?:limits\.|modLimits\.)?(\w+)=(\d+(?:\.\d+)?(?:e\d+)?)$/.exec(setting) ?? [];
  const names = Object.keys(resolveLimits());
  if (!name || !names.includes(name)) {
    throw new InvalidArgumentError(`Write it as resourceBytes=4e9. The limits are ${names.join(", ")}.`);
  }
  limits[name as keyof Limits] = Number(value);
}

export function setGameBundles(count: string): void {
  if (!/^\d+$/.test(count)) throw new InvalidArgumentError("Give a number, such as 2.");
  game.bundles = Number(count);
}
